// biome-ignore-all lint/a11y/useSemanticElements: a table's rows cannot be placed by a virtual list.
import { type KeyboardEvent, type ReactNode, useMemo, useRef } from "react";
import { cx, LIST_STEPS, Row, SearchInput, Segmented, VirtualList } from "../../components";
import { t } from "../../i18n";
import { ImportListRow, TickAll } from "./ImportListRow";
import { isPick, isTicked, picksOf, shownLine } from "./lines";
import type { Preview } from "./preview";
import styles from "./preview.module.css";
import { type Filter, sift } from "./sifting";
import { fold, setSieve, tick, useTransfer } from "./store";

const ROW_HEIGHT = 34;
const FILTERS: readonly Filter[] = ["all", "chosen", "changed"];

export function ImportList({ lines, tokens }: Pick<Preview, "lines" | "tokens">): ReactNode {
  const transfer = useTransfer();
  const { sieve, ticks } = transfer;
  const list = useRef<HTMLDivElement>(null);
  const all = useMemo(() => lines.filter(isPick), [lines]);
  const { rows, matching } = useMemo(() => sift(lines, sieve), [lines, sieve]);
  const tools = useMemo(() => matching.filter(isPick), [matching]);
  const hasRequests = all.length > 0 && all.every((line) => line.type === "tool" && line.row.request);
  const hasServers = all.length > 0 && all.every(({ type }) => type === "server");
  const columns = hasRequests
    ? ["transfer-column-path", "transfer-column-name"]
    : hasServers
      ? ["transfer-toolset-name", "transfer-column-address"]
      : ["transfer-column-name", "form-description"];
  const shownId = shownLine(lines, transfer.shown)?.id;
  const cursor = rows.findIndex(({ id }) => id === shownId);

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    const [step, current] = [LIST_STEPS[key], rows[cursor]];
    const next = step && rows[Math.max(0, Math.min(rows.length - 1, cursor + step))];
    if (next) useTransfer.setState({ shown: next.id });
    else if (!current) return;
    else if (key === "ArrowLeft" || key === "ArrowRight") {
      const group = rows.slice(0, cursor + 1).findLast(({ type }) => type === "group");
      if (group) fold(group.id, key === "ArrowLeft");
      if (group && key === "ArrowLeft") useTransfer.setState({ shown: group.id });
    } else if (key === " " && event.target === event.currentTarget) {
      const ticked = picksOf(current);
      tick(ticked, !ticked.every((line) => isTicked(line, ticks)));
    } else return;
    event.preventDefault();
  }

  function leaveSearch(event: KeyboardEvent): void {
    if (event.key !== "ArrowDown" && event.key !== "Enter") return;
    event.preventDefault();
    const first = rows.find(isPick);
    if (first) useTransfer.setState({ shown: first.id });
    list.current?.querySelector<HTMLElement>("[role=grid]")?.focus();
  }

  return (
    <div ref={list} className={cx(styles.list, hasRequests && styles.requests)}>
      {all.length > 1 && (
        <Row className={styles.sieve}>
          <SearchInput
            label={t(hasServers ? "transfer-search-servers" : "transfer-search")}
            value={sieve.search}
            onChange={(search) => setSieve({ search })}
            onKeyDown={leaveSearch}
          />
          <Segmented
            aria-label={t("transfer-filter")}
            value={sieve.filter}
            options={FILTERS.map((value) => ({ value, label: t(`transfer-filter-${value}`) }))}
            onChange={(filter) => setSieve({ filter })}
          />
        </Row>
      )}
      <div className={cx(styles.row, styles.head)}>
        <TickAll label={t("transfer-pick-all")} tools={tools} />
        {hasRequests && <span />}
        {columns.map((column) => (
          <span key={column} className="truncate">
            {t(column)}
          </span>
        ))}
        <span className={styles.tokens} title={t("cost-tokenizer")}>
          {!hasServers && t("cost-column")}
        </span>
        <span className={styles.matches} role="status">
          {tools.length < all.length && t("transfer-matches", { count: tools.length, total: all.length })}
        </span>
      </div>
      {rows.length === 0 && <p className={styles.nothing}>{t("transfer-no-match")}</p>}
      <VirtualList
        role="grid"
        aria-label={t("transfer-tools")}
        aria-rowcount={rows.length}
        aria-activedescendant={cursor < 0 ? undefined : `import-row-${cursor}`}
        className={styles.rows}
        count={rows.length}
        rowHeight={ROW_HEIGHT}
        reveal={cursor}
        onKeyDown={onKeyDown}
      >
        {(index) => {
          const line = rows[index];
          return (
            line && (
              <ImportListRow
                line={line}
                index={index}
                isShown={index === cursor}
                hasRequests={hasRequests}
                tokens={tokens?.get(line.id)}
              />
            )
          );
        }}
      </VirtualList>
    </div>
  );
}
