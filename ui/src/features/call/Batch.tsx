import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { type ToolRow, useCommand } from "../../api";
import { Card, IconButton, LinkButton, Row, Select } from "../../components";
import { t } from "../../i18n";
import { useDraft } from "../../state";
import styles from "./call.module.css";
import type { BatchCall } from "./remembered";
import { ToolArguments } from "./ToolArguments";

/** The vault's tested scale. A connector's catalogue is far smaller. */
const MOST_TOOLS = 10_000;

interface CallProps {
  number: number;
  call: BatchCall;
  tools: readonly ToolRow[];
  onChange: (call: BatchCall | null) => void;
}

function LaterCall({ number, call, tools, onChange }: CallProps): ReactNode {
  const draft = useDraft();
  const stored = useCommand("tool", { id: call.tool });
  const isGone = Boolean(stored.error);
  const deleted = useCommand("deleted_tools", isGone ? { toolset: draft.toolset } : null).data;
  const name = deleted?.find(({ id }) => id === call.tool)?.name;
  const gone = {
    value: String(call.tool),
    label: name ? t("call-batch-in-deleted", { name }) : t("call-batch-deleted"),
  };
  const tool = call.tool === draft.id ? draft.tool : stored.data?.entry.tool;
  const options = tools.map(({ id, name }) => ({ value: String(id), label: name }));
  return (
    <Card data-batch-call={number}>
      <Row>
        <strong className={styles.batchNumber}>{t("call-batch-number", { number })}</strong>
        <Select
          aria-label={t("call-batch-tool", { number })}
          className={styles.batchTool}
          value={String(call.tool)}
          aria-invalid={isGone}
          options={isGone ? [gone, ...options] : options}
          onChange={(id) => onChange({ tool: Number(id), arguments: "{}" })}
        />
        <IconButton icon={X} label={t("call-batch-remove", { number })} onClick={() => onChange(null)} />
      </Row>
      {tool && !isGone && (
        <ToolArguments
          key={call.tool}
          tool={tool}
          savedSchema={(stored.data?.entry.tool ?? tool).input_schema}
          value={call}
          onChange={(typed) => onChange({ ...call, ...typed })}
        />
      )}
    </Card>
  );
}

/** The calls that travel with the open tool's in one request. */
export function Batch({ calls, onChange }: { calls: BatchCall[]; onChange: (calls: BatchCall[]) => void }): ReactNode {
  const { toolset, id } = useDraft();
  const limit = calls.length > 0 ? MOST_TOOLS : 1;
  const tools = useCommand("tools", { toolset, search: "", offset: 0, limit }, { keepPrevious: true }).data?.rows ?? [];
  const next = id ?? tools[0]?.id;
  return (
    <>
      {calls.map((call, index) => (
        <LaterCall
          key={index}
          number={index + 2}
          call={call}
          tools={tools}
          onChange={(changed) => onChange(calls.flatMap((other, at) => (at === index ? (changed ?? []) : other)))}
        />
      ))}
      {next !== undefined && (
        <Row>
          <LinkButton icon={Plus} onClick={() => onChange([...calls, { tool: next, arguments: "{}" }])}>
            {t("call-batch-add")}
          </LinkButton>
        </Row>
      )}
    </>
  );
}
