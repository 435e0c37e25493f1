import { type KeyboardEvent, type MouseEvent, useEffect, useEffectEvent, useState } from "react";
import type { ToolId } from "../api";
import { LIST_STEPS, toast } from "../components";
import { openTool, select, usePlace } from "../state";
import { moveAfter } from "../state/place";
import { deleteTools } from "./actions";
import type { Listing } from "./listing";

interface ListCursor {
  /** The row that the keyboard is on, or -1. */
  cursor: number;
  /** The row to scroll to. */
  reveal: number;
  /** The user scrolls by hand: the list stays there until another tool is opened, whatever rows come or go. */
  letScroll: () => void;
  moveTo: (index: number) => void;
  onKeyDown: (event: KeyboardEvent) => void;
  onRowClick: (event: MouseEvent, index: number, id: ToolId) => void;
}

/** Where a range began and where it ends. It holds for as long as its search lasts and its tool is open. */
interface Range {
  search: string;
  tool: unknown;
  anchor: number;
  cursor: number;
}

function pick(ids: readonly ToolId[]): void {
  if (ids.length > 1) select(ids);
  else if (ids[0] !== undefined) openTool(ids[0]);
}

/** Opening and selecting in the tool list, by keyboard and pointer. */
export function useListCursor(listing: Listing, search: string, read: (id: ToolId) => Promise<unknown>): ListCursor {
  const tool = usePlace((place) => place.tool);
  const last = (listing.total ?? 0) - 1;
  const [range, setRange] = useState<Range>();
  const [scrolledFrom, setScrolledFrom] = useState<Pick<Range, "search" | "tool">>();
  if (scrolledFrom && (scrolledFrom.search !== search || scrolledFrom.tool !== tool)) setScrolledFrom(undefined);
  const found = listing.indexOf(tool);
  const holds = range?.search === search && range.tool === tool && (found < 0 || found === range.anchor);
  const { anchor, cursor } = holds ? range : { anchor: found, cursor: found };

  /** The tools that the list marks: the selected ones, or else the open one if the search has found it. */
  function picked(): readonly ToolId[] {
    const { tool, selection, view } = usePlace.getState();
    if (view !== null) return [];
    if (selection.length > 0) return selection;
    return typeof tool === "number" && (!search || cursor >= 0) ? [tool] : [];
  }

  function moveTo(index: number, extend = false): void {
    const from = extend && anchor >= 0 ? anchor : index;
    listing.idsBetween(from, index).then((ids) => {
      pick(ids);
      setScrolledFrom(undefined);
      setRange({ search, tool: usePlace.getState().tool, anchor: from, cursor: index });
    }, toast.error);
  }

  function onRowClick(event: MouseEvent, index: number, id: ToolId): void {
    const ids = picked();
    if (event.ctrlKey || event.metaKey) pick(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
    else if (event.shiftKey) moveTo(index, true);
    else void moveAfter(ids.length === 1 && ids[0] === id ? undefined : read(id), () => moveTo(index));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = LIST_STEPS[event.key];
    const withMod = event.ctrlKey || event.metaKey;
    if (step !== undefined) moveTo(Math.max(0, Math.min(last, cursor + step)), event.shiftKey);
    else if (withMod && event.code === "KeyA") listing.idsBetween(0, last).then(pick, toast.error);
    else if (!withMod && ["Enter", " ", "Escape"].includes(event.key)) moveTo(Math.max(0, cursor));
    else if (event.key === "Delete" && !event.repeat) deleteTools(picked()).catch(toast.error);
    else return;
    event.preventDefault();
  }

  // A tool that was opened from elsewhere may be far down the list, on a page that has not been read.
  const locate = useEffectEvent(async (): Promise<void> => {
    if (cursor >= 0 || search || typeof tool !== "number" || last < 0) return;
    const index = await listing.locate(tool);
    if (usePlace.getState().tool === tool) setRange({ search, tool, anchor: index, cursor: index });
  });
  useEffect(() => void locate().catch(toast.error), [tool, search, last]);

  const reveal = search ? Math.max(0, cursor) : cursor;
  const letScroll = (): void => setScrolledFrom((now) => now ?? { search, tool });
  return { cursor, reveal: scrolledFrom ? -1 : reveal, letScroll, moveTo, onKeyDown, onRowClick };
}
