import { Eye, Send, X } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useRef } from "react";
import type { SendRequest } from "../../api";
import { Button, Callout, Field, Kbd, Select, Stack } from "../../components";
import { t } from "../../i18n";
import { useDraft, usePaletteCommand, useToolset } from "../../state";
import { editsSettled } from "../arguments";
import { Batch } from "./Batch";
import styles from "./call.module.css";
import { DestinationPicker, useDestination } from "./destination";
import { Outcome } from "./Outcome";
import { type CallInputs, type Remembered, useCallInputs } from "./remembered";
import { forgetSending, moveSending, send, useSending } from "./sending";
import { ToolArguments } from "./ToolArguments";

const SEND_KEYS = "Mod+Enter";

type Manner = Partial<Pick<SendRequest, "validate" | "dry_run">>;

/** The toolset and name of the unsaved tool that was open last. */
let lastNewTool: string | undefined;

/** A new tool keeps its arguments and its result when its first save gives it an id. */
function useCarryOver(inputs: Remembered<CallInputs>): void {
  const { toolset, id, tool } = useDraft();
  const ofNew = useCallInputs(toolset, null);
  const identity = `${toolset}/${tool.name}`;
  useEffect(() => {
    // Saving empties the new tool's form a moment before the saved one opens.
    if (id === null && tool.name) lastNewTool = identity;
    if (id === null || lastNewTool !== identity || !inputs.loaded) return;
    lastNewTool = undefined;
    inputs.edit(ofNew.value);
    ofNew.forget();
    moveSending(`${toolset}/null`, `${toolset}/${id}`);
  });
}

export function TestPanel(): ReactNode {
  const { toolset, id, tool, saved, secrets } = useDraft();
  const { profile } = useToolset();
  const [destination, , destinationLoaded] = useDestination();
  const inputs = useCallInputs(toolset, id);
  useCarryOver(inputs);
  const key = `${toolset}/${id}`;
  const sending = useSending(key);
  const underWay = Boolean(sending?.cancel);
  const ready = inputs.loaded && destinationLoaded;

  const instances = profile.fields.includes("instances") && tool.configurable ? tool.instances : [];
  const instance = (instances.find((known) => known.id === inputs.value.instance) ?? instances[0])?.id ?? null;
  const batch = profile.batches ? inputs.value.batch : [];

  function sendAsDrawn({ validate = true, dry_run = false }: Manner): void {
    if (!ready || underWay) return;
    const calls = [{ tool: id, arguments: inputs.value.arguments }, ...batch].map((call) => ({
      tool: call.tool,
      arguments: call.arguments,
      draft: call.tool === id ? tool : null,
    }));
    void send(key, { toolset, calls, destination, instance, secrets, validate, dry_run });
  }
  // The last keystroke may still be on its way through the engine, so the call is made from the drawing after it.
  const latest = useRef(sendAsDrawn);
  useLayoutEffect(() => {
    latest.current = sendAsDrawn;
  });
  const start = (manner: Manner = {}): void => void editsSettled().then(() => latest.current(manner));
  const preview = (): void => start({ validate: false, dry_run: true });

  function edit(patch: Partial<CallInputs>): void {
    inputs.edit(patch);
    // A refusal was about the arguments as they were.
    if (sending?.error || sending?.run?.state === "invalid") forgetSending(key);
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
        <DestinationPicker className={styles.picker} />
        <Button variant="primary" busy={underWay} disabled={!ready} onClick={() => start()}>
          {t("call-send")}
          <span className={styles.keys} aria-hidden>
            <Kbd keys={SEND_KEYS} />
          </span>
        </Button>
      </header>
      {ready && (
        <>
          <Stack className={styles.inputs} data-inputs>
            {!tool.enabled && <Callout>{t("call-tool-disabled")}</Callout>}
            {instance !== null && (
              <Field label={t("call-instance")}>
                <Select
                  value={instance}
                  options={instances.map((known) => ({ value: known.id, label: known.id }))}
                  onChange={(chosen) => edit({ instance: chosen })}
                />
              </Field>
            )}
            <ToolArguments
              tool={tool}
              savedSchema={saved.input_schema}
              value={inputs.value}
              onChange={edit}
              findings={refused}
            />
            {profile.batches && <Batch calls={batch} onChange={(calls) => edit({ batch: calls })} />}
          </Stack>
          <div className={styles.outcome} data-outcome>
            <Outcome sending={sending} onPreview={preview} onSendAnyway={() => start({ validate: false })} />
          </div>
        </>
      )}
    </>
  );
}
