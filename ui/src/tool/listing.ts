import { useQueries } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import {
  type CommandArgs,
  call,
  commandQuery,
  type ToolBadges,
  type ToolId,
  type ToolRow,
  type ToolsetId,
  useCommand,
} from "../api";

const PAGE = 40;

export function pageArgs(toolset: ToolsetId, search: string, page = 0): CommandArgs<"tools"> {
  return { toolset, search, offset: page * PAGE, limit: PAGE };
}

export interface Listing {
  /** Undefined until the first page has come. */
  total: number | undefined;
  error: unknown;
  rowAt: (index: number) => ToolRow | undefined;
  /** -1 unless the tool is on a page in view. */
  indexOf: (id: unknown) => number;
  badgesOf: (id: ToolId) => ToolBadges | undefined;
  /** Any stretch of the list, both ends included, whether in view or not. */
  idsBetween: (one: number, other: number) => Promise<ToolId[]>;
  /** Finds a tool's row without reading the whole list. */
  locate: (id: ToolId) => Promise<number>;
  showRange: (first: number, last: number) => void;
}

/** The tools that match a search, read a page at a time as they come into view. */
export function useListing(toolset: ToolsetId, search: string): Listing {
  const [firstPage, setFirstPage] = useState(0);
  const [lastPage, setLastPage] = useState(0);
  const head = useCommand("tools", pageArgs(toolset, search), { keepPrevious: true });
  const numbers = Array.from({ length: lastPage - firstPage + 1 }, (_, offset) => firstPage + offset);
  const results = useQueries({
    queries: numbers.map((page) => commandQuery("tools", pageArgs(toolset, search, page))),
  });
  const pages = numbers.map((page, position) => (page === 0 ? head : results[position])?.data?.rows ?? []);
  const badges = useQueries({
    queries: pages
      .filter((rows) => rows.length > 0)
      .map((rows) => commandQuery("tool_badges", { toolset, ids: rows.map((row) => row.id) })),
  }).flatMap((result) => result.data ?? []);
  // A page that gains or loses a tool asks anew, and the other rows' badges must not blink meanwhile.
  const earlier = useRef(badges);
  useEffect(() => {
    if (badges.length > 0) earlier.current = badges;
  });
  const rowAt = (index: number): ToolRow | undefined => pages[Math.floor(index / PAGE) - firstPage]?.[index % PAGE];

  return {
    total: head.data?.total,
    error: head.error,
    rowAt,
    indexOf(id) {
      const page = pages.findIndex((rows) => rows.some((row) => row.id === id));
      return page < 0 ? -1 : (firstPage + page) * PAGE + (pages[page]?.findIndex((row) => row.id === id) ?? 0);
    },
    badgesOf: (id) => [...badges, ...earlier.current].find((found) => found.id === id),
    async idsBetween(one, other) {
      const [offset, limit] = [Math.min(one, other), Math.abs(one - other) + 1];
      // Rows at hand need no trip to the engine, which the next key could overtake.
      const known = Array.from({ length: limit }, (_, step) => rowAt(offset + step)?.id ?? []).flat();
      if (known.length === limit && !head.isPlaceholderData) return known;
      const page = await call("tools", { toolset, search, offset, limit });
      return page.rows.map((row) => row.id);
    },
    async locate(id) {
      // Tools are listed in the order of their ids, so halving finds one.
      let [low, high] = [0, (head.data?.total ?? 1) - 1];
      while (low < high) {
        const middle = Math.floor((low + high) / 2);
        const [row] = (await call("tools", { toolset, search, offset: middle, limit: 1 })).rows;
        [low, high] = row && row.id < id ? [middle + 1, high] : [low, middle];
      }
      return low;
    },
    showRange(first, last) {
      setFirstPage(Math.floor(first / PAGE));
      setLastPage(Math.floor(last / PAGE));
    },
  };
}
