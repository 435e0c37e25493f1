import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { ToolId, ToolsetId } from "../api";

/** Where the user is. */
export interface Place {
  toolset: ToolsetId | null;
  /** "new" is a tool that has not been saved yet. */
  tool: ToolId | "new" | null;
  /** The view shown instead of the tool. */
  view: string | null;
  /** Whatever the opener of the view passed to it. */
  viewArgument: unknown;
  tab: string;
  /** The tools picked for a bulk action. */
  selection: readonly ToolId[];
}

const NO_VIEW = { view: null, viewArgument: undefined };

export const usePlace = create<Place>()(
  persist((): Place => ({ toolset: null, tool: null, ...NO_VIEW, tab: "definition", selection: [] }), {
    name: "place",
    // Row numbers only: nothing that the user wrote is kept outside the vault.
    partialize: ({ toolset, tool }) => ({ toolset, tool }),
  }),
);

export function openToolset(toolset: ToolsetId | null, tool: ToolId | null = null): void {
  usePlace.setState({ toolset, tool, ...NO_VIEW, tab: "definition", selection: [] });
}

export function openTool(tool: Place["tool"], tab = usePlace.getState().tab): void {
  usePlace.setState({ tool, tab, ...NO_VIEW, selection: [] });
}

export function openTab(tab: string): void {
  usePlace.setState({ tab, ...NO_VIEW });
}

export function openView(view: string | null, viewArgument?: unknown): void {
  usePlace.setState({ view, viewArgument });
}

export function select(selection: readonly ToolId[]): void {
  usePlace.setState({ selection, ...NO_VIEW });
}

let lastMove = 0;

/** Goes somewhere once it has been read, unless the user has chosen another place meanwhile. */
export async function moveAfter(reading: Promise<unknown> | undefined, move: () => void): Promise<void> {
  const own = ++lastMove;
  if (reading) await reading;
  if (own === lastMove) move();
}
