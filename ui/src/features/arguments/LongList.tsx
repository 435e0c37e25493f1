import { type ReactNode, useEffect, useRef, useState } from "react";
import { scrollerOf } from "../../components";

const ROWS_IN_PART = 12;
const SHORT = 36;

interface LongListProps<Item> {
  items: readonly Item[];
  /** A guess in pixels, for rows that have not been drawn yet. */
  rowHeight: number;
  /** For the element round each part of the list. */
  className?: string;
  children: (item: Item, index: number) => ReactNode;
}

/**
 * Draws only the parts of a long list that are near the view or hold the focus, since each keystroke lays out every
 * control on the page. Unlike `VirtualList` it scrolls with the form round it, and nests.
 */
export function LongList<Item>({ items, rowHeight, className, children }: LongListProps<Item>): ReactNode {
  return Array.from({ length: Math.ceil(items.length / ROWS_IN_PART) }, (_, part) => {
    const first = part * ROWS_IN_PART;
    const rows = items.slice(first, first + ROWS_IN_PART);
    // A part with one row was made by adding that row, which is about to get the focus.
    const startsDrawn = part === 0 || rows.length === 1;
    return (
      <Part
        key={part}
        className={className}
        always={items.length <= SHORT}
        startHeight={startsDrawn ? undefined : rows.length * rowHeight}
      >
        {rows.map((item, index) => children(item, first + index))}
      </Part>
    );
  });
}

interface PartProps {
  always: boolean;
  startHeight: number | undefined;
  className: string | undefined;
  children: ReactNode;
}

function Part({ always, startHeight, className, children }: PartProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const [emptyHeight, setEmptyHeight] = useState(always ? undefined : startHeight);
  useEffect(() => {
    const element = box.current;
    if (always || !element) return;
    const observer = new IntersectionObserver(
      (entries) => {
        const needed = entries.at(-1)?.isIntersecting || element.contains(document.activeElement);
        setEmptyHeight(needed ? undefined : element.offsetHeight);
      },
      { root: scrollerOf(element), rootMargin: "300px 0px" },
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, [always]);

  const height = always ? undefined : emptyHeight;
  return (
    <div ref={box} className={className} style={{ height }}>
      {height === undefined && children}
    </div>
  );
}
