/** A form's unsaved edits, as plain data. They are kept as changes to the saved thing, so that a newer save merges in. */
import type { FieldChange, Merged, SecretEdit } from "../api";

/** Which secret a field holds. An owner of null is the form's tool. */
export type SecretPlace = Omit<SecretEdit, "value">;

export interface Draft<Value> {
  changes: Partial<Value>;
  /** What each changed field's edits began on. */
  base: Partial<Value>;
  /** Held in memory only. */
  secrets: SecretEdit[];
  /** Secrets that were typed in a window that closed before Save. They stay listed until the next one. */
  lostSecrets: SecretPlace[];
  /** What the last merge left for the user to answer. */
  conflicts: FieldChange[];
  /** The saved thing that these very edits were last merged with. */
  mergedWith?: Value;
  saving: boolean;
}

export function emptyDraft<Value>(): Draft<Value> {
  return { changes: {}, base: {}, secrets: [], lostSecrets: [], conflicts: [], saving: false };
}

export function same(first: unknown, second: unknown): boolean {
  return first === second || (typeof first === "object" && JSON.stringify(first) === JSON.stringify(second));
}

export function isSamePlace(first: SecretPlace, second: SecretPlace): boolean {
  return same(first.owner, second.owner) && same(first.kind, second.kind);
}

function fieldsOf<Value>(part: Partial<Value>): (keyof Value)[] {
  return Object.keys(part) as (keyof Value)[];
}

function partOf<Value>(fields: (keyof Value)[], get: (field: keyof Value) => unknown): Partial<Value> {
  return Object.fromEntries(fields.map((field) => [field, get(field)])) as Partial<Value>;
}

export function changedFields<Value>({ changes }: Draft<Value>, saved: Value): (keyof Value)[] {
  return fieldsOf(changes).filter((field) => !same(changes[field], saved[field]));
}

export function hasSecretEdits({ secrets, lostSecrets }: Draft<object>): boolean {
  return lostSecrets.length > 0 || secrets.some((secret) => secret.value);
}

/** Whether an edited field has been saved anew since its edits began. */
export function isBehind<Value>({ changes, base }: Draft<Value>, saved: Value): boolean {
  return fieldsOf(changes).some((field) => !same(base[field], saved[field]));
}

export function needsMerge<Value>(draft: Draft<Value>, saved: Value): boolean {
  // The form's own save is no news to merge: `afterSave` takes it in.
  return !draft.saving && draft.mergedWith !== saved && isBehind(draft, saved);
}

/** Without the fields that hold what is saved. */
export function pruned<Value>(draft: Draft<Value>, saved: Value): Draft<Value> {
  const fields = changedFields(draft, saved);
  const [changes, base] = [partOf(fields, (it) => draft.changes[it]), partOf(fields, (it) => draft.base[it])];
  const next = { ...draft, changes, base };
  return isBehind(next, saved) ? next : { ...next, conflicts: [] };
}

/** `drawn` is the draft that the patch was made from. If a merge has come since, the patch is merged in its turn. */
export function withPatch<Value>(
  draft: Draft<Value>,
  patch: Partial<Value>,
  saved: Value,
  drawn = draft,
): Draft<Value> {
  const began = partOf(fieldsOf(patch), (field) => (field in drawn.base ? drawn.base[field] : saved[field]));
  const [changes, base] = [
    { ...draft.changes, ...patch },
    { ...draft.base, ...began },
  ];
  const next = { ...draft, changes, base, mergedWith: undefined };
  // During a save, going back to the old value is an edit of the new one.
  return draft.saving ? next : pruned(next, saved);
}

/** Undefined takes the typed value back. */
export function withSecret<Value>(draft: Draft<Value>, place: SecretPlace, value: string | undefined): Draft<Value> {
  const others = draft.secrets.filter((other) => !isSamePlace(other, place));
  return { ...draft, secrets: value === undefined ? others : [...others, { ...place, value }] };
}

/** The draft as edits of `saved`, from what the engine merged. */
export function rebased<Value>(draft: Draft<Value>, saved: Value, merged: Merged<Value>): Draft<Value> {
  const conflicts = merged.changes.filter((change) => change.open);
  // The merge gives an unanswered conflict to the stricter side. The edit has to outlast that, or it is never asked again.
  const waits = (field: keyof Value): boolean => conflicts.some((it) => it.side === "theirs" && it.field === field);
  const nextBase = conflicts.length > 0 ? merged.base : saved;
  const fields = fieldsOf(draft.changes);
  const changes = partOf(fields, (field) => (waits(field) ? draft.changes : merged.value)[field]);
  const base = partOf(fields, (field) => (waits(field) ? draft.base : nextBase)[field]);
  return pruned({ ...draft, changes, base, conflicts, mergedWith: saved }, saved);
}

/** Drops the edits that were `sent` and not `left` out. Those made since stay, as edits of what was sent. */
export function afterSave<Value>(draft: Draft<Value>, sent: Draft<Value>, left: (keyof Value)[] = []): Draft<Value> {
  const unsaved = new Set(left);
  const isSaved = (field: keyof Value): boolean => field in sent.changes && !unsaved.has(field);
  const later = fieldsOf(draft.changes).filter((it) => !isSaved(it) || draft.changes[it] !== sent.changes[it]);
  return {
    ...emptyDraft(),
    changes: partOf(later, (field) => draft.changes[field]),
    base: partOf(later, (field) => (isSaved(field) ? sent.changes : draft.base)[field]),
    secrets: draft.secrets.filter((secret) => !sent.secrets.includes(secret)),
  };
}

/** The vault's note. Of a typed secret it says only that there was one. */
export function toNote({ changes, base, secrets, lostSecrets }: Draft<object>): string | null {
  const fresh = secrets.filter((secret) => secret.value && !lostSecrets.some((lost) => isSamePlace(lost, secret)));
  const typed = [...lostSecrets, ...fresh.map(({ owner, kind }) => ({ owner, kind }))];
  if (typed.length > 0) return JSON.stringify({ changes, base, typed });
  return fieldsOf(changes).length > 0 ? JSON.stringify({ changes, base }) : null;
}

export function fromNote<Value>(note: string | null): Draft<Value> {
  const { changes = {}, base = {}, typed = [] } = JSON.parse(note ?? "{}");
  return { ...emptyDraft(), changes, base, lostSecrets: typed };
}
