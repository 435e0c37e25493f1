import { type ReactNode, useState } from "react";
import type { Exchange, Finding, Run, RunState, Severity } from "../../api";
import { Badge, Callout, Card, Findings, LinkButton, MaskedText, Row, Select, Stack, Tabs } from "../../components";
import { formatBytes, formatDuration, say, t } from "../../i18n";
import { hasToken, TokenRemedy, TokenSteps, tokenProblem } from "../oauth/TokenSteps";
import { askToChoose, useIsChoosing, useWhenAskedToChoose } from "../reply";
import { TextCard } from "../reply/TextCard";
import { ServerLog } from "../session/ServerLog";
import { Attempts, Phases } from "./Attempts";
import { CallResult } from "./CallResult";
import styles from "./call.module.css";
import { DeliveryControls, NextAttempt } from "./delivery";
import { EXCHANGE_PANES, type ExchangeTab, exchangeTabs, shownText } from "./ExchangeView";
import { RunParts, RunValueActions, useCanChooseFields } from "./shownRun";
import { ExchangeBadge, isSuccess, outcomeLabel, RunBadge, requestName, secretName, totalMs } from "./status";
import { isUnfinished } from "./storedRun";
import { replyWithFields } from "./texts";

export type RunTab = "result" | ExchangeTab;

const TURNED_AWAY: RunState[] = ["invalid", "refused", "declined"];

interface Props {
  run: Run;
  actions?: ReactNode;
  /** Its tool, arguments, environment or secret has changed since. */
  outdated?: boolean;
  /** Side padding, in pixels. */
  inset?: number;
  /** Takes the rest of a flex column, and scrolls under its tabs. */
  fill?: boolean;
  /** Adds the arguments, which no form beside it shows, and what features add to History. */
  inHistory?: boolean;
  /** With these, the next run opens on the tab that the user was reading. */
  firstTab?: RunTab;
  onTab?: (tab: RunTab) => void;
}

function Summary({ run, actions, outdated }: Props): ReactNode {
  const last = run.exchanges.at(-1);
  const replied = last?.outcome.type === "replied" ? last.outcome.reply : null;
  const ended = last && (replied || last.outcome.type === "failed");
  const statusSaysIt = ended && run.state === (isSuccess(last) ? "succeeded" : "failed");
  const facts = [
    ended && formatDuration(totalMs(last.timings)),
    replied && formatBytes(replied.size),
    last &&
      run.attempts_allowed > 1 &&
      t("call-attempt-of", { number: run.exchanges.length, total: run.attempts_allowed }),
  ];
  return (
    <Row spread wrap>
      <Row wrap role="status" data-state={run.state}>
        {outdated ? (
          <span title={t("call-outdated-about")}>
            <Badge>{[t("call-outdated"), ended && outcomeLabel(last)].filter(Boolean).join(" · ")}</Badge>
          </span>
        ) : (
          <>
            {!statusSaysIt && <RunBadge state={run.state} />}
            {ended && <ExchangeBadge reason exchange={last} />}
          </>
        )}
        <span className="muted">{facts.filter(Boolean).join(" · ")}</span>
      </Row>
      <Row wrap gap={16}>
        {actions}
        <RunParts run={run} kind="runActions" />
      </Row>
    </Row>
  );
}

function Route({ run, exchange }: { run: Run; exchange: Exchange }): ReactNode {
  const url = shownText(exchange.request.url);
  const verb = exchange.signature ? "call-signed-with" : hasToken(exchange) ? "oauth-sent-with" : "call-sent-with";
  const facts = [
    run.secret && t(verb, { secret: secretName(run.secret, run.destination) }),
    run.instance && t("call-as-instance", { id: run.instance }),
  ];
  return (
    <div className="muted small">
      <div className="truncate" title={url}>
        {exchange.request.method} <MaskedText text={url} />
      </div>
      {facts.filter(Boolean).join(" · ")}
    </div>
  );
}

interface ResultProps extends Props {
  chosen: Exchange | undefined;
  onChoose: (index: number) => void;
}

function isAboutModelText({ message, field }: Finding): boolean {
  return message.code === "reply-large" || field === "reply.keep";
}

function ResultPane({ run, inHistory, outdated, chosen, onChoose }: ResultProps): ReactNode {
  const batch = run.calls.length > 1;
  const several = run.exchanges.length > 1;
  const hasTimings = chosen?.outcome.type !== "not_sent" && (run.state !== "unknown" || several);
  // Said before the result, which would otherwise be read and copied as if it were whole.
  const cut = run.findings.find(({ message }) => message.code === "history-cut");
  const reply = useCanChooseFields(run) ? replyWithFields(run) : undefined;
  const isChoosing = useIsChoosing();
  // Where the card follows the draft, these would be about another text.
  const aboutText = reply && (isChoosing || outdated) ? [] : run.findings.filter(isAboutModelText);
  const choose = (): ReactNode =>
    reply && (
      <Row>
        <LinkButton onClick={askToChoose}>{t("reply-choose-fields")}</LinkButton>
      </Row>
    );
  const turnedAway = tokenProblem(run) ? "oauth-no-token-title" : `call-turned-away-${run.state}`;
  const findings = (severity: Severity): ReactNode => (
    <Findings
      findings={run.findings.filter(
        (finding) => finding.severity === severity && finding !== cut && !isAboutModelText(finding),
      )}
      compact={severity === "note"}
      showTool={batch}
    />
  );
  return (
    <>
      {isUnfinished(run) && (
        <Callout
          tone="accent"
          title={<NextAttempt run={run} />}
          actions={run.id !== null && <DeliveryControls id={run.id} run={run} />}
        >
          {run.id === null && t("call-not-durable")}
        </Callout>
      )}
      {run.state === "unknown" && (
        <Callout tone="warning" title={t("call-unknown-title")}>
          {t("call-unknown")}
        </Callout>
      )}
      {TURNED_AWAY.includes(run.state) && <Callout tone="warning" title={t(turnedAway)} />}
      {run.state !== "declined" && findings("error")}
      <TokenRemedy run={run} />
      {cut && <Callout tone="warning">{say(cut.message)}</Callout>}
      <Findings findings={aboutText} showTool={batch} action={choose} />
      <RunParts run={run} kind="runSections" />
      {run.calls.map((call, index) => (
        <Stack key={index} className={styles.call}>
          <CallResult run={run} call={call} reply={reply} outdated={outdated} />
          {inHistory && <TextCard title={t("call-arguments")} text={call.arguments} />}
        </Stack>
      ))}
      {findings("warning")}
      <ServerLog lines={run.server_log} />
      <TokenSteps steps={run.token_steps} />
      {chosen && hasTimings && (
        <Card title={t(run.attempts_allowed > 1 ? "call-attempts" : several ? "call-requests" : "call-timings")}>
          <Attempts
            exchanges={run.exchanges}
            steps={run.attempts_allowed <= 1}
            chosen={chosen}
            onChoose={several ? onChoose : undefined}
          />
          <Phases exchange={chosen} />
        </Card>
      )}
      {findings("note")}
      {inHistory && <RunParts run={run} kind="historySections" />}
    </>
  );
}

/** One press of Send: its status, its result, and each request as it went over the wire. */
export default function RunView(props: Props): ReactNode {
  const { run, inset, fill, firstTab = "result", onTab } = props;
  const [picked, setTab] = useState<RunTab>(run.state === "not_sent" ? "request" : firstTab);
  const [index, setIndex] = useState<number>();
  const position = index ?? run.exchanges.length - 1;
  const exchange = run.exchanges[position];
  const offered: RunTab[] = ["result", ...(exchange ? exchangeTabs(exchange) : [])];
  const tab = offered.includes(picked) ? picked : "result";
  const tabs = offered.map((id) => ({
    id,
    label: t(`call-tab-${id}`),
  }));
  const Pane = tab !== "result" && EXCHANGE_PANES[tab];

  function open(next: RunTab): void {
    setTab(next);
    onTab?.(next);
  }

  useWhenAskedToChoose(() => open("result"));

  const choices = run.exchanges.map((each, at) => {
    const number = at + 1;
    const name = run.attempts_allowed > 1 ? t("call-attempt-number", { number }) : `${number}. ${requestName(each)}`;
    return { value: String(at), label: `${name} · ${outcomeLabel(each)}` };
  });
  return (
    <div className={fill ? styles.fill : undefined} data-run data-outdated={props.outdated || undefined}>
      <Stack gap={4} style={{ paddingInline: inset }}>
        <Summary {...props} />
        {exchange && <Route run={run} exchange={exchange} />}
      </Stack>
      <Tabs<RunTab> label={t("call-tabs")} tabs={tabs} value={tab} onChange={open} inset={inset} fill={fill}>
        <Stack className={styles.pane}>
          {Pane && choices.length > 1 && (
            <Select
              aria-label={t("call-which-request")}
              value={String(position)}
              options={choices}
              onChange={(value) => setIndex(Number(value))}
            />
          )}
          <RunValueActions run={run}>
            {Pane && exchange ? (
              <Pane
                key={position}
                exchange={exchange}
                held={run.held?.[`reply/${position}`]}
                secretName={run.secret && secretName(run.secret, run.destination)}
              />
            ) : (
              <ResultPane {...props} chosen={exchange} onChoose={setIndex} />
            )}
          </RunValueActions>
        </Stack>
      </Tabs>
    </div>
  );
}
