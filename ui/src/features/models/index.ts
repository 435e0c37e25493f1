import { Bot } from "lucide-react";
import { lazy } from "../../components";
import type { Feature } from "../../registry";
import { ModelEditor } from "./ModelEditor";
import { openModelSettings } from "./place";

export const feature: Feature = {
  appSections: [{ id: "models", order: 15, component: lazy(() => import("./ModelsSection")) }],
  overlays: [{ id: "model-editor", order: 0, component: ModelEditor }],
  commands: [{ id: "models", label: "models-ui-manage", icon: Bot, run: openModelSettings }],
};
