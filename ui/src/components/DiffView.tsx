import { type ReactNode, useMemo } from "react";
import type { DiffLine } from "../api";
import { t } from "../i18n";
import { MaskedText } from "./Badge";
import { cx } from "./classes";
import styles from "./code.module.css";
import { VirtualList } from "./VirtualList";

const CONTEXT_LINES = 3;
const LONGEST_LINE = 4000;
const SIGNS: Record<DiffLine["kind"], string> = { same: " ", added: "+", removed: "−" };

/** The changed lines with their neighbours. A number stands for that many lines left out. */
function fold(lines: readonly DiffLine[]): (DiffLine | number)[] {
  const rows: (DiffLine | number)[] = [];
  lines.forEach((line, index) => {
    const near = lines.slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1);
    const previous = rows.at(-1);
    if (near.some(({ kind }) => kind !== "same")) rows.push(line);
    else if (typeof previous === "number") rows[rows.length - 1] = previous + 1;
    else rows.push(1);
  });
  return rows;
}

interface DiffViewProps {
  lines: readonly DiffLine[];
  label?: string;
  maxHeight?: number;
}

export function DiffView({ lines, label, maxHeight = 360 }: DiffViewProps): ReactNode {
  const rows = useMemo(() => fold(lines), [lines]);
  return (
    <VirtualList
      role="group"
      aria-label={label ?? t("ui-changes")}
      className={styles.diff}
      style={{ maxHeight, flex: "none" }}
      count={rows.length}
      rowHeight={19}
      measure
    >
      {(index) => <Line row={rows[index] ?? 0} />}
    </VirtualList>
  );
}

function Line({ row }: { row: DiffLine | number }): ReactNode {
  if (typeof row === "number") return <div className={styles.folded}>{t("ui-same-lines", { count: row })}</div>;
  return (
    <div className={cx(styles.line, styles[row.kind])} data-diff={row.kind}>
      <span>{SIGNS[row.kind]}</span>
      <span>
        <MaskedText text={row.text.slice(0, LONGEST_LINE)} />
        {row.text.length > LONGEST_LINE && ` ${t("ui-more-characters", { count: row.text.length - LONGEST_LINE })}`}
      </span>
    </div>
  );
}
