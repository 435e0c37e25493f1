import type { ComponentType, ReactNode } from "react";
import { lazy } from "../components";
import { type DialogName, useDialog } from "./dialogs";
import { NewToolsetDialog } from "./NewToolsetDialog";
import { RenameToolsetDialog } from "./ToolsetDialogs";

const DIALOGS: Record<DialogName, ComponentType> = {
  palette: lazy(() => import("./Palette")),
  shortcuts: lazy(() => import("./ShortcutsDialog")),
  "new-toolset": NewToolsetDialog,
  "rename-toolset": RenameToolsetDialog,
};

export function OpenDialog(): ReactNode {
  const open = useDialog((state) => state.open);
  const Open = open && DIALOGS[open];
  return Open && <Open />;
}
