import { Languages } from "lucide-react";
import { lazy } from "../../components";
import type { Feature } from "../../registry";
import { UnsavedTexts } from "./UnsavedTexts";

export const feature: Feature = {
  views: [
    {
      id: "texts",
      label: "bulk-texts",
      icon: Languages,
      order: 55,
      unlisted: true,
      component: lazy(() => import("./TextsView")),
    },
  ],
  sidebarNotes: [{ id: "texts", order: 20, component: UnsavedTexts }],
  selectionSections: [
    {
      id: "bulk",
      order: 10,
      when: ({ fields }) => fields.includes("url"),
      component: lazy(() => import("./BulkEditor")),
    },
    { id: "texts", order: 20, component: lazy(() => import("./TextsLink")) },
  ],
};
