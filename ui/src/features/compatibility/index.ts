import { lazy } from "../../components";
import type { Feature } from "../../registry";
import { RefusalCount } from "./verdicts";

export const feature: Feature = {
  toolTabs: [
    {
      id: "compatibility",
      label: "compatibility-title",
      order: 30,
      badge: RefusalCount,
      component: lazy(() => import("./CompatibilityTab")),
    },
  ],
};
