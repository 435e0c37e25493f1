/** A view's code and first data are read before it is drawn, which saves drawing it empty first. */
import { atMost, type ToolsetId } from "../api";
import { contributions, type View } from "../registry";
import { openView } from "../state";
import { moveAfter } from "../state/place";

/** Past this, the view is drawn and its data follows. */
const LONGEST_WAIT_MS = 40;

export function readView(view: View, toolset: ToolsetId): Promise<unknown> {
  return Promise.allSettled([view.component.preload?.(), view.read?.(toolset)]);
}

export function openOnceRead(view: View, toolset: ToolsetId): Promise<void> {
  return moveAfter(view.read && atMost(LONGEST_WAIT_MS, readView(view, toolset)), () => openView(view.id));
}

export function preloadViews(): void {
  for (const { read, component } of contributions("views", undefined)) if (read) void component.preload?.();
}
