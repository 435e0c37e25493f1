import { type KeyboardEvent, type ReactNode, useState } from "react";
import type { RunId, RunRow } from "../../api";
import { cx, MaskedText, Row, VirtualList } from "../../components";
import { formatDuration, language, t } from "../../i18n";
import { RunBadge } from "../call";
import styles from "./history.module.css";

const STEPS: Partial<Record<string, number>> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  Home: -Infinity,
  End: Infinity,
};

interface Props {
  rows: readonly RunRow[];
  chosen: RunId | undefined;
  onChoose: (id: RunId) => void;
  onReach: (index: number) => void;
}

/** Today's calls show their time, and earlier ones their day too. */
function briefTimes(): (time: number) => string {
  const today = new Intl.DateTimeFormat(language(), { timeStyle: "medium" });
  const earlier = new Intl.DateTimeFormat(language(), { dateStyle: "short", timeStyle: "short" });
  return (time) => (time < new Date().setHours(0, 0, 0, 0) ? earlier : today).format(time);
}

export function RunList({ rows, chosen, onChoose, onReach }: Props): ReactNode {
  const [revealed, reveal] = useState<number>();
  const [brief] = useState(briefTimes);

  function move(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(rows.length - 1, rows.findIndex(({ id }) => id === chosen) + step));
    const row = rows[index];
    if (row) onChoose(row.id);
    reveal(index);
  }

  function line(row: RunRow): ReactNode {
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus and the keys.
      <div
        role="option"
        id={`run-${row.id}`}
        aria-selected={row.id === chosen}
        className={styles.row}
        onClick={() => onChoose(row.id)}
      >
        <Row>
          <strong className={cx(styles.name, "truncate")}>{row.tools}</strong>
          <RunBadge state={row.state} status={row.status} />
          <span className={styles.figure}>{row.duration_ms ? formatDuration(row.duration_ms) : null}</span>
        </Row>
        <Row>
          <code className="muted truncate">
            <MaskedText text={row.arguments} />
          </code>
          <span className={styles.figure}>{brief(row.started_at)}</span>
        </Row>
      </div>
    );
  }

  return (
    <VirtualList
      role="listbox"
      aria-label={t("history-calls")}
      aria-activedescendant={chosen === undefined ? undefined : `run-${chosen}`}
      count={rows.length}
      rowHeight={54}
      reveal={revealed}
      onKeyDown={move}
      onRange={(_, last) => onReach(last)}
    >
      {(index) => rows[index] && line(rows[index])}
    </VirtualList>
  );
}
