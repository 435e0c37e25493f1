import { type ReactNode, useState } from "react";
import {
  type AuthCheck,
  type Destination,
  type IncomingMarks,
  type RunId,
  type ShownIncoming,
  useAction,
  useCommand,
} from "../../api";
import {
  Button,
  Callout,
  Card,
  Columns,
  ErrorState,
  Findings,
  HIDDEN_SECRET,
  LinkButton,
  Loaded,
  MaskedText,
  Progress,
  Row,
  Scroll,
  Stack,
  type Tone,
  toast,
} from "../../components";
import { formatDuration, formatTime, say, t } from "../../i18n";
import { openSetting, openView, useToolset } from "../../state";
import { destinationName, ShownRunContext } from "../call";
import SaveAsCase from "../cases/SaveAsCase";
import { howRead, ReplyCard } from "../reply/ReplyCard";
import { toolNames } from "./IncomingList";
import styles from "./incoming.module.css";
import { useLesson } from "./lesson";
import { Side } from "./Side";

interface Props {
  id: RunId;
  passTo: Destination | null;
  onSentAgain: (id: RunId) => void;
}

const AUTH_TONES: Record<AuthCheck, Tone> = {
  not_asked: "neutral",
  absent: "warning",
  no_secret: "warning",
  secret_unusable: "danger",
  wrong: "danger",
  previous: "warning",
  verified: "success",
};

function Heading({ id, passTo, onSentAgain, shown }: Props & { shown: ShownIncoming }): ReactNode {
  const { run, received, tool, row, duration_ms } = shown;
  const { id: toolset } = useToolset();
  const again = useAction("send_incoming_again", {
    onNotice: (notice) =>
      notice.type === "note" && notice.message.code.startsWith("incoming-") && toast(say(notice.message)),
    onSuccess: (sent) => {
      if (sent.id !== null && sent.received) onSentAgain(sent.id);
      else openView("history", { run: sent.id ?? undefined });
    },
  });
  const facts = [
    t(`incoming-arrival-${received.arrival}`, { time: formatTime(run.started_at) }),
    row.status !== null && destinationName(run.destination),
    row.status !== null && t("incoming-answered-in", { duration: formatDuration(duration_ms ?? 0) }),
  ];
  return (
    <>
      <Row spread wrap>
        <Row wrap align="baseline" className={styles.titles}>
          <h2 className="truncate">
            <MaskedText text={toolNames(row.tools) || `${row.method} ${row.path}`} />
          </h2>
          <span className="muted">{facts.filter(Boolean).join(" · ")}</span>
        </Row>
        <Row>
          {tool !== null && (
            <ShownRunContext value={{ run, toolset, tool, draft: null }}>
              <SaveAsCase as={Button} />
            </ShownRunContext>
          )}
          <Button
            title={t("incoming-again-hint")}
            busy={again.pending}
            onClick={() => (passTo ? again.run({ id, destination: passTo }) : toast(t("incoming-again-nowhere")))}
          >
            {t("history-send-again")}
          </Button>
        </Row>
      </Row>
      {again.pending && <Progress label={t("call-under-way")} onCancel={again.cancel} />}
      <ErrorState error={again.error} />
    </>
  );
}

function Sides({
  shown: { run, received, request },
  marks,
}: {
  shown: ShownIncoming;
  marks: IncomingMarks;
}): ReactNode {
  const outcome = run.exchanges[0]?.outcome;
  const reply = outcome?.type === "replied" ? outcome.reply : undefined;
  return (
    <Columns min={320}>
      <Side
        title={t(received.arrival === "sent_again" ? "incoming-we-sent" : "incoming-platform-sent")}
        first={
          <>
            <span className={styles.key}>{request.method}</span> <MaskedText text={request.path} />
          </>
        }
        headers={request.headers}
        isTelling={({ name }) => request.telling_headers.includes(name)}
        marked={marks.headers}
        body={request.body}
        laidOut={marks.request_body}
      />
      {reply ? (
        <Side
          title={t("incoming-handler-answered")}
          first={`${reply.status} ${reply.reason}`}
          headers={reply.headers}
          isTelling={({ name, value }) => name === "Location" || value.includes(HIDDEN_SECRET)}
          body={reply.body}
          held={run.held?.["reply/0"]}
          laidOut={marks.reply_body}
        />
      ) : (
        <Card title={t("incoming-handler")}>
          <p className="muted">
            {outcome?.type === "failed" ? say(outcome.failure.message) : t(`incoming-not-passed-${received.arrival}`)}
          </p>
        </Card>
      )}
    </Columns>
  );
}

function AuthLine({ received: { proof, proof_message, fit } }: Pick<ShownIncoming, "received">): ReactNode {
  if (fit === "not_call" && ["absent", "not_asked"].includes(proof)) return null;
  return (
    <Callout tone={AUTH_TONES[proof]}>
      {say(proof_message)}{" "}
      {proof === "no_secret" && (
        <LinkButton onClick={() => openSetting("secret")}>{t("incoming-set-secret")}</LinkButton>
      )}
    </Callout>
  );
}

function Verdicts({ shown: { run, received } }: { shown: ShownIncoming }): ReactNode {
  const { differences } = received;
  const outcome = run.exchanges[0]?.outcome;
  // The handler's side has said it.
  const failure = outcome?.type === "failed" ? outcome.failure.message.code : undefined;
  return (
    <>
      <Findings
        showTool={run.calls.length > 1}
        findings={run.findings.filter(({ message }) => message.code !== failure)}
      />
      {run.calls.map(
        ({ tool, result }, index) =>
          typeof result?.model_text === "string" && (
            <ReplyCard
              key={index}
              title={t(result.ok ? "incoming-model-reads" : "incoming-model-reads-error", { tool })}
              text={result.model_text}
              held={run.held?.[`result/${index}`]}
              read={howRead(run)}
            />
          ),
      )}
      {differences.length > 0 && (
        <Card title={t("incoming-differences")}>
          <Findings compact findings={differences} />
        </Card>
      )}
    </>
  );
}

function Detail(props: Props & { shown: ShownIncoming }): ReactNode {
  const { shown } = props;
  const { card, marks } = useLesson(shown);
  // Settled once, so that the card does not move away when it has been adopted.
  const [lessonLeads] = useState(shown.row.fit !== "matches" && shown.row.fit !== "bad_arguments");
  return (
    <Scroll>
      <Stack className={styles.parts}>
        <Heading {...props} />
        <AuthLine received={shown.received} />
        <Sides shown={shown} marks={marks} />
        {lessonLeads && card}
        <Verdicts shown={shown} />
        {!lessonLeads && card}
      </Stack>
    </Scroll>
  );
}

export function IncomingDetail(props: Props): ReactNode {
  // In a burst the last request stays until the next has been read, so the pane does not flash.
  const query = useCommand("incoming_request", { id: props.id }, { keepPrevious: true });
  return (
    <Loaded query={query}>{(shown) => <Detail key={shown.row.id} {...props} id={shown.row.id} shown={shown} />}</Loaded>
  );
}
