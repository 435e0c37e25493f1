import type { Profile } from "../../api";
import { lazy } from "../../components";
import type { Feature } from "../../registry";

const hasApps = (profile: Profile): boolean => profile.fields.includes("app");

export const feature: Feature = {
  runSections: [{ id: "app", order: 10, when: hasApps, component: lazy(() => import("./AppPreview")) }],
  toolSections: [{ id: "app-resource", order: 71, when: hasApps, component: lazy(() => import("./ResourceSection")) }],
};
