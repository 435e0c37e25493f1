import { type ReactNode, useRef } from "react";
import { asFindings, errorText, type ValueKind } from "../../api";
import { Checkbox, Columns, cx, Field, type Option, Select, TextArea, TextInput } from "../../components";
import { t } from "../../i18n";
import { useTyping } from "../../state/jsonEdits";
import { type ShownRow, useList, useRow } from "./context";
import styles from "./list.module.css";

const SCALARS: readonly ValueKind[] = ["string", "number", "boolean"];
const ALL: readonly ValueKind[] = ["string", "number", "integer", "boolean", "array", "object", "any"];

/** The types that the platform has, and the present one whatever it is. */
export function kindOptions(present: ValueKind, scalarsOnly: boolean): Option<ValueKind>[] {
  return [...new Set([...(scalarsOnly ? SCALARS : ALL), present])].map((kind) => ({ value: kind, label: kind }));
}

/** What the closed options hold, on one line. */
export function Gist({ row }: { row: ShownRow }): ReactNode {
  const items = row.kind === "array" && (row.item_kind ?? row.summary);
  const facts = [
    items && t("parameters-gist-items", { kind: items }),
    row.choices && t("parameters-gist-choices", { values: row.choices.slice(0, 200).replaceAll("\n", ", ") }),
    row.default && t("parameters-gist-default", { value: row.default }),
    row.nullable && t("parameters-gist-nullable"),
  ].filter(Boolean);
  return facts.length > 0 && <span className={cx(styles.gist, "truncate")}>{facts.join(" · ")}</span>;
}

/** A refused text holds up Save, and the value is what it was before the typing: never the "0" of "0.5". */
function useRefusable(value: string, commit: (text: string) => Promise<void>) {
  const typed = useRef({ before: value, text: "" });
  const { error, ...typing } = useTyping(value, (text) => {
    typed.current.text = text;
    return commit(text).catch(async (refusal: unknown) => {
      if (typed.current.text === text) await commit(typed.current.before);
      throw refusal;
    });
  });
  const control = {
    value: typing.value,
    onChange: typing.onChange,
    onFocus: () => Object.assign(typed.current, { before: value }),
    ref: (field: Pick<HTMLInputElement, "setCustomValidity"> | null) =>
      field?.setCustomValidity(error ? errorText(error) : ""),
  };
  return { control, findings: asFindings(error) };
}

export function Details({ row, path }: { row: ShownRow; path: string }): ReactNode {
  const { scalarsOnly } = useList();
  const { change, type } = useRow(path);
  const choices = useRefusable(row.choices ?? "", (text) => type({ choices: text }));
  const usual = useRefusable(row.default ?? "", (text) => type({ default: text }));
  return (
    <>
      <Columns min={150}>
        {row.item_kind && (
          <Field label={t("parameters-item-type")}>
            <Select
              value={row.item_kind}
              options={kindOptions(row.item_kind, scalarsOnly)}
              onChange={(item_kind) => change({ item_kind })}
            />
          </Field>
        )}
        {row.choices !== null && (
          <Field label={t("parameters-choices")} hint={t("parameters-choices-hint")} findings={choices.findings}>
            <TextArea code rows={1} {...choices.control} />
          </Field>
        )}
        {row.default !== null && (
          <Field label={t("parameters-default")} findings={usual.findings}>
            <TextInput code {...usual.control} />
          </Field>
        )}
      </Columns>
      {row.kind !== null && row.kind !== "any" && (
        <Checkbox
          label={t("parameters-nullable")}
          checked={row.nullable}
          onChange={(nullable) => change({ nullable })}
        />
      )}
    </>
  );
}
