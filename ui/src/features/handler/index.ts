import { lazy } from "../../components";
import type { Feature } from "../../registry";

export const feature: Feature = {
  toolTabs: [
    {
      id: "handler",
      label: "handler-title",
      order: 40,
      when: (profile) => profile.handler_code,
      component: lazy(() => import("./HandlerTab")),
    },
  ],
};
