import { FileSymlink, FolderOpen } from "lucide-react";
import { lazy } from "../../components";
import type { Feature } from "../../registry";
import { LinkedFileDialogs } from "./dialogs";
import { FileLine, FileNotice } from "./FileLine";
import { openToolsetFile, startLinking } from "./linking";

export const feature: Feature = {
  toolsetLines: [{ id: "linked-file", order: 5, component: FileLine }],
  sidebarNotes: [{ id: "linked-file", order: 5, component: FileNotice }],
  toolsetSections: [{ id: "linked-file", order: 78, component: lazy(() => import("./FileSection")) }],
  overlays: [{ id: "linked-file", order: 5, component: LinkedFileDialogs }],
  commands: [
    { id: "open-file", label: "menu-open-file", icon: FolderOpen, shortcut: "Mod+Shift+O", run: openToolsetFile },
    { id: "link-file", label: "linkfile-link", icon: FileSymlink, when: () => true, run: startLinking },
  ],
};
