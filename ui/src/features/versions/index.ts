import { lazy } from "../../components";
import type { Feature } from "../../registry";

export const feature: Feature = {
  toolTabs: [
    {
      id: "versions",
      label: "versions-title",
      order: 50,
      needsSaved: true,
      component: lazy(() => import("./VersionsTab")),
    },
  ],
};
