import { type ComponentType, type ReactNode, useEffect } from "react";
import { lazy } from "../components";
import { type DialogName, useDialog } from "./dialogs";
import { NewToolsetDialog } from "./NewToolsetDialog";
import { RenameToolsetDialog } from "./ToolsetDialogs";

const AFTER_START_MS = 700;

const Palette = lazy(() => import("./Palette"));

const DIALOGS: Record<DialogName, ComponentType> = {
  palette: Palette,
  shortcuts: lazy(() => import("./ShortcutsDialog")),
  "new-toolset": NewToolsetDialog,
  "rename-toolset": RenameToolsetDialog,
};

export function OpenDialog(): ReactNode {
  const open = useDialog((state) => state.open);
  // What is typed after its shortcut would be lost while it loaded.
  useEffect(() => {
    const timer = setTimeout(Palette.preload, AFTER_START_MS);
    return () => clearTimeout(timer);
  }, []);
  const Open = open && DIALOGS[open];
  return Open && <Open />;
}
