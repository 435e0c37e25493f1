import { openView, usePlace } from "../../state";

const SECTION = "models";

export function openModelSettings(): void {
  openView("settings", SECTION);
}

export function useIsAskedFor(): boolean {
  return usePlace((place) => place.viewArgument === SECTION);
}
