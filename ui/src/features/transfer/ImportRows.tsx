import { ChevronDown, ChevronRight } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { ImportChange, ImportRow, SkippedEntry } from "../../api";
import { Badge, Checkbox, DiffView, Findings, LinkButton, Row, type Tone, VirtualList } from "../../components";
import { localText, say, t } from "../../i18n";
import { useTransfer } from "./store";
import styles from "./transfer.module.css";

const TONES: Record<ImportChange, Tone> = { changed: "warning", new: "success", unchanged: "neutral" };
/** Changes to stored tools need the closest look, so they come first. */
const ORDER = Object.keys(TONES) as ImportChange[];

function toggled(names: ReadonlySet<string>, name: string): ReadonlySet<string> {
  const next = new Set(names);
  if (!next.delete(name)) next.add(name);
  return next;
}

export function ImportRows({ rows }: { rows: ImportRow[] }): ReactNode {
  const unpicked = useTransfer((transfer) => transfer.unpicked);
  const [opened, setOpened] = useState<ReadonlySet<string>>(new Set());
  const sorted = useMemo(() => ORDER.flatMap((kind) => rows.filter(({ change }) => change === kind)), [rows]);
  const pickable = sorted.filter(({ change }) => change !== "unchanged").map(({ name }) => name);
  const renamed = rows.filter((row) => row.renamed_from !== null).length;

  return (
    <div className={styles.list}>
      <Row spread wrap className={styles.listHead}>
        <Checkbox
          label={t("transfer-pick-all")}
          disabled={pickable.length === 0}
          checked={pickable.length > 0 && pickable.every((name) => !unpicked.has(name))}
          onChange={(all) => useTransfer.setState({ unpicked: new Set(all ? [] : pickable) })}
        />
        <Row wrap gap={6}>
          {ORDER.map((kind) => {
            const count = rows.filter(({ change }) => change === kind).length;
            return count === 0 ? null : (
              <Badge key={kind} tone={TONES[kind]}>
                {t(`transfer-count-${kind}`, { count })}
              </Badge>
            );
          })}
          {renamed > 0 && <Badge tone="accent">{t("transfer-count-renamed", { count: renamed })}</Badge>}
        </Row>
      </Row>
      <VirtualList
        role="group"
        aria-label={t("transfer-tools")}
        className={styles.rows}
        count={sorted.length}
        rowHeight={41}
        measure
      >
        {(index) => {
          const row = sorted[index];
          if (!row) return null;
          return (
            <ToolRow
              row={row}
              picked={!unpicked.has(row.name)}
              open={opened.has(row.name)}
              onPick={() => useTransfer.setState({ unpicked: toggled(unpicked, row.name) })}
              onOpen={() => setOpened(toggled(opened, row.name))}
            />
          );
        }}
      </VirtualList>
    </div>
  );
}

interface ToolRowProps {
  row: ImportRow;
  picked: boolean;
  open: boolean;
  onPick: () => void;
  onOpen: () => void;
}

function ToolRow({ row, picked, open, onPick, onOpen }: ToolRowProps): ReactNode {
  const unchanged = row.change === "unchanged";
  const about =
    row.renamed_from === null ? localText(row.summary) : t("transfer-renamed-from", { name: row.renamed_from });
  return (
    <div className={styles.row} data-import-row={row.name} data-change={row.change}>
      <Row>
        <Checkbox
          className={styles.name}
          label={<code>{row.name}</code>}
          checked={picked && !unchanged}
          disabled={unchanged}
          onChange={onPick}
        />
        <span className={`muted truncate ${styles.grow}`} title={about}>
          {about}
        </span>
        {row.diff.length > 0 && (
          <LinkButton icon={open ? ChevronDown : ChevronRight} aria-expanded={open} onClick={onOpen}>
            {t("transfer-show-changes")}
          </LinkButton>
        )}
        <Badge tone={TONES[row.change]}>{t(`transfer-change-${row.change}`)}</Badge>
      </Row>
      <Findings findings={row.findings} compact />
      {open && <DiffView lines={row.diff} maxHeight={260} />}
    </div>
  );
}

export function SkippedRows({ skipped }: { skipped: SkippedEntry[] }): ReactNode {
  return (
    <div className={styles.list}>
      <VirtualList
        role="group"
        aria-label={t("transfer-skipped")}
        className={styles.rows}
        count={skipped.length}
        rowHeight={56}
        measure
      >
        {(index) => {
          const entry = skipped[index];
          if (!entry) return null;
          return (
            <div className={styles.row}>
              <code>{entry.name}</code>
              <span className="muted">{say(entry.reason)}</span>
            </div>
          );
        }}
      </VirtualList>
    </div>
  );
}
