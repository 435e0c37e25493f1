import { lazy } from "../../components";
import type { Feature } from "../../registry";

export const feature: Feature = {
  toolSections: [
    {
      id: "http",
      order: 35,
      when: ({ fields }) => fields.includes("http_binding"),
      component: lazy(() => import("./RequestSection")),
    },
  ],
};
