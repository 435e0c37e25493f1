import { type ReactNode, useState } from "react";
import { type Expect, type Finding, findingsIn } from "../../api";
import { Columns, Field, LinkButton, NumberInput, Section, Select, STATUSES } from "../../components";
import { t } from "../../i18n";
import { VariableEditor } from "../variables/editor";
import { VariableInput } from "../variables/VariableInput";
import { PairRows } from "./PairRows";

interface Props {
  expect: Expect;
  findings: Finding[];
  onChange: (expect: Expect) => void;
  /** Told whether two rows share a pointer, of which the map can hold only one. */
  onRepeat: (repeats: boolean) => void;
}

export function ExpectFields({ expect, findings, onChange, onRepeat }: Props): ReactNode {
  const edit = (patch: Partial<Expect>): void => onChange({ ...expect, ...patch });
  // White space is no schema, and stays as it was typed.
  const [blank, setBlank] = useState("");
  const schemaText = expect.schema ?? blank;
  const outcomes = (["success", "failure"] as const).map((value) => ({ value, label: t(`cases-${value}`) }));
  return (
    <Section title={t("cases-expect")}>
      <Columns min={140}>
        <Field label={t("cases-outcome")}>
          <Select
            value={expect.ok ? "success" : "failure"}
            options={outcomes}
            onChange={(outcome) => edit({ ok: outcome === "success" })}
          />
        </Field>
        <Field label={t("cases-status")} findings={findingsIn(findings, "expect.status")}>
          <NumberInput
            optional
            range={STATUSES}
            placeholder={t("cases-any")}
            value={expect.status}
            onChange={(status) => edit({ status })}
          />
        </Field>
        <Field label={t("cases-max-ms")}>
          <NumberInput
            optional
            placeholder={t("cases-any")}
            value={expect.max_ms}
            onChange={(most) => edit({ max_ms: most })}
          />
        </Field>
      </Columns>
      <Field label={t("cases-contains")}>
        <VariableInput value={expect.contains ?? ""} onChange={(text) => edit({ contains: text || null })} />
      </Field>
      <PairRows
        name="expect.json"
        label={t("cases-values")}
        hint={t("cases-values-hint")}
        add={t("cases-add-value")}
        findings={findingsIn(findings, "expect.json")}
        pairs={expect.json}
        onChange={(json) => edit({ json })}
        drawKey={(input) => <VariableInput aria-label={t("cases-pointer")} placeholder="/tier" {...input} />}
        between="="
        drawValue={(input) => <VariableInput json aria-label={t("cases-value")} placeholder={'"gold"'} {...input} />}
        repeated={(pointer) => ({ code: "cases-pointer-repeated", args: { pointer } })}
        onRepeat={onRepeat}
      />
      <Field
        name="expect.schema"
        label={t("cases-schema")}
        aside={
          expect.schema !== null && (
            <LinkButton onClick={() => edit({ schema: null })}>{t("cases-no-schema")}</LinkButton>
          )
        }
        hint={t("cases-schema-hint")}
        findings={findingsIn(findings, "expect.schema")}
      >
        <VariableEditor
          language="json"
          minHeight={31}
          maxHeight={190}
          placeholder={'{"type": "object", "required": ["id"]}'}
          value={schemaText}
          onChange={(text) => {
            setBlank(text.trim() ? "" : text);
            edit({ schema: text.trim() ? text : null });
          }}
        />
      </Field>
    </Section>
  );
}
