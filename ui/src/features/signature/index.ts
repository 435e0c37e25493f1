import { Stethoscope } from "lucide-react";
import { lazy } from "../../components";
import type { Feature } from "../../registry";

export const feature: Feature = {
  views: [
    {
      id: "signature",
      label: "doctor-title",
      icon: Stethoscope,
      order: 40,
      tab: { of: "history" },
      when: ({ webhook, settings }) => webhook || settings.includes("signing"),
      component: lazy(() => import("./SignatureView")),
    },
  ],
  toolsetSections: [
    {
      id: "signing",
      order: 30,
      when: ({ settings }) => settings.includes("signing"),
      component: lazy(() => import("./RecipeSection")),
    },
  ],
};
