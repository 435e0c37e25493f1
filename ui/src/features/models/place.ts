import { create } from "zustand";
import { type Model, prefetched } from "../../api";
import { openPlace } from "../../state/settings";

export function openModelSettings(): void {
  openPlace({ view: "settings", field: "models" });
}

interface Editor {
  open: Model | "new" | null;
  /** Counts the saves, since a new key shows in nothing else. */
  saves: number;
}

export const useModelEditor = create<Editor>(() => ({ open: null, saves: 0 }));

/** Opens the form over whatever is on screen. */
export function editModel(open: Editor["open"]): void {
  useModelEditor.setState({ open });
}

/** For when there is no chosen model to ask. */
export function askForModel(): void {
  if (prefetched("models", {})?.models.length) openModelSettings();
  else editModel("new");
}
