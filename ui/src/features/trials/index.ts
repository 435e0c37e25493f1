import { FlaskConical, MessageSquare, Plus } from "lucide-react";
import { lazy } from "../../components";
import type { Feature } from "../../registry";
import { RunProgress, TrialCount } from "./indicators";
import { openTrials } from "./state";
import { WayBack } from "./WayBack";

const anyToolset = (): boolean => true;

export const feature: Feature = {
  views: [
    {
      id: "trials",
      label: "trials-ui-title",
      icon: FlaskConical,
      order: 11,
      tab: {
        of: "model-view",
        resumes: true,
        actions: lazy(async () => ({ default: (await import("../models/picker")).ModelPicker })),
        aside: lazy(() => import("./ChoicePane")),
      },
      badge: TrialCount,
      component: lazy(() => import("./TrialsTab")),
    },
  ],
  toolSections: [{ id: "back-to-trials", order: 0, component: WayBack }],
  statusItems: [{ id: "trial-runs", order: 25, component: RunProgress }],
  commands: [
    { id: "try", label: "try-ui-command", icon: MessageSquare, when: anyToolset, run: () => openTrials("prompt") },
    { id: "new-trial", label: "trials-ui-new", icon: Plus, when: anyToolset, run: () => openTrials("new") },
  ],
};
