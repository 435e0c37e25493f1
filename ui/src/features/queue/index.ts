import { ListRestart } from "lucide-react";
import { lazy } from "../../components";
import type { Feature } from "../../registry";
import { NextRetry, QueueBadge } from "./indicators";

export const feature: Feature = {
  views: [
    {
      id: "queue",
      label: "queue-title",
      icon: ListRestart,
      order: 30,
      tab: { of: "history", when: ({ fields }) => fields.includes("execution") || fields.includes("async") },
      badge: QueueBadge,
      component: lazy(() => import("./QueueView")),
    },
  ],
  statusItems: [{ id: "next-retry", order: 20, component: NextRetry }],
};
