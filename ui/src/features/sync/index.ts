import { RefreshCw } from "lucide-react";
import type { ShownProfile } from "../../api";
import { lazy } from "../../components";
import type { Feature } from "../../registry";
import { SourceLine } from "./SourceLine";

const when = (profile: ShownProfile): boolean => profile.settings.includes("sync");

export const feature: Feature = {
  views: [
    {
      id: "sync",
      label: "sync-title",
      icon: RefreshCw,
      order: 35,
      when,
      unlisted: true,
      component: lazy(() => import("./SyncView")),
    },
  ],
  toolsetLines: [{ id: "source", order: 10, component: SourceLine }],
  toolsetSections: [{ id: "sync", order: 25, when, component: lazy(() => import("./SyncSection")) }],
};
