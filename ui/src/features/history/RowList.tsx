import { type KeyboardEvent, type ReactNode, useState } from "react";
import type { RunId } from "../../api";
import { LIST_STEPS, VirtualList } from "../../components";
import { formatTime } from "../../i18n";
import styles from "./history.module.css";

export interface Choosing<Row> {
  rows: readonly Row[];
  chosen: RunId | undefined;
  onChoose: (id: RunId) => void;
  /** Told which row is the last one drawn. */
  onReach?: (index: number) => void;
}

interface Props<Row> extends Choosing<Row> {
  label: string;
  /** A row's two lines. `time` is its start, as short as will do. */
  children: (row: Row, time: string) => ReactNode;
}

/** Today's runs show their time, and earlier ones their day too. */
function briefTime(time: number): string {
  const isToday = time >= new Date().setHours(0, 0, 0, 0);
  return formatTime(time, isToday ? { timeStyle: "medium" } : { dateStyle: "short", timeStyle: "short" });
}

/** Runs, of which one is chosen by a click or the arrow keys. */
export function RowList<Row extends { id: RunId; started_at: number }>(props: Props<Row>): ReactNode {
  const { label, rows, chosen, onChoose, onReach, children } = props;
  const [revealed, reveal] = useState<number>();

  function move(event: KeyboardEvent): void {
    const step = LIST_STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(rows.length - 1, rows.findIndex(({ id }) => id === chosen) + step));
    const row = rows[index];
    if (row) onChoose(row.id);
    reveal(index);
  }

  function line(row: Row): ReactNode {
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus and the keys.
      <div
        role="option"
        id={`run-${row.id}`}
        aria-selected={row.id === chosen}
        className={styles.row}
        onClick={() => onChoose(row.id)}
      >
        {children(row, briefTime(row.started_at))}
      </div>
    );
  }

  return (
    <VirtualList
      role="listbox"
      aria-label={label}
      aria-activedescendant={chosen === undefined ? undefined : `run-${chosen}`}
      count={rows.length}
      rowHeight={54}
      reveal={revealed}
      onKeyDown={move}
      onRange={(_, last) => onReach?.(last)}
    >
      {(index) => rows[index] && line(rows[index])}
    </VirtualList>
  );
}
