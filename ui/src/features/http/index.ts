import type { ShownProfile } from "../../api";
import { lazy } from "../../components";
import type { Feature } from "../../registry";

const RequestBar = lazy(() => import("./RequestBar"));

const when = ({ fields }: ShownProfile): boolean => fields.includes("http_binding");
const hasFixed = ({ fields }: ShownProfile): boolean => fields.includes("fixed_values");

export const feature: Feature = {
  toolSections: [
    { id: "http-address", order: 5, when, component: RequestBar },
    { id: "http-request", order: 32, when, component: lazy(() => import("./RequestSection")) },
    {
      id: "http-values",
      order: 35,
      when: (profile) => hasFixed(profile) && !when(profile),
      component: lazy(() => import("./ValuesSection")),
    },
  ],
  toolsetSections: [{ id: "fixed", order: 40, when: hasFixed, component: lazy(() => import("./ToolsetValues")) }],
  toolReaders: [RequestBar.preload],
};
