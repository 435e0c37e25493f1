import { History } from "lucide-react";
import { lazy } from "../../components";
import type { Feature } from "../../registry";
import { readFirstPage } from "./rows";

export const feature: Feature = {
  views: [
    {
      id: "history",
      label: "history-title",
      icon: History,
      order: 20,
      tab: { of: "history", label: "history-calls" },
      read: readFirstPage,
      component: lazy(() => import("./HistoryView")),
    },
  ],
};
