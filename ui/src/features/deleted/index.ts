import { Trash2 } from "lucide-react";
import { lazy } from "../../components";
import type { Feature } from "../../registry";
import { DeletedLink } from "./DeletedLink";

export const feature: Feature = {
  views: [
    {
      id: "deleted",
      label: "deleted-title",
      icon: Trash2,
      order: 60,
      unlisted: true,
      component: lazy(() => import("./DeletedView")),
    },
  ],
  sidebarNotes: [{ id: "deleted", order: 10, component: DeletedLink }],
};
