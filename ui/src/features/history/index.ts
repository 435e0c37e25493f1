import { History } from "lucide-react";
import { lazy } from "../../components";
import type { Feature } from "../../registry";

export const feature: Feature = {
  views: [
    { id: "history", label: "history-title", icon: History, order: 20, component: lazy(() => import("./HistoryView")) },
  ],
};
