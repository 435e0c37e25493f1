import { Fragment, type ReactNode, useContext, useState } from "react";
import type { Exchange, Finding, Run, TokenOwner, TokenStep } from "../../api";
import { Badge, Button, Callout, Card, ErrorState, LinkButton, MaskedText, Row, Stack } from "../../components";
import { formatDuration, t } from "../../i18n";
import { openSetting } from "../../state";
import { EXCHANGE_PANES, shownText } from "../call/ExchangeView";
import { ShownRunContext } from "../call/shownRun";
import { ExchangeBadge, totalMs } from "../call/status";
import styles from "./oauth.module.css";
import { useSignIn } from "./signIn";

const { request: RequestPane, response: ResponsePane } = EXCHANGE_PANES;
const SIGN_IN_HELPS = ["oauth-sign-in-needed", "oauth-sign-in-ended", "oauth-sign-in-for-scopes"];

/** The page that the browser was given, parameter by parameter. */
function Visit({ url }: { url: string }): ReactNode {
  const [page = "", query] = url.split(/\?(.*)/);
  return (
    <dl className={styles.visit}>
      {[["URL", page], ...new URLSearchParams(query)].map(([name, value = ""], index) => (
        <Fragment key={index}>
          <dt>{name}</dt>
          <dd>
            <MaskedText text={value} />
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

function Step({ step: { purpose, exchange } }: { step: TokenStep }): ReactNode {
  const [open, setOpen] = useState(false);
  const isVisit = purpose === "authorization";
  return (
    <details className={styles.step} data-token-step={purpose} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span>{t(`oauth-step-${purpose}`)}</span>
        <span className="muted small truncate">
          <MaskedText text={shownText(exchange.request.url)} />
        </span>
        {isVisit ? <Badge>{t("oauth-in-browser")}</Badge> : <ExchangeBadge exchange={exchange} />}
        <span className="muted small">{!isVisit && formatDuration(totalMs(exchange.timings))}</span>
      </summary>
      {open && isVisit && <Visit url={shownText(exchange.request.url)} />}
      {open && !isVisit && (
        <Stack>
          <RequestPane exchange={exchange} />
          <ResponsePane exchange={exchange} />
        </Stack>
      )}
    </details>
  );
}

/** What it took to get a token. */
export function TokenSteps({ steps, title }: { steps?: readonly TokenStep[]; title?: string }): ReactNode {
  if (!steps?.length) return null;
  return (
    <Card title={title ?? t("oauth-steps")}>
      {steps.map((step, index) => (
        <Step key={index} step={step} />
      ))}
    </Card>
  );
}

export function tokenProblem({ findings }: { findings: readonly Finding[] }): Finding | undefined {
  return findings.findLast(({ severity, message }) => severity === "error" && message.code.startsWith("oauth-"));
}

export function needsSignIn({ message }: Finding): boolean {
  return SIGN_IN_HELPS.includes(message.code);
}

export function hasToken({ request: { url, headers } }: Exchange): boolean {
  const pieces = [url, ...headers.map(({ value }) => value)].flat();
  return pieces.some((piece) => piece.type === "secret" && piece.kind.type === "access_token");
}

interface RemedyProps {
  problem: Finding;
  of: TokenOwner;
  /** Without it, the user is told to send the call again. */
  onSignedIn?: () => void;
}

/** The way on from work that got no token. */
export function Remedy({ problem, of, onSignedIn }: RemedyProps): ReactNode {
  const { message, field } = problem;
  const signIn = useSignIn();
  if (signIn.isDone) return !onSignedIn && <Callout tone="success">{t("oauth-send-again")}</Callout>;
  async function start(): Promise<void> {
    if (await signIn.start(of, message.args.scopes?.split(" "))) onSignedIn?.();
  }
  return (
    <>
      <Row wrap>
        {needsSignIn(problem) ? (
          <Button size="small" busy={signIn.pending} onClick={start}>
            {t("oauth-sign-in")}
          </Button>
        ) : (
          field === "auth" && <LinkButton onClick={() => openSetting("auth")}>{t("ui-open-setting")}</LinkButton>
        )}
      </Row>
      <ErrorState error={signIn.error} />
      <TokenSteps steps={signIn.steps} title={t("oauth-sign-in-steps")} />
    </>
  );
}

export function TokenRemedy({ run }: { run: Run }): ReactNode {
  const shown = useContext(ShownRunContext);
  const problem = tokenProblem(run);
  if (!problem || !shown?.draft) return null;
  const of = { toolset: shown.toolset, tool: shown.tool, destination: run.destination };
  return <Remedy key={run.started_at} problem={problem} of={of} />;
}
