import type { ShownProfile } from "../../api";
import { lazy } from "../../components";
import type { Feature } from "../../registry";
import { AppsOutOfView, OpenApps } from "./OpenApps";

const hasApps = (profile: ShownProfile): boolean => profile.fields.includes("app");

export const feature: Feature = {
  runSections: [{ id: "app", order: 10, when: hasApps, component: lazy(() => import("./AppCards")) }],
  toolSections: [{ id: "app-resource", order: 71, when: hasApps, component: lazy(() => import("./ResourceSection")) }],
  overlays: [{ id: "apps", order: 20, component: OpenApps }],
  statusItems: [{ id: "apps", order: 40, component: AppsOutOfView }],
};
