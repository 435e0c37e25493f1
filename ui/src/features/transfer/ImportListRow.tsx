// biome-ignore-all lint/a11y/useSemanticElements: a table's rows cannot be placed by a virtual list.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid has the focus, and names its active row.
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid takes the keys for its rows.
import { ChevronDown, ChevronRight, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, Checkbox, cx, Method, withoutQuestions } from "../../components";
import { localText, say, t } from "../../i18n";
import { RowTokens } from "../cost/Tokens";
import {
  type GroupLine,
  isNamedByUser,
  isPick,
  isTicked,
  isTool,
  type Line,
  type PickLine,
  picksOf,
  statusOf,
} from "./lines";
import styles from "./preview.module.css";
import { fold, tick, useTransfer } from "./store";

interface Props {
  line: Line;
  index: number;
  isShown: boolean;
  /** The list has columns for the method and the path. */
  hasRequests: boolean;
  tokens: number | undefined;
}

export function ImportListRow({ line, index, isShown, hasRequests, tokens }: Props): ReactNode {
  const isHeading = line.type === "toolset" || line.type === "group";
  return (
    <div
      role="row"
      id={`import-row-${index}`}
      aria-rowindex={index + 1}
      aria-selected={isShown}
      {...{ [line.type === "group" ? "data-import-group" : "data-import-row"]: line.name }}
      className={cx(styles.row, isHeading && styles.group, isShown && styles.shown)}
      onClick={() => useTransfer.setState({ shown: line.id })}
    >
      {line.type === "group" ? (
        <GroupCells line={line} />
      ) : (
        <Cells line={line} hasRequests={hasRequests} tokens={tokens} />
      )}
    </div>
  );
}

/** One tick for several tools. */
export function TickAll({ label, tools, inGrid }: { label: string; tools: PickLine[]; inGrid?: boolean }): ReactNode {
  const ticks = useTransfer((transfer) => transfer.ticks);
  const count = tools.filter((line) => isTicked(line, ticks)).length;
  return (
    <Checkbox
      ref={(input) => {
        if (input) input.indeterminate = count > 0 && count < tools.length;
      }}
      aria-label={label}
      tabIndex={inGrid ? -1 : undefined}
      disabled={tools.length === 0}
      checked={count > 0 && count === tools.length}
      onChange={(on) => tick(tools, on)}
    />
  );
}

function GroupCells({ line }: { line: GroupLine }): ReactNode {
  const { ticks, sieve } = useTransfer();
  const tools = picksOf(line);
  const isFolded = sieve.folded.has(line.id);
  const Chevron = isFolded ? ChevronRight : ChevronDown;
  const count = tools.filter((tool) => isTicked(tool, ticks)).length;
  return (
    <>
      <div role="gridcell">
        {tools.length > 0 && <TickAll inGrid label={t("transfer-pick-group", { name: line.name })} tools={tools} />}
      </div>
      <div role="gridcell" className={styles.groupName}>
        <button type="button" tabIndex={-1} aria-expanded={!isFolded} onClick={() => fold(line.id, !isFolded)}>
          <Chevron aria-hidden />
          <strong className="truncate">{line.name}</strong>
          <span className="muted">
            {tools.length > 0 ? t("transfer-chosen", { count, total: tools.length }) : line.members.length}
          </span>
        </button>
      </div>
    </>
  );
}

function Cells({ line, hasRequests, tokens }: Pick<Props, "line" | "hasRequests" | "tokens">): ReactNode {
  const decisions = useTransfer();
  const status = statusOf(line, decisions);
  const isOut = isPick(line) ? !isTicked(line, decisions.ticks) : line.type === "absent";
  const warns = isPick(line) && withoutQuestions(line.row.findings).some(({ severity }) => severity !== "note");
  const request = hasRequests && isTool(line) ? line.row.request : null;
  return (
    <>
      <div role="gridcell">
        {isPick(line) && (
          <Checkbox aria-label={line.name} tabIndex={-1} checked={!isOut} onChange={(on) => tick([line], on)} />
        )}
      </div>
      {request && (
        <>
          <div role="gridcell" className="truncate">
            <Method name={request[0]} />
          </div>
          <div role="gridcell" className="truncate" title={request[1]}>
            <code>{request[1]}</code>
          </div>
        </>
      )}
      <div role="gridcell" className={cx("truncate", isOut && "muted", !request && styles.first)} title={line.name}>
        {isNamedByUser(line) ? <code>{line.name}</code> : line.name}
      </div>
      {!request && (
        <div role="gridcell" className="truncate muted">
          {about(line)}
        </div>
      )}
      <div role="gridcell" className={styles.tokens}>
        <RowTokens count={tokens} />
      </div>
      <div role="gridcell" className={styles.status}>
        {warns && <TriangleAlert role="img" aria-hidden={false} aria-label={t("transfer-row-findings")} />}
        {status && <Badge tone={status.tone}>{status.text}</Badge>}
      </div>
    </>
  );
}

function about(line: Line): string | undefined {
  if (line.type === "skipped") return say(line.reason);
  if (line.type === "credentials") {
    return line.report.credentials.flatMap(({ name, fate }) => (fate === "ordinary" ? [] : [name])).join(", ");
  }
  if (line.type === "server") return line.row.address;
  if (!isTool(line)) return undefined;
  const { renamed_from, summary } = line.row;
  return renamed_from === null ? localText(summary) : t("transfer-renamed-from", { name: renamed_from });
}
