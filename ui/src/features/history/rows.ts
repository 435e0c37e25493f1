import { useMemo, useState } from "react";
import {
  type CommandArgs,
  type HistoryQuery,
  prefetch,
  type RunId,
  type RunRow,
  type ToolsetId,
  useCommand,
} from "../../api";

const PAGE = 100;
/** The page in view moves by this many rows, and starts `MARGIN` rows above each step. */
const STEP = 40;
const MARGIN = 30;

export type Filter = Omit<HistoryQuery, "before" | "limit">;

interface Scrolled {
  filter: Filter;
  /** Those read so far. */
  rows: readonly RunRow[];
  /** The row above the page in view, unless that is the newest page. */
  before: RunId | null;
}

interface Rows {
  rows: readonly RunRow[] | undefined;
  error: unknown;
  /** Says which row is the last one drawn. */
  reach: (index: number) => void;
}

/** Puts a page in its place. Rows are in order of time, not of id. Those below are dropped if a gap has opened. */
function withPage(rows: readonly RunRow[], before: RunId | null, page: readonly RunRow[]): readonly RunRow[] {
  const after = (id: RunId | null | undefined): number => rows.findIndex((row) => row.id === id) + 1;
  const [start, end] = [after(before), after(page[PAGE - 1]?.id)];
  if (before !== null && start === 0) return rows;
  return rows.slice(0, start).concat(page, end > 0 ? rows.slice(end) : []);
}

function newestPage(filter: Filter): CommandArgs<"history"> {
  return { query: { ...filter, before: null, limit: PAGE } };
}

/** Prefetches the page that History opens with. */
export function readFirstPage(toolset: ToolsetId): Promise<unknown> {
  return prefetch("history", newestPage({ toolset, tool: null, search: "", failed_only: false }));
}

/** Only the newest page and the one in view follow the vault, so a change costs the same however long the list is. */
export function useRows(filter: Filter): Rows {
  const [latest, setScrolled] = useState<Scrolled>();
  const scrolled = latest?.filter === filter ? latest : undefined;
  const before = scrolled?.before ?? null;
  const newest = useCommand("history", newestPage(filter), { keepPrevious: true });
  const inView = useCommand("history", before === null ? null : { query: { ...filter, before, limit: PAGE } });
  const rows = useMemo(() => {
    const known = newest.data && withPage(scrolled?.rows ?? [], null, newest.data);
    return known && inView.data ? withPage(known, before, inView.data) : known;
  }, [newest.data, inView.data, scrolled, before]);

  function reach(index: number): void {
    if (!rows || newest.isPlaceholderData) return;
    const above = index < 2 * STEP ? null : (rows[index - (index % STEP) - MARGIN]?.id ?? null);
    if (above !== before) setScrolled({ filter, rows, before: above });
  }

  return { rows, error: newest.error ?? inView.error, reach };
}
