import { lazy } from "../../components";
import type { Feature } from "../../registry";

export const feature: Feature = {
  toolsetSections: [
    {
      id: "envelope",
      order: 40,
      when: ({ settings }) => settings.includes("envelope"),
      component: lazy(() => import("./EnvelopeSections")),
    },
    {
      id: "envelope-variant",
      order: 40,
      when: ({ variants }) => variants.length > 0,
      component: lazy(() => import("./VariantSection")),
    },
  ],
};
