import { type ComponentType, type ReactNode, useEffect } from "react";
import { lazy } from "../components";
import { type DialogName, useDialog } from "./dialogs";
import { RenameToolsetDialog } from "./ToolsetDialogs";

const AFTER_START_MS = 700;

const Palette = lazy(() => import("./Palette"));
const NewToolsetDialog = lazy(() => import("./NewToolsetDialog"));

const DIALOGS: Record<DialogName, ComponentType> = {
  palette: Palette,
  shortcuts: lazy(() => import("./ShortcutsDialog")),
  "new-toolset": NewToolsetDialog,
  "rename-toolset": RenameToolsetDialog,
};

export function OpenDialog(): ReactNode {
  const open = useDialog((state) => state.open);
  // What is typed after their shortcuts would be lost while they loaded.
  useEffect(() => {
    const timer = setTimeout(() => Palette.preload().then(NewToolsetDialog.preload), AFTER_START_MS);
    return () => clearTimeout(timer);
  }, []);
  const Open = open && DIALOGS[open];
  return Open && <Open />;
}
