import type { ReactNode } from "react";
import { type FieldChange, type SyncedTool, type SyncStatus, type ToolId, useCommand } from "../../api";
import {
  Badge,
  Button,
  Card,
  DiffView,
  FieldChanges,
  Findings,
  Hint,
  isQuestion,
  LinkButton,
  MaskedText,
  Row,
  type Tone,
  toast,
  withoutQuestions,
} from "../../components";
import { t } from "../../i18n";
import { openTool, openView, useToolset } from "../../state";
import { deleteTools } from "../../tool/actions";
import { choose, decide, isPending, useSyncing } from "./syncing";

export const TONES: Record<SyncStatus, Tone> = {
  added: "success",
  changed: "accent",
  removed: "danger",
  skipped: "warning",
  unlisted: "warning",
  left_out: "neutral",
  unchanged: "neutral",
};

interface Props {
  tool: SyncedTool;
  /** The report is of a sync that was saved, and not of a preview. */
  applied: boolean;
}

/** A question that a saved sync has settled can no longer be answered, so it is shown as what became of it. */
function settled(change: FieldChange): FieldChange {
  if (!isQuestion(change) || isPending(change)) return change;
  return { ...change, kind: change.side === "mine" ? "kept" : "changed" };
}

/** One tool in a sync's report. */
export function ToolCard({ tool, applied }: Props): ReactNode {
  const toolset = useToolset().id;
  const { choices = {}, running } = useSyncing(toolset);
  const { name, status, fields, diff } = tool;
  const isLeftOut = status === "left_out";
  const asks = fields.some(isPending);
  const title = (
    <Row>
      {asks ? (
        <Badge tone="danger">{t("sync-status-question")}</Badge>
      ) : (
        <Badge tone={TONES[status]}>{t(`sync-status-${status}`)}</Badge>
      )}
      <code className="truncate" style={{ color: "var(--text)" }}>
        <MaskedText text={name} />
      </code>
    </Row>
  );
  const deciding = { busy: running?.tool === name, onClick: () => void decide(toolset, tool) };
  const actions = isLeftOut ? (
    applied && <LinkButton {...deciding}>{t("sync-take")}</LinkButton>
  ) : (
    <Links tool={tool} />
  );
  return (
    <Card data-synced={name} title={title} actions={actions}>
      {isLeftOut ? (
        <Hint>{t("sync-about-left-out")}</Hint>
      ) : (
        <Findings findings={withoutQuestions(tool.findings)} compact />
      )}
      {diff.length > 0 && fields.every(({ kind }) => kind === "kept") && (
        <DiffView lines={diff} label={t("sync-changes-of", { name })} maxHeight={230} />
      )}
      <FieldChanges
        changes={applied ? fields.map(settled) : fields}
        choices={choices}
        onChoose={(key, side) => choose(toolset, key, side)}
      />
      {asks && (
        <Row wrap gap={12}>
          {applied && <Button {...deciding}>{t("sync-answer")}</Button>}
          <Hint>{t(applied ? "sync-answer-hint" : "sync-answer-preview")}</Hint>
        </Row>
      )}
    </Card>
  );
}

function Links({ tool: { id, status } }: { tool: SyncedTool }): ReactNode {
  if (id === null) return status === "removed" && <InDeleted />;
  return status === "removed" || status === "unlisted" ? <LeftOver id={id} /> : <Open id={id} />;
}

function Open({ id }: { id: ToolId }): ReactNode {
  return <LinkButton onClick={() => openTool(id, "definition")}>{t("sync-open")}</LinkButton>;
}

function InDeleted(): ReactNode {
  return <LinkButton onClick={() => openView("deleted")}>{t("sync-in-deleted")}</LinkButton>;
}

/** The report stays after the tool is deleted, so this asks the vault whether it is still there. */
function LeftOver({ id }: { id: ToolId }): ReactNode {
  if (useCommand("tool", { id }).error) return <InDeleted />;
  return (
    <Row gap={16}>
      <Open id={id} />
      <LinkButton onClick={() => deleteTools([id]).catch(toast.error)}>{t("sync-delete")}</LinkButton>
    </Row>
  );
}
