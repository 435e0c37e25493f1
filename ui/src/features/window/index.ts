/** The window's own views and commands. */
import {
  Columns3,
  Keyboard,
  Languages,
  Layers,
  Moon,
  Pencil,
  Play,
  Plus,
  Settings,
  SlidersHorizontal,
  Trash2,
} from "lucide-react";
import { lazy } from "../../components";
import { language } from "../../i18n";
import type { Feature } from "../../registry";
import { deleteToolset, focusNextPane, startDemo } from "../../shell/actions";
import { openDialog } from "../../shell/dialogs";
import { OpenDialog } from "../../shell/OpenDialog";
import { openTool, usePlace, usePreferences } from "../../state";
import { TOOL_SECTIONS } from "../../tool/sections";

const anyToolset = (): boolean => true;

export const feature: Feature = {
  views: [
    {
      id: "toolset",
      label: "menu-toolset",
      icon: SlidersHorizontal,
      order: 90,
      component: lazy(() => import("../../toolset/ToolsetSettings")),
    },
    {
      id: "settings",
      label: "menu-settings",
      icon: Settings,
      shortcut: "Mod+,",
      order: 100,
      standalone: true,
      unlisted: true,
      component: lazy(() => import("../../shell/Settings")),
    },
  ],
  toolSections: TOOL_SECTIONS,
  overlays: [{ id: "dialog", order: 0, component: OpenDialog }],
  commands: [
    { id: "palette", label: "menu-palette", shortcut: "Mod+K", run: () => openDialog("palette") },
    {
      id: "new-tool",
      label: "menu-new-tool",
      icon: Plus,
      shortcut: "Mod+N",
      when: anyToolset,
      run: () => openTool("new", "definition"),
    },
    {
      id: "new-toolset",
      label: "menu-new-toolset",
      icon: Layers,
      shortcut: "Mod+Shift+N",
      run: () => openDialog("new-toolset"),
    },
    {
      id: "rename-toolset",
      label: "toolset-rename",
      icon: Pencil,
      when: anyToolset,
      run: () => openDialog("rename-toolset"),
    },
    {
      id: "delete-toolset",
      label: "toolset-delete",
      icon: Trash2,
      when: anyToolset,
      run: () => deleteToolset(usePlace.getState().toolset ?? 0),
    },
    { id: "demo", label: "menu-demo", icon: Play, run: startDemo },
    { id: "next-pane", label: "command-next-pane", icon: Columns3, shortcut: "F6", run: focusNextPane },
    {
      id: "language",
      label: "command-language",
      icon: Languages,
      run: () => usePreferences.setState({ language: language() === "en" ? "ru" : "en" }),
    },
    {
      id: "theme",
      label: "command-theme",
      icon: Moon,
      run: () =>
        usePreferences.setState({ theme: document.documentElement.dataset.theme === "dark" ? "light" : "dark" }),
    },
    { id: "shortcuts", label: "menu-shortcuts", icon: Keyboard, shortcut: "F1", run: () => openDialog("shortcuts") },
  ],
};
