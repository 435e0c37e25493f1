import { lazy } from "../../components";
import type { Feature } from "../../registry";

export const feature: Feature = {
  toolTabs: [{ id: "checkup", label: "checkup-title", order: 20, component: lazy(() => import("./CheckupTab")) }],
};
