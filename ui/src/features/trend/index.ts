import { lazy } from "../../components";
import type { Feature } from "../../registry";

export const feature: Feature = {
  historySections: [{ id: "trend", order: 10, component: lazy(() => import("./TrendCard")) }],
};
