import { RadioTower } from "lucide-react";
import { lazy } from "../../components";
import type { Feature } from "../../registry";
import { IncomingCount, ListeningOn } from "./indicators";

export const feature: Feature = {
  views: [
    {
      id: "incoming",
      label: "incoming-title",
      icon: RadioTower,
      order: 32,
      tab: { of: "history" },
      when: (profile) => profile.can_listen,
      badge: IncomingCount,
      component: lazy(() => import("./IncomingView")),
    },
  ],
  statusItems: [{ id: "listening", order: 25, component: ListeningOn }],
};
