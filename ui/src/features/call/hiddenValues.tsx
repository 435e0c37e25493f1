/** The arguments that History masked, which a reopened call must be given again. */
import { type ReactNode, useEffectEvent, useLayoutEffect } from "react";
import { flushSync } from "react-dom";
import { call } from "../../api";
import { Button, Callout, toast } from "../../components";
import { t } from "../../i18n";
import { trackEdit } from "../../state/jsonEdits";
import type { CallInputs, Typed } from "./remembered";

/** Reports what is left of `hidden` as each value is entered. */
export function useStillHidden({ arguments: text, hidden }: Typed, onChange: (hidden: string[]) => void): void {
  const report = useEffectEvent(onChange);
  useLayoutEffect(() => {
    if (!hidden?.length) return;
    let isCurrent = true;
    const checking = call("still_hidden", { arguments: text, hidden }).then((left) => {
      if (isCurrent && left.length < hidden.length) flushSync(() => report(left));
    }, toast.error);
    trackEdit(checking);
    return () => {
      isCurrent = false;
    };
  }, [text, hidden]);
}

export function lacksValues(...calls: Typed[]): boolean {
  return calls.some(({ hidden }) => hidden?.length);
}

interface Props {
  inputs: CallInputs;
  onChange: (patch: Partial<CallInputs>) => void;
}

export function HiddenValues({ inputs, onChange }: Props): ReactNode {
  const { batch } = inputs;
  const names = [inputs, ...batch].flatMap(({ hidden = [] }, index) =>
    hidden.map((pointer) => {
      const name = pointer.slice(1) || t("call-hidden-number");
      return batch.length > 0 ? t("call-hidden-in-batch", { name, number: index + 1 }) : name;
    }),
  );
  if (names.length === 0) return null;
  const count = names.length;
  const leaveOut = (): void => onChange({ hidden: [], batch: batch.map((later) => ({ ...later, hidden: [] })) });
  const action = (
    <Button size="small" onClick={leaveOut}>
      {t("call-hidden-leave-out", { count })}
    </Button>
  );
  return (
    <Callout tone="warning" title={t("call-hidden-title", { names: names.join(", ") })} actions={action}>
      {t("call-hidden", { count })}
    </Callout>
  );
}
