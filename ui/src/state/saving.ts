/** Merging a draft with a newer save, and saving it. */
import { type FieldChange, type Merged, type MergeSide, refresh, type SecretEdit } from "../api";
import { afterSave, type Draft, isBehind, pruned, rebased } from "./draft";
import { type DraftAddress, draftAt, storeDrafts, updateDraft } from "./edits";

/** Answers to conflicts, by their keys. */
export type Choices = Record<FieldChange["key"], MergeSide>;

export type Merge<Value> = (sides: {
  base: Value;
  draft: Value;
  saved: Value;
  choices: Choices;
}) => Promise<Merged<Value>>;

export interface Written<Value> {
  /** As the engine stored it. */
  saved: Value;
  /** What the user should know about the secrets. */
  notes: string[];
  /** Edited fields that have no place to be saved in now. They stay in the draft. */
  left?: (keyof Value)[];
  /** Gives the edits made during the save the ids that the engine gave to new rows. */
  withSavedIds?: (later: Draft<Value>) => Draft<Value>;
  /** Runs before the form is drawn again. */
  finish?: () => void;
}

/** The saved thing that a form edits. */
export interface Original<Value> {
  read: () => Promise<{ saved: Value; version: number | null }>;
  merge: Merge<Value>;
  /** It fails unless `version` is still the newest. */
  write: (value: Value, version: number | null, secrets: SecretEdit[]) => Promise<Written<Value>>;
}

export async function merged<Value>(
  draft: Draft<Value>,
  saved: Value,
  merge: Merge<Value>,
  choices: Choices = {},
): Promise<Draft<Value>> {
  if (!isBehind(draft, saved)) return pruned(draft, saved);
  const sides = { base: { ...saved, ...draft.base }, draft: { ...saved, ...draft.changes }, saved, choices };
  return rebased(draft, saved, await merge(sides));
}

/** Merges the stored draft. If typing has gone on meanwhile, the result is dropped and it starts again. */
export async function mergeDraft<Value extends object>(
  address: DraftAddress,
  saved: Value,
  merge: Merge<Value>,
  { choices, signal }: { choices?: Choices; signal?: AbortSignal } = {},
): Promise<void> {
  const before = draftAt<Value>(address);
  const after = await merged(before, saved, merge, choices);
  const now = draftAt<Value>(address);
  if (signal?.aborted || now.saving) return;
  if (now === before) updateDraft(address, () => after);
  else await mergeDraft(address, saved, merge, { choices, signal });
}

/** Saves the draft as it stands, merged with the newest save. With a conflict unanswered it writes nothing: null. */
export async function saveDraft<Value extends object>(
  address: DraftAddress,
  original: Original<Value>,
  choices: Choices,
): Promise<Written<Value> | null> {
  const sent = draftAt<Value>(address);
  updateDraft<Value>(address, (draft) => ({ ...draft, saving: true }));
  let newest: Value | undefined;
  try {
    const { saved, version } = await original.read();
    newest = saved;
    const { changes, conflicts, secrets } = await merged(sent, saved, original.merge, choices);
    if (conflicts.length > 0) return null;
    const written = await original.write({ ...saved, ...changes }, version, secrets);
    await refresh();
    const { withSavedIds = (later) => later, left } = written;
    updateDraft<Value>(address, (draft) => pruned(withSavedIds(afterSave(draft, sent, left)), written.saved));
    written.finish?.();
    await storeDrafts();
    return written;
  } finally {
    if (draftAt(address).saving) {
      await refresh();
      updateDraft<Value>(address, (draft) => ({ ...(newest ? pruned(draft, newest) : draft), saving: false }));
    }
  }
}
