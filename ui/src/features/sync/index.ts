import { RefreshCw } from "lucide-react";
import type { Profile } from "../../api";
import { lazy } from "../../components";
import type { Feature } from "../../registry";
import { openView } from "../../state";

const when = (profile: Profile): boolean => profile.settings.includes("sync");

export const feature: Feature = {
  views: [
    { id: "sync", label: "sync-title", icon: RefreshCw, order: 35, when, component: lazy(() => import("./SyncView")) },
  ],
  toolsetSections: [{ id: "sync", order: 40, when, component: lazy(() => import("./SyncSection")) }],
  commands: [{ id: "sync-now", label: "sync-command", icon: RefreshCw, when, run: () => openView("sync", "start") }],
};
