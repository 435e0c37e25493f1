import { useVirtualizer } from "@tanstack/react-virtual";
import { type ComponentProps, type ReactNode, useEffect, useRef } from "react";
import { Scroll } from "./layout";

const MARGIN_PX = 220;

interface VirtualListProps extends Omit<ComponentProps<"div">, "children" | "ref"> {
  count: number;
  /** In pixels. With `measure` it is only the first guess. */
  rowHeight: number;
  measure?: boolean;
  /** A row to keep in view. */
  reveal?: number;
  /** Told which rows are drawn, so that their pages can be fetched. */
  onRange?: (first: number, last: number) => void;
  children: (index: number) => ReactNode;
}

/** Draws only the rows in view. It takes the rest of a flex column; elsewhere give it a `maxHeight`. */
export function VirtualList({
  count,
  rowHeight,
  measure,
  reveal,
  onRange,
  children,
  ...rest
}: VirtualListProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    // Tall rows are slow to draw, and one of them is margin enough.
    overscan: Math.min(4, Math.ceil(MARGIN_PX / rowHeight)),
    // Without a first guess, the first drawing would have no rows.
    initialRect: { width: 0, height: window.innerHeight / 2 },
  });
  const rows = list.getVirtualItems();
  const first = rows[0]?.index ?? 0;
  const last = rows.at(-1)?.index ?? 0;
  useEffect(() => {
    onRange?.(first, last);
  }, [onRange, first, last]);
  useEffect(() => {
    if (reveal !== undefined && reveal >= 0) list.scrollToIndex(reveal);
  }, [list, reveal]);

  return (
    <Scroll ref={scroller} {...rest}>
      <div style={{ height: list.getTotalSize(), position: "relative" }}>
        {rows.map(({ index, start, size }) => (
          <div
            key={index}
            data-index={index}
            ref={measure ? list.measureElement : undefined}
            style={{ position: "absolute", top: start, width: "100%", height: measure ? undefined : size }}
          >
            {children(index)}
          </div>
        ))}
      </div>
    </Scroll>
  );
}

/** How many rows each key moves a list's cursor. */
export const LIST_STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};
