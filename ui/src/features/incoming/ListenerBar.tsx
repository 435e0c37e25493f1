import type { FormEvent, ReactNode } from "react";
import { type Destination, useAction } from "../../api";
import {
  Badge,
  Button,
  Callout,
  CopyButton,
  ErrorState,
  focusRefused,
  NumberInput,
  PORTS,
  Row,
  Select,
  toast,
} from "../../components";
import { say, t } from "../../i18n";
import { openSetting, useToolset } from "../../state";
import { destinationKey, environmentOptions, hostOf } from "../call/destination";
import styles from "./incoming.module.css";
import type { Listener } from "./listener";

const NOBODY = "nobody";
const EDIT = "edit";

interface PickerProps {
  listener: Listener;
  onPick: (passTo: Destination | null) => void;
}

function HandlerPicker({ listener: { passTo, ownHandler: own }, onPick }: PickerProps): ReactNode {
  const { toolset } = useToolset();
  const { offered, isGone } = environmentOptions(toolset, passTo ?? { type: "own" });
  if (own) offered.unshift([{ type: "own" }, t("incoming-own-handler", { host: hostOf(own) })]);

  function pick(value: string): void {
    if (value === EDIT) openSetting("environments");
    else onPick(offered.find(([destination]) => destinationKey(destination) === value)?.[0] ?? null);
  }

  return (
    <Select
      aria-label={t("incoming-pass-to")}
      aria-invalid={isGone}
      className={styles.picker}
      value={passTo === null ? NOBODY : destinationKey(passTo)}
      onChange={pick}
      options={[
        ...offered.map(([destination, label]) => ({ value: destinationKey(destination), label })),
        { value: NOBODY, label: t("incoming-nobody") },
        { value: EDIT, label: t(toolset.environments.length > 0 ? "call-edit-environments" : "call-add-environment") },
      ]}
    />
  );
}

export function ListenerBar({ listener, onPaste }: { listener: Listener; onPaste: () => void }): ReactNode {
  const { id: toolset } = useToolset();
  const { status, port, passTo, choose } = listener;
  const listen = useAction("listen");
  const stop = useAction("stop_listening", { onSuccess: listen.reset, onError: toast.error });

  function start(event: FormEvent): void {
    event.preventDefault();
    if (!focusRefused(event.currentTarget)) void listen.run({ toolset, port, pass_to: passTo });
  }

  async function pick(picked: Destination | null): Promise<void> {
    listen.reset();
    if (!status?.listening || (await listen.run({ toolset, port: status.port, pass_to: picked }))) {
      choose({ passTo: picked });
    }
  }

  const tallies = [
    ["incoming-refused", status?.refused],
    ["incoming-unrecorded", status?.unrecorded],
  ] as const;
  return (
    <div className={styles.bar}>
      <form onSubmit={start}>
        <Row>
          <Badge role="status" tone={status?.listening ? "success" : "neutral"}>
            {t(status?.listening ? "incoming-on" : "incoming-off")}
          </Badge>
          {status?.listening ? (
            <span className={styles.address}>
              <code>{status.address}</code>
              <CopyButton size="small" text={status.address} />
            </span>
          ) : (
            <>
              <span className="muted">{t("incoming-port")}</span>
              <NumberInput
                range={PORTS}
                aria-label={t("incoming-port")}
                className={styles.port}
                value={port}
                onChange={(port) => choose({ port })}
              />
            </>
          )}
        </Row>
        <Row className={styles.passing}>
          <span className="muted">{t(status?.listening ? "incoming-point-and-pass" : "incoming-pass-to")}</span>
          <HandlerPicker listener={listener} onPick={pick} />
        </Row>
        <Row className={styles.actions}>
          <Button onClick={onPaste}>{t("incoming-paste")}</Button>
          {status?.listening ? (
            <Button key="stop" busy={stop.pending} onClick={() => stop.run({ toolset })}>
              {t("incoming-stop")}
            </Button>
          ) : (
            <Button key="start" type="submit" variant="primary" busy={listen.pending}>
              {t("incoming-start")}
            </Button>
          )}
        </Row>
      </form>
      <ErrorState error={listen.error ?? status?.problem} />
      {tallies.map(
        ([id, tally]) =>
          tally?.last && (
            <Callout key={id} tone="warning">
              {t(id, { count: tally.count, cause: say(tally.last) })}
            </Callout>
          ),
      )}
    </div>
  );
}
