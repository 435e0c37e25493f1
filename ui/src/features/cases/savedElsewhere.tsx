/** A case may change or go while its dialog is open, as when its linked file is edited. */
import { type ReactNode, type RefObject, useEffect, useEffectEvent, useRef, useState } from "react";
import { type Case, call, type FieldChange } from "../../api";
import { Callout, LinkButton, toast } from "../../components";
import { ConflictNotice } from "../../forms/draftParts";
import { t } from "../../i18n";
import { same } from "../../state/draft";
import { scrollToConflicts, showUnanswered } from "../../state/form";
import type { Choices } from "../../state/saving";

interface Editing {
  /** The saved case that the dialog opened on. Null for a new one. */
  start: Case | null;
  /** The tool's cases as they are saved now. */
  cases: readonly Case[] | undefined;
  latest: RefObject<Case>;
  edit: (patch: Case) => void;
}

interface SavedElsewhere {
  notice: ReactNode;
  /** For the footer, since the notice may be out of view. */
  status: ReactNode;
  /** Merges with the chosen answers, and gives the case that Save replaces. Undefined while a conflict is unanswered. */
  beforeSave: () => Promise<Case | null | undefined>;
}

export function useSavedElsewhere({ start, cases, latest, edit }: Editing): SavedElsewhere {
  const base = useRef(start);
  const [open, setOpen] = useState<FieldChange[]>([]);
  const [choices, setChoices] = useState<Choices>({});
  const saved = cases?.find(({ uid }) => uid === start?.uid);

  /** Says whether nothing is left to ask. */
  async function merge(answers: Choices): Promise<boolean> {
    const [from, draft] = [base.current, latest.current];
    if (!from || !saved || same(from, saved)) {
      setOpen([]);
      return true;
    }
    const merged = await call("merge_case_draft", { base: from, draft, saved, choices: answers });
    if (draft !== latest.current || from !== base.current) return merge(answers);
    const conflicts = merged.changes.filter((change) => change.open);
    base.current = conflicts.length > 0 ? merged.base : saved;
    if (!same(merged.value, draft)) edit(merged.value);
    setOpen(conflicts);
    return conflicts.length === 0;
  }

  const follow = useEffectEvent(() => merge({}).catch(toast.error));
  // An open question shows the user's side as it is typed.
  const asked = open.length > 0 && latest.current;
  useEffect(() => void follow(), [saved, asked]);

  const conflicts = {
    open,
    choices,
    choose: (key: string, side: Choices[string]) => setChoices({ ...choices, [key]: side }),
    apply: () => merge(Object.fromEntries(open.map(({ key, side }) => [key, choices[key] ?? side]))).catch(toast.error),
  };
  const isGone = start !== null && cases !== undefined && !saved;
  return {
    notice: isGone ? (
      <div data-conflicts>
        <Callout tone="warning">{t("draft-case-gone")}</Callout>
      </div>
    ) : (
      <ConflictNotice conflicts={conflicts} />
    ),
    status: (isGone || open.length > 0) && (
      <LinkButton style={{ marginRight: "auto", alignSelf: "center" }} onClick={scrollToConflicts}>
        {isGone ? t("draft-case-gone-short") : t("draft-conflict-count", { count: open.length })}
      </LinkButton>
    ),
    async beforeSave() {
      if (await merge(choices)) return isGone ? null : base.current;
      showUnanswered();
      return undefined;
    },
  };
}
