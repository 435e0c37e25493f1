import { Plug } from "lucide-react";
import { lazy } from "../../components";
import type { Feature } from "../../registry";

export const feature: Feature = {
  views: [{ id: "serve", label: "serving-title", icon: Plug, order: 45, component: lazy(() => import("./ServeView")) }],
};
