import { Bot } from "lucide-react";
import { lazy } from "../../components";
import type { Feature } from "../../registry";
import { openModelSettings } from "./place";

export const feature: Feature = {
  appSections: [{ id: "models", order: 15, component: lazy(() => import("./ModelsSection")) }],
  commands: [{ id: "models", label: "models-ui-manage", icon: Bot, run: openModelSettings }],
};
