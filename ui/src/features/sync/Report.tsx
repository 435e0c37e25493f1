import { type ReactNode, useState } from "react";
import { type Finding, type SyncedTool, type SyncReport, type SyncStatus, type ToolId, useCommand } from "../../api";
import {
  Badge,
  Callout,
  Card,
  DiffView,
  Findings,
  LinkButton,
  MaskedText,
  Row,
  Section,
  type Tone,
  toast,
} from "../../components";
import { t } from "../../i18n";
import { openTool } from "../../state";
import { deleteTools } from "../../tool/actions";
import { ExchangeBadge, ExchangeView } from "../call";

const TONES: Record<SyncStatus, Tone> = {
  added: "success",
  changed: "accent",
  removed: "danger",
  skipped: "warning",
  unlisted: "warning",
  unchanged: "neutral",
};
const TOOLS_AT_ONCE = 40;

const isError = ({ severity }: Finding): boolean => severity === "error";

export function Details({ report: { exchange, listed, tools } }: { report: SyncReport }): ReactNode {
  if (listed !== null) {
    return <Tools tools={tools.filter((tool) => tool.status !== "unchanged" || tool.findings.length > 0)} />;
  }
  return (
    exchange && (
      <Section title={t("sync-exchange")} actions={<ExchangeBadge reason exchange={exchange} />}>
        <ExchangeView exchange={exchange} />
      </Section>
    )
  );
}

export function Summary({ report }: { report: SyncReport }): ReactNode {
  const { ok, applied, failure, listed, tools, findings, url, server } = report;
  const counts = (Object.keys(TONES) as SyncStatus[])
    .map((status) => ({ status, count: tools.filter((tool) => tool.status === status).length }))
    .filter(({ count }) => count > 0);
  const breaches = tools.filter((tool) => tool.findings.some(isError)).length;
  let title = t(applied ? "sync-applied" : "sync-previewed", { count: listed ?? 0 });
  if (listed === null) title = t(failure ? "sync-failed" : ok ? "sync-probe-ok" : "sync-probe-not-ok");
  return (
    <Card role="status" data-sync-summary>
      <Row spread wrap>
        <h2>{title}</h2>
        <Row wrap gap={6}>
          {counts.map(({ status, count }) => (
            <Badge key={status} tone={TONES[status]}>
              {t(`sync-count-${status}`, { count })}
            </Badge>
          ))}
        </Row>
      </Row>
      <div className="muted small truncate">
        <MaskedText text={[url, server].filter(Boolean).join(" · ")} />
      </div>
      {breaches > 0 && <Callout tone="danger">{t("sync-breached", { count: breaches })}</Callout>}
      <Findings findings={findings.filter(isError)} />
      <Findings findings={findings.filter((finding) => !isError(finding))} compact />
    </Card>
  );
}

function Tools({ tools }: { tools: readonly SyncedTool[] }): ReactNode {
  const [shown, setShown] = useState(TOOLS_AT_ONCE);
  if (tools.length === 0) return <Callout tone="success">{t("sync-no-differences")}</Callout>;
  return (
    <Section title={t("sync-differences")}>
      {tools.slice(0, shown).map((tool, index) => (
        <Card key={index} data-synced={tool.name} title={<Name tool={tool} />} actions={<Actions tool={tool} />}>
          <Findings findings={tool.findings} compact />
          {tool.diff.length > 0 && (
            <DiffView lines={tool.diff} label={t("sync-changes-of", { name: tool.name })} maxHeight={230} />
          )}
        </Card>
      ))}
      {tools.length > shown && (
        <Row>
          <LinkButton onClick={() => setShown(shown + TOOLS_AT_ONCE * 4)}>
            {t("ui-show-more", { count: tools.length - shown })}
          </LinkButton>
        </Row>
      )}
    </Section>
  );
}

function Name({ tool: { name, status } }: { tool: SyncedTool }): ReactNode {
  return (
    <Row>
      <Badge tone={TONES[status]}>{t(`sync-status-${status}`)}</Badge>
      <code className="truncate" style={{ color: "var(--text)" }}>
        <MaskedText text={name} />
      </code>
    </Row>
  );
}

function Actions({ tool: { id, status } }: { tool: SyncedTool }): ReactNode {
  const isGone = status === "removed" || status === "unlisted";
  if (id === null) return null;
  return isGone ? <LeftOver id={id} /> : <Open id={id} />;
}

function Open({ id }: { id: ToolId }): ReactNode {
  return <LinkButton onClick={() => openTool(id, "definition")}>{t("sync-open")}</LinkButton>;
}

/** The report stays after the tool is deleted, so this asks the vault whether it is still there. */
function LeftOver({ id }: { id: ToolId }): ReactNode {
  if (useCommand("tool", { id }).error) return <span className="muted">{t("sync-deleted")}</span>;
  return (
    <Row gap={16}>
      <Open id={id} />
      <LinkButton onClick={() => deleteTools([id]).catch(toast.error)}>{t("sync-delete")}</LinkButton>
    </Row>
  );
}
