import { Send } from "lucide-react";
import { type ReactNode, useDeferredValue, useState, useSyncExternalStore } from "react";
import { type Run, useCommand, useDebounced } from "../../api";
import { Button, Callout, Empty, ErrorState, Findings, LinkButton, Progress, Row, Stack } from "../../components";
import { say, t } from "../../i18n";
import { openView, useDraft } from "../../state";
import { same } from "../../state/draft";
import { percentDone, ServerLog } from "../session/ServerLog";
import styles from "./call.module.css";
import { useDestination } from "./destination";
import { useHistoryId } from "./historyId";
import { RunView } from "./later";
import type { RunTab } from "./RunView";
import type { Sending } from "./sending";
import { ShownRunContext } from "./shownRun";
import { secretName } from "./status";
import { isUnfinished, useStoredRun } from "./storedRun";

const INSET = 20;
const tallWindow = matchMedia("(min-height: 760px)");

function followHeight(onChange: () => void): () => void {
  tallWindow.addEventListener("change", onChange);
  return () => tallWindow.removeEventListener("change", onChange);
}

interface Props {
  sending: Sending | undefined;
  /** The call would now be another than the one that was sent. */
  outdated: boolean;
  onPreview: () => void;
  onSendAnyway: () => void;
}

function EarlierCalls(): ReactNode {
  const { toolset, id } = useDraft();
  const tool = useHistoryId(toolset, id ?? "new");
  return tool !== null && <LinkButton onClick={() => openView("history", { tool })}>{t("call-earlier")}</LinkButton>;
}

/** Before the first call: where it would go, and with which secret. */
function Idle({ onPreview }: Props): ReactNode {
  const { toolset, id, tool, secrets: typed } = useDraft();
  const [destination] = useDestination();
  const draft = useDebounced(tool);
  // What was typed stays out of the query's key.
  const secrets = typed.map((edit) => ({ ...edit, value: edit.value && "typed" }));
  const form = { toolset, id, draft, secrets };
  const route = useCommand("route", { form, destination }, { keepPrevious: true }).data;
  const states = useCommand("secret_states", { toolset, tool: id }).data;
  const stored = route?.secret?.type === "stored" && { owner: route.secret.owner, kind: route.kind };
  const isUnreadable = states?.some(({ slot, state }) => state === "unreadable" && same(slot, stored));
  const actions = (
    <Row gap={16}>
      <LinkButton onClick={onPreview}>{t("call-preview")}</LinkButton>
      <EarlierCalls />
    </Row>
  );
  const hasRoom = useSyncExternalStore(followHeight, () => tallWindow.matches);
  return (
    <Empty icon={hasRoom ? Send : undefined} title={t("call-idle-title")} actions={actions}>
      <Stack gap={8}>
        {hasRoom && t("call-idle")}
        {route?.url && (
          <span className={styles.said}>
            <code>{route.url}</code>
            {route.secret &&
              `\n${t(isUnreadable ? "call-cannot-use" : "call-will-use", { secret: secretName(route.secret, destination) })}`}
          </span>
        )}
      </Stack>
    </Empty>
  );
}

/** The run as it stands now: the queue carries on with one that Send has left, or that an earlier start left. */
function useFollowed(sending: Sending | undefined): Run | undefined {
  const { id } = useDraft();
  const waiting = useCommand("queue", {}).data?.filter(({ tool }) => tool === id) ?? [];
  const [found, setFound] = useState<number | null>(null);
  if (found === null && waiting[0] && !sending) setFound(waiting[0].run);
  const sent = sending?.run;
  const followed = sending ? (sent && isUnfinished(sent) ? sent.id : null) : found;
  const stored = useStoredRun(followed);
  return stored.error ? undefined : (stored.data?.run ?? sent);
}

export function Outcome(props: Props): ReactNode {
  const { outdated, onSendAnyway } = props;
  // A result is slow to draw, and this lets React do so between keys.
  const sending = useDeferredValue(props.sending);
  const { toolset, id, tool } = useDraft();
  const run = useFollowed(sending);
  const [tab, setTab] = useState<RunTab>();
  if (!run && !sending?.cancel && !sending?.error) return <Idle {...props} />;

  const anyway = (
    <Button size="small" onClick={onSendAnyway}>
      {t("call-send-anyway")}
    </Button>
  );
  return (
    <>
      <Stack className={styles.message}>
        {sending?.cancel && (
          <Progress
            label={sending.note ? say(sending.note) : t("call-under-way")}
            percent={percentDone(sending.lines)}
            onCancel={sending.cancel}
          />
        )}
        {sending?.cancel && <ServerLog lines={sending.lines} />}
        <ErrorState error={sending?.error} />
        {run?.state === "invalid" && (
          <>
            <Callout tone="warning" title={t("call-invalid-title")} actions={anyway}>
              {t("call-invalid")}
            </Callout>
            <Findings compact findings={run.findings} showTool={run.calls.length > 1} />
          </>
        )}
      </Stack>
      {run && run.state !== "invalid" && (
        <ShownRunContext value={{ run, toolset, tool: id, draft: tool }}>
          <RunView
            key={run.started_at}
            fill
            run={run}
            outdated={outdated}
            inset={INSET}
            actions={<EarlierCalls />}
            firstTab={tab}
            onTab={setTab}
          />
        </ShownRunContext>
      )}
    </>
  );
}
