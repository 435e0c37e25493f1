import type { Profile } from "../../api";
import { lazy } from "../../components";
import type { Feature } from "../../registry";

const when = ({ fields }: Profile): boolean => fields.includes("http_binding");
const hasFixed = ({ fields }: Profile): boolean => fields.includes("fixed_values");

export const feature: Feature = {
  toolSections: [
    { id: "http-request", order: 25, when, component: lazy(() => import("./RequestSection")) },
    { id: "http-values", order: 35, when: hasFixed, component: lazy(() => import("./ValuesSection")) },
  ],
};
