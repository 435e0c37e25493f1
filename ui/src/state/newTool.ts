import type { ToolId, ToolsetId } from "../api";

type Listener = (toolset: ToolsetId, saved: ToolId | null) => void;

const listeners = new Set<Listener>();

/** Hears that a toolset's new tool has been saved, or discarded (`saved` is null). Returns a way to stop. */
export function onNewToolEnd(listener: Listener) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function endNewTool(toolset: ToolsetId, saved: ToolId | null) {
  for (const listener of listeners) listener(toolset, saved);
}
