import { Eye } from "lucide-react";
import { lazy } from "../../components";
import type { Feature } from "../../registry";

export const feature: Feature = {
  views: [
    {
      id: "model-view",
      label: "model-view-title",
      icon: Eye,
      order: 10,
      tab: { of: "model-view", label: "model-view-tools" },
      component: lazy(() => import("./ModelView")),
    },
  ],
};
