/** Every draft that the window has read, and the vault notes that keep them. */
import { useMemo } from "react";
import { create } from "zustand";
import { call, type NoteScope } from "../api";
import { toast } from "../components";
import { changedFields, type Draft, emptyDraft, fromNote, hasSecretEdits, toNote, withPatch } from "./draft";

export const DRAFT_NOTE = "draft";
const STORE_DELAY_MS = 300;

/** The vault note that keeps a draft. */
export interface DraftAddress {
  scope: NoteScope;
  key: string;
}

const NO_DRAFT = emptyDraft<object>();

const useDrafts = create<Record<string, Draft<object> | undefined>>(() => ({}));
const reading = new Map<string, Promise<string | null>>();
const unstored = new Map<string, DraftAddress>();
let storing: Promise<unknown> = Promise.resolve();

function keyOf({ scope, key }: DraftAddress): string {
  return `${scope.type}/${"id" in scope ? scope.id : ""}/${key}`;
}

export function draftAt<Value extends object>(address: DraftAddress): Draft<Value> {
  return (useDrafts.getState()[keyOf(address)] ?? NO_DRAFT) as Draft<Value>;
}

export function updateDraft<Value extends object>(
  address: DraftAddress,
  next: (current: Draft<Value>) => Draft<Value>,
): void {
  const key = keyOf(address);
  useDrafts.setState({ [key]: next(draftAt(address)) });
  if (unstored.size === 0) setTimeout(storeDrafts, STORE_DELAY_MS);
  unstored.set(key, address);
}

/** Its note is removed after any write that is on its way, so none can bring it back. */
export function discardDraft(address: DraftAddress): void {
  updateDraft(address, emptyDraft);
}

export function moveDraft(from: DraftAddress, to: DraftAddress): void {
  // One that was never read is the vault's alone.
  if (!useDrafts.getState()[keyOf(from)]) return;
  updateDraft(to, () => draftAt(from));
  discardDraft(from);
}

/** Brings a draft back from the vault, once, and gives its changes. */
export async function restoreDraft<Value extends object>(address: DraftAddress): Promise<Partial<Value>> {
  const key = keyOf(address);
  if (!useDrafts.getState()[key]) {
    const read = reading.get(key) ?? call("note", address).finally(() => reading.delete(key));
    reading.set(key, read);
    const note = await read;
    useDrafts.setState((all) => ({ [key]: all[key] ?? fromNote(note) }));
  }
  return draftAt<Value>(address).changes;
}

/** Writes the drafts that have changed to the vault. */
export function storeDrafts(): Promise<unknown> {
  for (const address of unstored.values()) {
    const value = toNote(draftAt(address));
    storing = storing.then(() => call("set_note", { ...address, value })).catch(toast.error);
  }
  unstored.clear();
  return storing;
}

/** Unlike other edits, these would not outlast the window. */
export function hasTypedSecrets(): boolean {
  return Object.values(useDrafts.getState()).some((draft) => draft?.secrets.some((secret) => secret.value));
}

/** Undefined until the draft has been read from the vault. */
export function useHasEdits(address: DraftAddress): boolean | undefined {
  return useDrafts((all) => {
    const draft = all[keyOf(address)];
    return draft && (Object.keys(draft.changes).length > 0 || hasSecretEdits(draft));
  });
}

export interface Editing<Value> {
  edit: (patch: Partial<Value>) => void;
  dirty: boolean;
  changed: (keyof Value)[];
  discard: () => void;
}

/** The saved thing with its edits, the ways to change them, and the draft as it is drawn. */
export function useEdits<Value extends object>(
  address: DraftAddress,
  saved: Value,
): [Value, Editing<Value>, Draft<Value>] {
  const drawn = useDrafts((all) => all[keyOf(address)] ?? NO_DRAFT) as Draft<Value>;
  const value = useMemo(() => ({ ...saved, ...drawn.changes }), [saved, drawn.changes]);
  const changed = changedFields(drawn, saved);
  const editing: Editing<Value> = {
    edit: (patch) => updateDraft<Value>(address, (current) => withPatch(current, patch, saved, drawn)),
    dirty: changed.length > 0 || hasSecretEdits(drawn),
    changed,
    discard: () => discardDraft(address),
  };
  return [value, editing, drawn];
}
