import { Eye, Send, X } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import type { SendRequest } from "../../api";
import { Button, Callout, focusRefused, Kbd, Stack, Steady } from "../../components";
import { t } from "../../i18n";
import { useDraft, usePaletteCommand, useToolset } from "../../state";
import { editsSettled } from "../arguments";
import { SessionLine } from "../session/SessionLine";
import { Batch } from "./Batch";
import { useIsOutdated } from "./basis";
import styles from "./call.module.css";
import { DestinationPicker, useDestination } from "./destination";
import { HiddenValues, lacksValues } from "./hiddenValues";
import { InstanceField } from "./instance";
import { Outcome } from "./Outcome";
import { type CallInputs, useCallInputs } from "./remembered";
import { forgetResult, panelKey, send, useSending } from "./sending";
import { ToolArguments } from "./ToolArguments";

const SEND_KEYS = "Mod+Enter";

type Manner = Partial<Pick<SendRequest, "validate" | "dry_run">>;

export function TestPanel(): ReactNode {
  const { toolset, id, tool, saved, secrets } = useDraft();
  const { batches, profile } = useToolset();
  const [destination, , destinationLoaded] = useDestination();
  const inputs = useCallInputs(toolset, id, destinationLoaded ? destination : null);
  const key = panelKey(toolset, id);
  const sending = useSending(key);
  const underWay = Boolean(sending?.cancel);
  const ready = inputs.loaded && destinationLoaded;

  const { instance } = inputs.value;
  const batch = batches ? inputs.value.batch : [];
  const isIncomplete = lacksValues(inputs.value, ...batch);

  const calls = [{ tool: id, arguments: inputs.value.arguments }, ...batch].map((call) => ({
    tool: call.tool,
    arguments: call.arguments,
    draft: call.tool === id ? tool : null,
  }));
  const drawn = { toolset, calls, destination, instance, secrets };
  const outdated = useIsOutdated(ready ? sending?.basis : undefined, drawn);

  function sendAsDrawn({ validate = true, dry_run = false }: Manner): void {
    if (!ready || underWay || (isIncomplete && !dry_run)) return;
    void send(key, { ...drawn, validate, dry_run });
  }
  // The last keystroke may still be on its way through the engine, so the call is made from the drawing after it.
  const latest = useRef(sendAsDrawn);
  useLayoutEffect(() => {
    latest.current = sendAsDrawn;
  });
  const start = (manner: Manner = {}): void => {
    if (!focusRefused(document)) void editsSettled().then(() => latest.current(manner));
  };
  const preview = (): void => start({ validate: false, dry_run: true });

  /** A refusal was about the call as it was. */
  function forgetRefusal(): void {
    if (sending?.error || sending?.run?.state === "invalid") forgetResult(key);
  }

  function edit(patch: Partial<CallInputs>): void {
    inputs.edit(patch);
    forgetRefusal();
  }

  usePaletteCommand({ id: "send", label: "call-send-command", icon: Send, shortcut: SEND_KEYS, run: () => start() });
  usePaletteCommand({ id: "preview", label: "call-preview", icon: Eye, run: preview });
  usePaletteCommand(
    { id: "cancel-call", label: "call-cancel-command", icon: X, shortcut: "Mod+.", run: () => sending?.cancel?.() },
    underWay,
  );

  const refused = sending?.run?.state === "invalid" && batch.length === 0 ? sending.run.findings : undefined;
  return (
    <>
      <header className={styles.header}>
        <h2>{t("call-title")}</h2>
        <DestinationPicker className={styles.picker} onChange={forgetRefusal} />
        <Button variant="primary" busy={underWay} disabled={!ready || isIncomplete} onClick={() => start()}>
          {t("call-send")}
          <span className={styles.keys} aria-hidden>
            <Kbd keys={SEND_KEYS} />
          </span>
        </Button>
      </header>
      {profile.sessions && <SessionLine destination={destination} className={styles.session} />}
      {ready && (
        <>
          <Stack className={styles.inputs} data-inputs>
            <Steady>
              {!tool.enabled && <Callout>{t("call-tool-disabled")}</Callout>}
              <InstanceField tool={tool} value={instance} onChange={(uid) => edit({ instance: uid })} />
              <ToolArguments
                tool={tool}
                savedSchema={saved.input_schema}
                value={inputs.value}
                onChange={edit}
                findings={refused}
              />
              {batches && <Batch calls={batch} onChange={(calls) => edit({ batch: calls })} />}
            </Steady>
          </Stack>
          <div className={styles.outcome} data-outcome>
            <Stack className={styles.message}>
              <HiddenValues inputs={inputs.value} onChange={edit} />
            </Stack>
            <Outcome
              sending={sending}
              outdated={outdated}
              onPreview={preview}
              onSendAnyway={() => start({ validate: false })}
            />
          </div>
        </>
      )}
    </>
  );
}
