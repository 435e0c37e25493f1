import { Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import type { FieldChange } from "../api";
import { Button, confirm, FieldChanges, Hint, LinkButton, type MenuItem, Row, Stack } from "../components";
import { t } from "../i18n";
import type { Conflicts, Form } from "../state/form";

export function SaveButton({ form }: { form: Pick<Form<object>, "save" | "saving"> }): ReactNode {
  return (
    <Button variant="primary" busy={form.saving} onClick={form.save}>
      {t("ui-save")}
    </Button>
  );
}

/** A conflict's question may be out of view, above the field that the user is typing in. */
export function DraftStatus({ form }: { form: Pick<Form<object>, "dirty" | "conflicts"> }): ReactNode {
  const { open, show } = form.conflicts;
  return (
    <span className="muted small truncate" role="status">
      {form.dirty && t("draft-unsaved")}
      {open.length > 0 && (
        <>
          {" · "}
          <LinkButton size="small" onClick={show}>
            {t("draft-conflict-count", { count: open.length })}
          </LinkButton>
        </>
      )}
    </span>
  );
}

export function discardItem({ dirty, discard }: Pick<Form<object>, "dirty" | "discard">): MenuItem {
  async function onSelect(): Promise<void> {
    if (await confirm({ title: t("draft-discard-title"), action: t("draft-discard"), danger: true })) discard();
  }
  return { label: t("draft-discard"), icon: Undo2, disabled: !dirty, onSelect };
}

interface ConflictProps {
  conflicts: Omit<Conflicts, "show">;
  /** In a form of several tools, names the one that a conflict is in. */
  toolOf?: (conflict: FieldChange) => string;
}

export function ConflictNotice({ conflicts, toolOf = () => "" }: ConflictProps): ReactNode {
  if (conflicts.open.length === 0) return null;
  return (
    <Stack gap={8} data-conflicts>
      {[...new Set(conflicts.open.map(toolOf))].map((name) => (
        <FieldChanges
          key={name}
          title={name ? t("draft-conflict-title-of", { name }) : t("draft-conflict-title")}
          changes={conflicts.open.filter((conflict) => toolOf(conflict) === name)}
          choices={conflicts.choices}
          onChoose={conflicts.choose}
          labels={{ mine: t("ui-side-mine"), theirs: t("draft-take-theirs") }}
        />
      ))}
      <Row wrap>
        <Button onClick={conflicts.apply}>{t("draft-conflict-apply")}</Button>
        <Hint>{t("draft-conflict-body")}</Hint>
      </Row>
    </Stack>
  );
}
