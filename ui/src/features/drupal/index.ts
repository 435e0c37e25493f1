import type { ShownProfile } from "../../api";
import { lazy } from "../../components";
import type { Feature } from "../../registry";

const when = (profile: ShownProfile): boolean => profile.fields.includes("drupal_plugin");

export const feature: Feature = {
  toolSections: [{ id: "drupal", order: 15, when, component: lazy(() => import("./ConfigSection")) }],
};
