import { type ReactNode, useState } from "react";
import type { Finding, SyncedTool, SyncReport, SyncStatus } from "../../api";
import { Badge, Callout, Card, Findings, isQuestion, LinkButton, MaskedText, Row, Section } from "../../components";
import { t } from "../../i18n";
import { useToolset } from "../../state";
import { ExchangeBadge } from "../call";
import { ExchangeView } from "../call/ExchangeView";
import { needsSignIn, Remedy, TokenSteps, tokenProblem } from "../oauth/TokenSteps";
import { isPending, startSync, useSyncing } from "./syncing";
import { TONES, ToolCard } from "./ToolCard";

const TOOLS_AT_ONCE = 40;

const isError = ({ severity }: Finding): boolean => severity === "error";

/** How the sync's OAuth went, and the way on from there. */
export function Authorisation({ report }: { report: SyncReport }): ReactNode {
  const { id } = useToolset();
  const { destination, mode } = useSyncing(id);
  const problem = tokenProblem(report);
  return (
    <>
      {problem && destination && needsSignIn(problem) && (
        <Remedy
          problem={problem}
          of={{ toolset: id, tool: null, destination }}
          onSignedIn={() => startSync(id, destination, mode ?? "preview")}
        />
      )}
      <TokenSteps steps={report.token_steps} />
    </>
  );
}

export function Details({ report: { exchange, listed, tools, applied } }: { report: SyncReport }): ReactNode {
  if (listed !== null) {
    const differs = ({ status, findings, fields }: SyncedTool): boolean =>
      status !== "unchanged" || findings.length > 0 || fields.some(isQuestion);
    return <Tools tools={tools.filter(differs)} applied={applied} />;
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
  const asking = tools.filter((tool) => tool.fields.some(isPending)).length;
  let title = t(applied ? "sync-applied" : "sync-previewed", { count: listed ?? 0 });
  if (listed === null) title = t(failure ? "sync-failed" : ok ? "sync-probe-ok" : "sync-probe-not-ok");
  return (
    <Card role="status" data-sync-summary>
      <Row spread wrap>
        <h2>{title}</h2>
        <Row wrap gap={6}>
          {asking > 0 && <Badge tone="danger">{t("sync-count-question", { count: asking })}</Badge>}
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

function Tools({ tools, applied }: { tools: readonly SyncedTool[]; applied: boolean }): ReactNode {
  const [shown, setShown] = useState(TOOLS_AT_ONCE);
  if (tools.length === 0) return <Callout tone="success">{t("sync-no-differences")}</Callout>;
  return (
    <Section title={t("sync-differences")}>
      {tools.slice(0, shown).map((tool, index) => (
        <ToolCard key={index} tool={tool} applied={applied} />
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
