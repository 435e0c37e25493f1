/** A value that the toolset fixes, as a tool's form shows and changes it. Such a change is saved at once. */

import { type ReactNode, useState } from "react";
import { call, change, type FixedValue, findingsIn, type SecretEdit, type ToolsetId, useCommand } from "../../api";
import { Button, confirm, cx, Dialog, Field, LinkButton, SecretField, Segmented, toast } from "../../components";
import { newRowId } from "../../forms/rows";
import { useSecretStates } from "../../forms/StoredSecretField";
import { t } from "../../i18n";
import { openSetting, useDraft, useToolset } from "../../state";
import { same } from "../../state/draft";
import { useMarks } from "../variables/marks";
import { summary } from "../variables/meaning";
import { VariableInput } from "../variables/VariableInput";
import { SetterSelect, secretKindOf, setBy, setterOf, setterOptions } from "./fixedValues";
import styles from "./list.module.css";

/** Puts `next` in the place of `old`, or removes that. */
async function store(id: ToolsetId, old: FixedValue, next: FixedValue | null, secret?: string): Promise<void> {
  const { toolset, version } = await call("toolset", { id });
  const index = toolset.fixed.findIndex((known) => same(known, old));
  const added = next ? [{ ...next, uid: index < 0 ? newRowId() : next.uid }] : [];
  const fixed = index < 0 ? [...toolset.fixed, ...added] : toolset.fixed.toSpliced(index, 1, ...added);
  const secrets: SecretEdit[] = added
    .filter(({ value }) => value === null && secret)
    .map(({ uid }) => ({ owner: { type: "toolset" }, kind: secretKindOf(uid), value: secret ?? null }));
  await change("save_toolset", { id, version, toolset: { ...toolset, fixed }, secrets });
}

export async function removeFromToolset(id: ToolsetId, fixed: FixedValue): Promise<void> {
  const question = {
    title: t("parameters-unfix-title", { name: fixed.name }),
    body: t("parameters-unfix-body"),
    action: t("parameters-unfix"),
  };
  if (await confirm(question)) await store(id, fixed, null);
}

interface DialogProps {
  fixed: FixedValue;
  onSaved: () => unknown;
  onClose: () => void;
}

export function ToolsetValueDialog({ fixed, onSaved, onClose }: DialogProps): ReactNode {
  const { id, toolset } = useToolset();
  const stateOf = useSecretStates(useDraft());
  const [edited, setEdited] = useState(fixed);
  const [secret, setSecret] = useState<string>();
  const [saving, setSaving] = useState(false);
  const check = useCommand(
    "check_toolset",
    { toolset: { ...toolset, fixed: [edited] } },
    { pure: true, keepPrevious: true },
  );
  const findings = findingsIn(check.data?.findings ?? [], "fixed");
  const label = t("http-fixed-value-of", { name: fixed.name });

  async function save(): Promise<void> {
    if (saving || findings.length > 0) return;
    setSaving(true);
    await store(id, fixed, edited, secret).finally(() => setSaving(false));
    await onSaved();
    onClose();
  }

  return (
    <Dialog
      title={t("parameters-fix-title", { name: fixed.name })}
      description={t("parameters-fix-about", { place: fixed.place })}
      onClose={onClose}
      onSubmit={() => save().catch(toast.error)}
      footer={
        <>
          <Button onClick={onClose}>{t("ui-cancel")}</Button>
          <Button type="submit" variant="primary" disabled={findings.length > 0} busy={saving}>
            {t("parameters-fix")}
          </Button>
        </>
      }
    >
      <Segmented
        aria-label={t("parameters-setter")}
        value={setterOf(edited)}
        options={setterOptions(fixed.place === "path" ? ["fixed", "protected"] : ["fixed", "protected", "nobody"])}
        onChange={(setter) => setEdited(setBy(edited, setter))}
      />
      {edited.value === null && (
        <SecretField
          label={label}
          state={stateOf({ type: "toolset" }, secretKindOf(fixed.uid))}
          value={secret}
          onChange={setSecret}
        />
      )}
      {edited.value !== null && !edited.omit && (
        <Field label={label} note={edited.json && "JSON"} findings={findings}>
          <VariableInput
            autoFocus
            json={edited.json}
            value={edited.value}
            onChange={(value) => setEdited({ ...edited, value })}
          />
        </Field>
      )}
    </Dialog>
  );
}

export function InheritedValue({ fixed, onEdit }: { fixed: FixedValue; onEdit: () => void }): ReactNode {
  const setter = setterOf(fixed);
  const text = setter === "fixed" ? fixed.value || t("parameters-value-empty") : t(`parameters-setter-${setter}`);
  const values = summary(useMarks(text, fixed.json), text);
  return (
    <LinkButton
      className={cx(styles.description, styles.summary)}
      aria-label={t("parameters-fix-change", { name: fixed.name })}
      title={`${text} ${values}`.trim()}
      onClick={onEdit}
    >
      <span className={cx("truncate", setter === "fixed" && styles.mono)}>
        {text}
        {values && <span className={styles.values}>{values}</span>}
      </span>
    </LinkButton>
  );
}

/** One that no parameter has the place of. `onOverride` gives the tool a value of its own there. */
export function InheritedRow({
  fixed,
  onOverride,
}: {
  fixed: FixedValue;
  onOverride: (own: FixedValue) => void;
}): ReactNode {
  return (
    <div className={styles.parameter} data-value={fixed.name}>
      <div className={styles.row}>
        <span className={cx(styles.name, styles.said, styles.mono)}>{fixed.name}</span>
        <span className={cx(styles.kind, styles.said)}>{fixed.json ? "JSON" : "string"}</span>
        <span className={cx(styles.place, styles.said)}>{t(`http-place-${fixed.place}`)}</span>
        <SetterSelect
          label={t("parameters-setter-of", { name: fixed.name })}
          value="toolset"
          options={[
            ...setterOptions(["fixed", "protected", "nobody"]),
            { value: "toolset", label: t("parameters-setter-toolset") },
          ]}
          onChange={(setter) => setter !== "toolset" && onOverride(setBy({ ...fixed, uid: newRowId() }, setter))}
        />
        <InheritedValue fixed={fixed} onEdit={() => openSetting("fixed")} />
      </div>
    </div>
  );
}
