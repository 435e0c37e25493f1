/** The controls of a fixed value, wherever its row is. */

import { Lock, Pin } from "lucide-react";
import type { ReactNode } from "react";
import type { FixedValue, SecretKind, SecretOwner, Setter } from "../../api";
import { cx, type Option, Select } from "../../components";
import { StoredSecretField, useSecretStates } from "../../forms/StoredSecretField";
import { t } from "../../i18n";
import { type ToolDraft, type ToolsetDraft, useToolset } from "../../state";
import { VariableInput } from "../variables/VariableInput";
import styles from "./list.module.css";

export type ValuesForm = ToolDraft | ToolsetDraft;

export function setterOf(fixed: FixedValue | null | undefined): Setter {
  if (!fixed) return "model";
  if (fixed.omit) return "nobody";
  return fixed.value === null ? "protected" : "fixed";
}

/** The engine leaves out what is false. Doing the same here makes an undone edit count as none. */
export function patched(fixed: FixedValue, patch: Partial<FixedValue>): FixedValue {
  const { json, omit, ...rest } = { ...fixed, ...patch };
  return { ...rest, ...(json && { json }), ...(omit && { omit }) };
}

export function setBy(fixed: FixedValue, setter: Setter): FixedValue {
  return patched(fixed, { value: setter === "protected" ? null : (fixed.value ?? ""), omit: setter === "nobody" });
}

export function secretKindOf(uid: string): SecretKind {
  return { type: "protected", instance: "", key: uid };
}

interface SetterProps<Choice extends string> {
  label: string;
  value: Choice;
  options: Option<Choice>[];
  onChange: (choice: Choice) => void;
}

export function SetterSelect<Choice extends Setter | "toolset">({ label, ...rest }: SetterProps<Choice>): ReactNode {
  const Icon = rest.value === "protected" ? Lock : Pin;
  return (
    <span className={styles.setter} data-setter={rest.value}>
      {rest.value !== "model" && rest.value !== "nobody" && <Icon aria-hidden />}
      <Select quiet aria-label={label} {...rest} />
    </span>
  );
}

export function setterOptions(setters: readonly Setter[]): Option<Setter>[] {
  return setters.map((value) => ({ value, label: t(`parameters-setter-${value}`) }));
}

interface ValueProps {
  fixed: FixedValue;
  label: string;
  onChange: (value: string) => void;
}

export function ValueCell({ fixed, label, onChange }: ValueProps): ReactNode {
  if (fixed.omit) return <span className={styles.description} />;
  if (fixed.value === null)
    return <span className={cx(styles.description, styles.said)}>{t("http-fixed-protected")}</span>;
  return (
    <VariableInput
      quiet
      // An input would drop line breaks.
      multiline={fixed.value.includes("\n")}
      json={fixed.json}
      boxClassName={styles.description}
      className={fixed.json ? styles.json : styles.text}
      aria-label={label}
      title={fixed.value}
      placeholder={t(fixed.json ? "parameters-value-json" : "parameters-value-empty")}
      value={fixed.value}
      onChange={onChange}
    />
  );
}

/** Whose secret the row edits. A tool's value uses the toolset's secret of that name until it has its own. */
export function useSecretOwner(form: ValuesForm, uid: string): SecretOwner | null {
  const stateOf = useSecretStates(form);
  const isOfToolsetRow = useToolset().toolset.fixed.some((fixed) => fixed.uid === uid);
  const [toolset, kind] = [{ type: "toolset" } as const, secretKindOf(uid)];
  if (!("tool" in form)) return toolset;
  return !isOfToolsetRow && stateOf(null, kind) === "not_set" && stateOf(toolset, kind) !== "not_set" ? toolset : null;
}

export function ProtectedField({ form, fixed }: { form: ValuesForm; fixed: FixedValue }): ReactNode {
  const owner = useSecretOwner(form, fixed.uid);
  const stateOf = useSecretStates(form);
  const isOfTool = "tool" in form;
  const isNew = isOfTool && !form.saved.http.fixed?.some(({ uid }) => uid === fixed.uid);
  const findsShared = isNew && stateOf({ type: "toolset" }, secretKindOf(fixed.name)) !== "not_set";
  return (
    <StoredSecretField
      form={form}
      owner={owner}
      kind={secretKindOf(fixed.uid)}
      label={t("http-fixed-value-of", { name: fixed.name })}
      note={isOfTool && owner && t("form-shared")}
      hint={findsShared && t("http-fixed-shared")}
    />
  );
}
