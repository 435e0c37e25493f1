// biome-ignore-all lint/a11y/useSemanticElements: a table's rows cannot be placed by a virtual list.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid has the focus, and names its active row.
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid takes the keys for its rows.
import { TriangleAlert } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useMemo } from "react";
import { Badge, Checkbox, cx, LIST_STEPS, VirtualList, withoutQuestions } from "../../components";
import { localText, say, t } from "../../i18n";
import { type Decisions, isNamedByUser, isTicked, isTool, type Line, shownLine, statusOf } from "./lines";
import styles from "./preview.module.css";
import { RequestLine } from "./RequestLine";
import { tick, useTransfer } from "./store";

const ROW_HEIGHT = 34;

export function ImportList({ lines }: { lines: Line[] }): ReactNode {
  const transfer = useTransfer();
  const tools = useMemo(() => lines.filter(isTool), [lines]);
  const hasRequests = tools.every(({ row }) => row.request) && tools.length > 0;
  const shown = shownLine(lines, transfer.shown);
  const cursor = shown ? lines.indexOf(shown) : -1;

  function onKeyDown(event: KeyboardEvent): void {
    const step = LIST_STEPS[event.key];
    const next = step && lines[Math.max(0, Math.min(lines.length - 1, cursor + step))];
    if (next) useTransfer.setState({ shown: next.id });
    else if (event.key !== " " || event.target !== event.currentTarget) return;
    else if (shown && isTool(shown)) tick([shown.id], !isTicked(shown, transfer.ticks));
    event.preventDefault();
  }

  return (
    <div className={styles.list}>
      <div className={cx(styles.row, styles.head)}>
        <Checkbox
          aria-label={t("transfer-pick-all")}
          disabled={tools.length === 0}
          checked={tools.length > 0 && tools.every((line) => isTicked(line, transfer.ticks))}
          onChange={(all) =>
            tick(
              tools.map(({ id }) => id),
              all,
            )
          }
        />
        <span>{t("transfer-column-name")}</span>
        <span>{t(hasRequests ? "transfer-request" : "form-description")}</span>
      </div>
      <VirtualList
        role="grid"
        aria-label={t("transfer-tools")}
        aria-rowcount={lines.length}
        aria-activedescendant={shown && `import-row-${cursor}`}
        className={styles.rows}
        count={lines.length}
        rowHeight={ROW_HEIGHT}
        reveal={cursor}
        onKeyDown={onKeyDown}
      >
        {(index) => {
          const line = lines[index];
          return line && <ListRow line={line} index={index} isShown={line === shown} decisions={transfer} />;
        }}
      </VirtualList>
    </div>
  );
}

interface ListRowProps {
  line: Line;
  index: number;
  isShown: boolean;
  decisions: Decisions;
}

function ListRow({ line, index, isShown, decisions }: ListRowProps): ReactNode {
  const { text, tone } = statusOf(line, decisions);
  const isOut = isTool(line) ? !isTicked(line, decisions.ticks) : line.type === "absent";
  const warns = isTool(line) && withoutQuestions(line.row.findings).some(({ severity }) => severity !== "note");
  return (
    <div
      role="row"
      id={`import-row-${index}`}
      aria-rowindex={index + 1}
      aria-selected={isShown}
      data-import-row={line.name}
      className={cx(styles.row, line.type === "toolset" && styles.group, isShown && styles.shown)}
      onClick={() => useTransfer.setState({ shown: line.id })}
    >
      <div role="gridcell">
        {isTool(line) && (
          <Checkbox aria-label={line.name} tabIndex={-1} checked={!isOut} onChange={(on) => tick([line.id], on)} />
        )}
      </div>
      <div role="gridcell" className={cx("truncate", isOut && "muted")} title={line.name}>
        {isNamedByUser(line) ? <code>{line.name}</code> : line.name}
      </div>
      <div role="gridcell" className="truncate muted">
        <About line={line} />
      </div>
      <div role="gridcell" className={styles.status}>
        {warns && <TriangleAlert role="img" aria-hidden={false} aria-label={t("transfer-row-findings")} />}
        <Badge tone={tone}>{text}</Badge>
      </div>
    </div>
  );
}

function About({ line }: { line: Line }): ReactNode {
  if (line.type === "skipped") return say(line.reason);
  if (line.type === "credentials") {
    return line.report.credentials.flatMap(({ name, fate }) => (fate === "ordinary" ? [] : [name])).join(", ");
  }
  if (!isTool(line)) return null;
  const { request, renamed_from, summary } = line.row;
  if (request) return <RequestLine request={request} />;
  return renamed_from === null ? localText(summary) : t("transfer-renamed-from", { name: renamed_from });
}
