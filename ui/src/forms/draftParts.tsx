import { Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button, Callout, confirm, type MenuItem } from "../components";
import { optionalText, t } from "../i18n";
import type { Editing } from "../state/edits";
import type { Saving } from "../state/saving";

export function SaveButton({ form }: { form: Saving }): ReactNode {
  return (
    <Button variant="primary" busy={form.saving} onClick={form.save}>
      {t("ui-save")}
    </Button>
  );
}

export function discardItem({ dirty, discard }: Pick<Editing<object>, "dirty" | "discard">): MenuItem {
  async function onSelect(): Promise<void> {
    if (await confirm({ title: t("draft-discard-title"), action: t("draft-discard"), danger: true })) discard();
  }
  return { label: t("draft-discard"), icon: Undo2, disabled: !dirty, onSelect };
}

export function ConflictNotice<Value>({ form }: { form: Editing<Value> & Saving }): ReactNode {
  if (form.conflicts.length === 0 || form.saving) return null;
  const fields = form.conflicts.map(String).map((field) => optionalText(`form-${field}`) ?? field);
  const actions = (
    <>
      <Button size="small" onClick={() => form.resolveConflicts("mine")}>
        {t("draft-keep-mine")}
      </Button>
      <Button size="small" onClick={() => form.resolveConflicts("theirs")}>
        {t("draft-take-theirs")}
      </Button>
    </>
  );
  return (
    <Callout tone="warning" title={t("draft-conflict-title")} actions={actions}>
      {t("draft-conflict-body", { fields: fields.join(", ") })}
    </Callout>
  );
}
