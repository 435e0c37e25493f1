import { ChevronDown, Wrench } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ChosenCall, Destination, RunId, SentCall, Tried, TryStep } from "../../api";
import {
  Badge,
  Button,
  Card,
  Dialog,
  ErrorState,
  Findings,
  IconButton,
  LinkButton,
  Loaded,
  Menu,
  Progress,
  Row,
} from "../../components";
import { say, t } from "../../i18n";
import { useToolset } from "../../state";
import { destinationKey, destinationName, RunBadge, RunView, useDestination, useStoredRun } from "../call";
import { environmentOptions } from "../call/destination";
import { worker } from "../checkup/work";
import { hasProgram } from "../programs/hasProgram";
import { ReplyCard } from "../reply/ReplyCard";
import { Arguments, FaultNotice, PlainText } from "./cards";
import styles from "./pane.module.css";
import { useMend } from "./state";
import shared from "./trials.module.css";

/** By the id of the choice. */
export const presses = worker("send_choice");

/** The one press that calls a tool, and then gives the model the result. */
function Press({ tried: { id, steps }, step }: { tried: Tried; step: TryStep }): ReactNode {
  const open = useToolset();
  const [destination, choose, loaded] = useDestination();
  const { cancel, note, error } = presses.useWork(String(id));
  if (cancel) return <Progress label={note ? say(note) : t("try-ui-sending")} onCancel={cancel} />;

  const name = destinationName(destination);
  const isSent = step.sent.length === step.choice.calls.length;
  // The engine sends no call that has a problem: the model is told of it instead.
  const left = step.choice.calls.slice(step.sent.length);
  const count = left.filter(({ problems }) => problems.length === 0).length;
  const sendLabel = name
    ? t("try-ui-send-to", { name })
    : t(count < left.length ? "try-ui-send-valid" : "try-ui-send", { count });
  const label = count > 0 ? sendLabel : t(isSent ? "try-ui-ask-again" : "try-ui-tell");
  const { offered } = environmentOptions(open.toolset, destination);
  const own: [Destination, string] = [
    { type: "own" },
    t(open.profile.fields.includes("url") ? "call-own-url" : "call-base-url"),
  ];
  return (
    <>
      <Row wrap>
        <div className={shared.split}>
          <Button
            disabled={!loaded}
            onClick={() => presses.start(String(id), { id, step: steps.indexOf(step), destination })}
          >
            <span className="truncate">{label}</span>
          </Button>
          {count > 0 && offered.length > 0 && !hasProgram(open) && (
            <Menu
              trigger={<IconButton variant="default" icon={ChevronDown} label={t("call-environment")} />}
              items={[own, ...offered].map(([each, text]) => ({
                label: text,
                checked: destinationKey(each) === destinationKey(destination),
                onSelect: () => choose(each),
              }))}
            />
          )}
        </div>
        {step.sent.length === 0 && <span className="muted small">{t("try-ui-nothing-sent")}</span>}
      </Row>
      <ErrorState error={error} />
    </>
  );
}

function CallDialog({ id, title, onClose }: { id: RunId; title: string; onClose: () => void }): ReactNode {
  return (
    <Dialog title={title} size="wide" onClose={onClose}>
      <Loaded query={useStoredRun(id)}>{({ run }) => <RunView run={run} />}</Loaded>
    </Dialog>
  );
}

function Sent({ sent: { run, state }, name }: { sent: SentCall; name: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <Row wrap data-sent={state}>
      <RunBadge state={state} />
      {run !== null && (
        <LinkButton size="small" onClick={() => setOpen(true)}>
          {t("cases-show-call")}
        </LinkButton>
      )}
      {isOpen && run !== null && <CallDialog id={run} title={name} onClose={() => setOpen(false)} />}
    </Row>
  );
}

function CallCard({ call, children }: { call: ChosenCall; children: ReactNode }): ReactNode {
  const mend = useMend();
  const { tool, name, problems } = call;
  const id = tool?.id;
  const check = !tool ? "unknown" : problems.length > 0 ? "invalid" : "valid";
  return (
    <Card data-chosen={name}>
      <Row wrap style={{ rowGap: 2 }}>
        <span className={`${styles.tool} ${styles.name}`}>
          <Wrench aria-hidden />
          {id ? (
            <LinkButton title={t("trials-ui-edit-tool-named", { name })} onClick={() => mend({ tool: id })}>
              <code>{name}</code>
            </LinkButton>
          ) : (
            <code>{name}</code>
          )}
        </span>
        <Badge tone={check === "valid" ? "success" : "danger"}>{t(`try-ui-call-${check}`)}</Badge>
      </Row>
      <Arguments text={call.arguments} />
      <Findings compact findings={problems} />
      {children}
    </Card>
  );
}

/** One reply of the model: its text, the calls that it chose, and what came of them. */
export function Step({ tried, step }: { tried: Tried; step: TryStep }): ReactNode {
  const { choice, sent, failure } = step;
  const { calls, text } = choice;
  const isFirst = step === tried.steps[0];
  const press = step === tried.steps.at(-1) && calls.length > 0 && <Press tried={tried} step={step} />;
  const isInCard = calls.length === 1 && sent.length === 0;
  const noTool = isFirst && calls.length === 0 && <Badge>{t("trials-ui-no-tool")}</Badge>;
  return (
    <>
      {(text || calls.length === 0) && (
        <Card title={t(calls.length > 0 ? "try-ui-says" : "try-ui-answer")} actions={noTool} data-answer>
          {text ? <PlainText text={text} /> : <span className="muted">{t("try-ui-no-text")}</span>}
        </Card>
      )}
      {calls.flatMap((call, index) => {
        const made = sent[index];
        return [
          <CallCard key={index} call={call}>
            {made ? <Sent sent={made} name={call.name} /> : isInCard && press}
          </CallCard>,
          made?.model_text && (
            <ReplyCard read="whole" key={`${index} result`} title={t("call-model-reads")} text={made.model_text} />
          ),
        ];
      })}
      {failure && <FaultNotice fault={failure} />}
      {!isInCard && press}
    </>
  );
}
