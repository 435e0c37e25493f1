import { replaceEqualDeep } from "@tanstack/react-query";
import { type ReactNode, useEffect, useEffectEvent, useMemo, useRef } from "react";
import {
  type ArgumentField,
  call,
  errorText,
  type Finding,
  type ArgumentForm as Form,
  type FormStep,
  isProblem,
  type JsonText,
  prefetched,
} from "../../api";
import { Button, Callout, Findings, Hint } from "../../components";
import { t } from "../../i18n";
import { useJsonEdits } from "../../state/jsonEdits";
import { useInCase } from "../variables/scope";
import type { ArgumentsProps } from "./ArgumentsEditor";
import { type FormActions, FormContext, Members, type ShownField, VariantSelect } from "./fields";
import styles from "./fields.module.css";
import { byNearestPointer, otherThanViolations } from "./findings";

interface FormProps extends ArgumentsProps {
  /** Also points out required fields that are still blank. */
  strict: boolean;
  onShowJson: () => void;
}

function pointersIn(field: ArgumentField): string[] {
  return [field.pointer, ...field.children.flatMap(pointersIn)];
}

/** Until something is sent, a field that the user has not filled in is not complained of. */
function withFindings({ root, violations }: Form, others: Finding[], strict: boolean): ShownField {
  const placed = byNearestPointer([...violations, ...others], new Set(pointersIn(root)));
  const shown = (field: ArgumentField): ShownField => ({
    ...field,
    findings: strict || field.state === "filled" || field.state === "null" ? (placed.get(field.pointer) ?? []) : [],
    children: field.children.map(shown),
  });
  return shown(root);
}

export function ArgumentForm(props: FormProps): ReactNode {
  const { schema, value, findings = [], asGiven, onShowJson } = props;
  const in_case = useInCase();
  const picks = useRef<Record<string, number>>({});
  const ownValue = useRef<JsonText>(null);
  const { view, error, send } = useJsonEdits<Form, FormStep>({
    text: value,
    firstView: () => prefetched("argument_form", { schema, arguments: value, picks: {}, step: null, in_case })?.view,
    run: (text, step) => {
      // Arguments from elsewhere say by themselves which variants they are.
      if (step === null && text !== ownValue.current) picks.current = {};
      return call("argument_form", { schema, arguments: text, picks: picks.current, step, in_case });
    },
    onChange: (text) => {
      ownValue.current = text;
      props.onChange(text);
    },
  });

  // Blanks go only into arguments that came from elsewhere, so a field that the user has left out stays out.
  const drawnFor = useRef<JsonText>(null);
  const refresh = useEffectEvent((now: { schema: JsonText; value: JsonText; asGiven?: boolean }): void => {
    const isNewSchema = drawnFor.current !== now.schema;
    drawnFor.current = now.schema;
    if (!now.asGiven && now.value !== ownValue.current) send("seed").catch(() => send(null));
    else if (isNewSchema) void send(null);
  });
  useEffect(() => refresh({ schema, value, asGiven }), [schema, value, asGiven]);

  const actions = useMemo<FormActions>(
    () => ({
      change: (pointer, change) =>
        send({ edit: { pointer, change } }, typeof change === "object" && "typed" in change ? pointer : undefined),
      pick: (pointer, variant) => {
        const outside = Object.entries(picks.current).filter(([picked]) => !picked.startsWith(`${pointer}/`));
        picks.current = { ...Object.fromEntries(outside), [pointer]: variant };
        return send({ edit: { pointer, change: "variant" } });
      },
    }),
    [send],
  );

  const drawn = useRef<ShownField>(undefined);
  const strict = props.strict || findings.length > 0;
  const root = view && replaceEqualDeep(drawn.current, withFindings(view, otherThanViolations(findings), strict));
  useEffect(() => {
    drawn.current = root;
  });

  // A schema is seldom JSON while it is being typed, so the form that it last gave stays in place.
  const inSchema = isProblem(error) && error.field === "input_schema";
  if (error && !(inSchema && root)) {
    const mend = (
      <Button size="small" onClick={onShowJson}>
        {t("arguments-mend-json")}
      </Button>
    );
    return (
      <Callout
        tone="warning"
        title={t(inSchema ? "arguments-no-schema" : "arguments-no-form")}
        actions={!inSchema && mend}
      >
        {errorText(error)}
      </Callout>
    );
  }
  if (!root) return null;
  return (
    <FormContext value={actions}>
      <fieldset className={styles.form} disabled={inSchema} title={inSchema ? t("arguments-no-schema") : undefined}>
        <VariantSelect field={root} label={t("arguments-all")} />
        {root.children.length > 0 ? <Members field={root} /> : <Hint>{t("arguments-none")}</Hint>}
        <Findings findings={root.findings} compact />
      </fieldset>
    </FormContext>
  );
}
