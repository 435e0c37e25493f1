/** A form with a draft: its edits, its secrets, its conflicts with a newer save, and Save. */
import { Save } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import {
  errorText,
  type FieldChange,
  isProblem,
  type MergeSide,
  type Problem,
  type SecretEdit,
  type SecretKind,
  type SecretOwner,
} from "../api";
import { focusRefused, toast } from "../components";
import { t } from "../i18n";
import { usePaletteCommand } from "./commands";
import { isBehind, needsMerge, type SecretPlace, withSecret } from "./draft";
import { type DraftAddress, draftAt, type Editing, updateDraft, useEdits } from "./edits";
import { type Choices, mergeDraft, type Original, saveDraft } from "./saving";

export interface Conflicts {
  /** What was edited here and also changed elsewhere. */
  open: FieldChange[];
  choices: Choices;
  choose: (key: string, side: MergeSide) => void;
  /** Puts the chosen values in the form. */
  apply: () => void;
  /** Brings the questions into view. */
  show: () => void;
}

export interface Form<Value> extends Editing<Value> {
  conflicts: Conflicts;
  typedSecrets: SecretEdit[];
  /** An owner of null is the tool itself. Undefined takes the typed value back. */
  typeSecret: (owner: SecretOwner | null, kind: SecretKind, value: string | undefined) => void;
  lostSecrets: SecretPlace[];
  forgetLostSecrets: () => void;
  /** Says whether it was saved. A failure has been shown to the user. */
  save: () => Promise<boolean>;
  saving: boolean;
}

const UNANSWERED: Problem = {
  kind: "conflict",
  message: { code: "draft-conflict-unanswered", args: {} },
  field: null,
  pointer: null,
};

/** A failure that is about no field, such as a broken linked file, leaves the user wondering about their edits. */
function withEditsKept(error: unknown): unknown {
  if (!isProblem(error) || error.field) return error;
  return { ...error, message: { code: "draft-kept", args: { cause: errorText(error) } } };
}

export function scrollToConflicts(): void {
  [...document.querySelectorAll("[data-conflicts]")].at(-1)?.scrollIntoView({ block: "nearest" });
}

export function showUnanswered(): void {
  scrollToConflicts();
  toast.error(UNANSWERED);
}

/** A `pointer` into a schema leads on to the deepest of its parameters that is drawn. False if the field is not there. */
export function focusField(field: string, pointer?: string | null): boolean {
  let place = document.querySelector(`[data-field="${CSS.escape(field)}"]`);
  for (const [, token = ""] of pointer?.matchAll(/\/properties\/([^/]*)/g) ?? []) {
    const name = CSS.escape(token.replaceAll("~1", "/").replaceAll("~0", "~"));
    const rows = place?.querySelector("[data-parameter]")?.closest("[data-rows]");
    const named = [...(rows?.querySelectorAll(`[data-parameter="${name}"]`) ?? [])];
    const row = named.find((each) => each.closest("[data-rows]") === rows);
    if (!row) break;
    place = row;
  }
  const control = place?.querySelector<HTMLElement>("input, textarea, select, .cm-content");
  control?.focus();
  return Boolean(control);
}

/** `showConflicts` goes to the screen that asks about them, where that may be another. */
export function useForm<Value extends object>(
  address: DraftAddress,
  saved: Value,
  original: Original<Value>,
  showConflicts?: () => void,
): [Value, Form<Value>] {
  const [value, editing, draft] = useEdits(address, saved);
  const [choices, setChoices] = useState<Choices>({});

  const mergeWith = useEffectEvent((newer: Value, signal: AbortSignal) =>
    mergeDraft(address, newer, original.merge, { signal }),
  );
  useEffect(() => {
    if (!needsMerge(draft, saved)) return;
    const merging = new AbortController();
    mergeWith(saved, merging.signal).catch(toast.error);
    return () => merging.abort();
  }, [draft, saved]);

  const open = isBehind(draft, saved) ? draft.conflicts : [];
  const conflicts: Conflicts = {
    open,
    choices,
    choose: (key, side) => setChoices((chosen) => ({ ...chosen, [key]: side })),
    apply: () => {
      const shown = Object.fromEntries(open.map(({ key, side }) => [key, choices[key] ?? side]));
      mergeDraft(address, saved, original.merge, { choices: shown }).then(() => setChoices({}), toast.error);
    },
    show: () => {
      showConflicts?.();
      scrollToConflicts();
    },
  };

  async function save(): Promise<boolean> {
    if (draftAt(address).saving || focusRefused(document)) return false;
    try {
      const written = await saveDraft(address, original, choices);
      if (written) {
        setChoices({});
        toast([t("draft-saved"), ...written.notes].join(" "));
        return true;
      }
      showConflicts?.();
      showUnanswered();
    } catch (error) {
      toast.error(withEditsKept(error));
      if (isProblem(error) && error.field) focusField(error.field, error.pointer);
    }
    return false;
  }
  usePaletteCommand({ id: "save", label: "ui-save", icon: Save, shortcut: "Mod+S", run: save });

  const form: Form<Value> = {
    ...editing,
    conflicts,
    typedSecrets: draft.secrets,
    typeSecret: (owner, kind, typed) => updateDraft(address, (current) => withSecret(current, { owner, kind }, typed)),
    lostSecrets: draft.lostSecrets,
    forgetLostSecrets: () => updateDraft(address, (current) => ({ ...current, lostSecrets: [] })),
    save,
    saving: draft.saving,
  };
  return [value, form];
}
