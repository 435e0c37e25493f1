import { History, SearchX, Trash2 } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { type RunId, type ToolId, useAction, useCommand } from "../../api";
import {
  Button,
  Checkbox,
  confirm,
  Empty,
  ErrorState,
  Hint,
  Loading,
  Row,
  SearchInput,
  Select,
  toast,
} from "../../components";
import { say, t } from "../../i18n";
import { usePlace, useToolset } from "../../state";
import { useHistoryId } from "../call";
import styles from "./history.module.css";
import { RunDetail } from "./RunDetail";
import { RunList } from "./RunList";
import { useRows } from "./rows";

/** What `openView("history", …)` takes: a run to open, or a tool whose calls to list. */
interface Opening {
  run?: RunId;
  tool?: ToolId;
}

type Scope = "tool" | "toolset" | "all";

export default function HistoryView(): ReactNode {
  const opening = (usePlace((place) => place.viewArgument) ?? {}) as Opening;
  const openTool = usePlace((place) => place.tool);
  const { id: toolsetId, toolset } = useToolset();
  const toolId = useHistoryId(toolsetId, opening.tool ?? openTool);
  const toolName = useCommand("tool", toolId === null ? null : { id: toolId }).data?.entry.tool.name;
  const toolLabel = toolName
    ? t("history-of-tool", { name: toolName })
    : openTool === "new" && t("history-of-new-tool");

  const [scope, setScope] = useState<Scope>(opening.tool ? "tool" : opening.run ? "all" : "toolset");
  const [search, setSearch] = useState("");
  const [failedOnly, setFailedOnly] = useState(false);
  const filter = useMemo(
    () => ({
      toolset: scope === "all" ? null : toolsetId,
      tool: scope === "tool" ? toolId : null,
      search,
      failed_only: failedOnly,
    }),
    [scope, toolsetId, toolId, search, failedOnly],
  );
  const { rows, error, reach } = useRows(filter);
  const searched = useCommand("search_reach", { search }, { pure: true, keepPrevious: true }).data;

  // Until the user picks a call under this filter, the newest is shown.
  const [picked, setPicked] = useState({ filter, id: opening.run });
  const chosen = (picked.filter === filter ? picked.id : undefined) ?? rows?.[0]?.id;
  const choose = (id: RunId): void => setPicked({ filter, id });

  const clearing = useAction("clear_history", {
    onSuccess: () => setPicked({ filter, id: undefined }),
    onError: toast.error,
  });
  const scopes = [
    ...(toolId !== null && toolLabel ? [{ value: "tool" as const, label: toolLabel }] : []),
    { value: "toolset" as const, label: t("history-of-toolset", { name: toolset.name }) },
    { value: "all" as const, label: t("history-of-all") },
  ];
  async function clear(): Promise<void> {
    const title = scope === "all" ? t("history-clear-all") : t("history-clear-toolset", { name: toolset.name });
    const agreed = await confirm({ title, body: t("history-clear-body"), action: t("ui-delete"), danger: true });
    if (agreed) await clearing.run({ toolset: filter.toolset });
  }

  const narrowed = search.trim() !== "" || failedOnly;
  // Offered only while the list shows all that it would delete.
  const canClear = !narrowed && scope !== "tool" && Boolean(rows?.length);
  const clearButton = (
    <Button icon={Trash2} className={canClear ? undefined : styles.absent} busy={clearing.pending} onClick={clear}>
      {t("history-clear")}
    </Button>
  );
  return (
    <>
      <Row gap={12}>
        <SearchInput className={styles.search} label={t("history-search")} value={search} onChange={setSearch} />
        <Select
          className={styles.scope}
          aria-label={t("history-scope")}
          value={scope}
          options={scopes}
          onChange={setScope}
        />
        <Checkbox
          className={styles.failed}
          label={t("history-failed-only")}
          checked={failedOnly}
          onChange={setFailedOnly}
        />
        {clearButton}
      </Row>
      <ErrorState error={error} />
      {!rows && !error && <Loading />}
      {rows?.length === 0 && (
        <Empty
          icon={narrowed ? SearchX : History}
          title={t(narrowed ? "history-no-match-title" : "history-empty-title")}
        >
          {searched && say(searched)} {t(narrowed ? "history-no-match" : "history-empty")}
        </Empty>
      )}
      {rows && rows.length > 0 && (
        <div className={styles.panes}>
          <RunList key={JSON.stringify(filter)} rows={rows} chosen={chosen} onChoose={choose} onReach={reach} />
          <section className={styles.detail} aria-label={t("history-detail")}>
            {chosen !== undefined && <RunDetail key={chosen} id={chosen} onSentAgain={choose} />}
          </section>
        </div>
      )}
      {searched && Boolean(rows?.length) && <Hint>{say(searched)}</Hint>}
    </>
  );
}
