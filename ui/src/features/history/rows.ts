import { useMemo, useRef, useState } from "react";
import { call, type HistoryQuery, type RunRow, useCommand } from "../../api";
import { toast } from "../../components";

const PAGE = 100;

export type Filter = Omit<HistoryQuery, "before" | "limit">;

interface Read {
  filter: Filter;
  rows: readonly RunRow[];
  complete: boolean;
}

interface Rows {
  rows: readonly RunRow[] | undefined;
  error: unknown;
  /** Reads the next page if this row is near the end of those read. */
  reach: (index: number) => void;
}

/** The newest page in front of the rows read earlier. Those are dropped if a gap has opened between the two. */
function join(newest: readonly RunRow[], earlier: Read | undefined): Omit<Read, "filter"> {
  const last = newest[PAGE - 1];
  if (!last) return { rows: newest, complete: true };
  const seam = earlier?.rows.findIndex(({ id }) => id === last.id) ?? -1;
  if (!earlier || seam < 0) return { rows: newest, complete: false };
  return { rows: newest.concat(earlier.rows.slice(seam + 1)), complete: earlier.complete };
}

/** Only the newest page follows the vault, so a change costs the same however far the user has scrolled. */
export function useRows(filter: Filter): Rows {
  const newest = useCommand("history", { query: { ...filter, before: null, limit: PAGE } }, { keepPrevious: true });
  const [read, setRead] = useState<Read>();
  const reading = useRef(false);
  const joined = useMemo(
    () => newest.data && join(newest.data, read?.filter === filter ? read : undefined),
    [newest.data, read, filter],
  );

  function reach(index: number): void {
    if (!joined || joined.complete || reading.current || newest.isPlaceholderData) return;
    const { rows } = joined;
    if (index < rows.length - PAGE / 2) return;
    reading.current = true;
    call("history", { query: { ...filter, before: rows.at(-1)?.id ?? null, limit: PAGE } })
      .then((page) => setRead({ filter, rows: rows.concat(page), complete: page.length < PAGE }), toast.error)
      .finally(() => {
        reading.current = false;
      });
  }

  return { rows: joined?.rows, error: newest.error, reach };
}
