import { lazy } from "../../components";
import type { Feature } from "../../registry";

export const feature: Feature = {
  toolTabs: [
    {
      id: "handler",
      label: "handler-title",
      order: 40,
      // The others leave the request's form to the user, or to an MCP SDK.
      when: (profile) => profile.hosted,
      component: lazy(() => import("./HandlerTab")),
    },
  ],
};
