import { History } from "lucide-react";
import { lazy } from "../../components";
import type { Feature } from "../../registry";

export const feature: Feature = {
  views: [
    {
      id: "history",
      label: "history-title",
      icon: History,
      order: 20,
      tab: { of: "history", label: "history-calls" },
      component: lazy(() => import("./HistoryView")),
    },
  ],
};
