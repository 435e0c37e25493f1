/** Unsaved edits. They are kept as changes to the saved thing, so that another process's changes merge in. */
import { useMemo } from "react";
import { create } from "zustand";
import {
  call,
  commandQuery,
  type NoteScope,
  queryClient,
  type SecretEdit,
  type SecretKind,
  type SecretOwner,
} from "../api";
import { toast } from "../components";

export const DRAFT_NOTE = "draft";
const STORE_DELAY_MS = 300;

/** The vault note that keeps a draft. */
export interface DraftAddress {
  scope: NoteScope;
  key: string;
}

interface Edits<Value> {
  changes: Partial<Value>;
  /** What each changed field held when it was first edited. */
  base: Partial<Value>;
  /** For each environment or instance, its saved name or a unique key, which its secrets follow through renaming. */
  rowKeys?: string[];
  /** Held in memory only. */
  secrets: SecretEdit[];
}

const NO_EDITS: Edits<never> | Edits<object> = { changes: {}, base: {}, secrets: [] };

const useAllEdits = create<Record<string, Edits<object> | undefined>>(() => ({}));
const unstored = new Map<string, DraftAddress>();
let storing: Promise<unknown> = Promise.resolve();

export function same(first: unknown, second: unknown): boolean {
  return first === second || (typeof first === "object" && JSON.stringify(first) === JSON.stringify(second));
}

function keyOf({ scope, key }: DraftAddress): string {
  return `${scope.type}/${"id" in scope ? scope.id : ""}/${key}`;
}

function isDirty({ changes, secrets }: Edits<object>): boolean {
  return Object.keys(changes).length > 0 || secrets.some((secret) => secret.value);
}

/** Brings a draft back from the vault, once, and gives its changes. */
export async function restoreDraft<Value extends object>(address: DraftAddress): Promise<Partial<Value>> {
  const key = keyOf(address);
  if (!useAllEdits.getState()[key]) {
    const note = await queryClient.fetchQuery(commandQuery("note", address, { pure: true }));
    useAllEdits.setState((all) => ({ [key]: all[key] ?? { ...NO_EDITS, ...JSON.parse(note ?? "{}") } }));
  }
  return useAllEdits.getState()[key]?.changes ?? {};
}

/** Writes the drafts that have changed to the vault. */
export function storeDrafts(): Promise<unknown> {
  for (const [key, address] of unstored) {
    const { changes, base, rowKeys } = useAllEdits.getState()[key] ?? NO_EDITS;
    const value = Object.keys(changes).length > 0 ? JSON.stringify({ changes, base, rowKeys }) : null;
    storing = storing.then(() => call("set_note", { ...address, value })).catch(toast.error);
  }
  unstored.clear();
  return storing;
}

/** Unlike other edits, these would not outlast the window. */
export function hasTypedSecrets(): boolean {
  return Object.values(useAllEdits.getState()).some((edits) => edits?.secrets.some((secret) => secret.value));
}

/** Undefined until the draft has been read from the vault. */
export function useHasEdits(address: DraftAddress): boolean | undefined {
  return useAllEdits((all) => {
    const edits = all[keyOf(address)];
    return edits && isDirty(edits);
  });
}

export interface Editing<Value> {
  edit: (patch: Partial<Value>, rowKeys?: string[]) => void;
  dirty: boolean;
  changed: (keyof Value)[];
  /** Fields that were edited here and also changed elsewhere. */
  conflicts: (keyof Value)[];
  resolveConflicts: (winner: "mine" | "theirs") => void;
  discard: () => void;
  /** Drops the edits as they stood at this drawing, and keeps any made since. */
  markSaved: () => void;
  rowKeys: string[] | undefined;
  typedSecrets: SecretEdit[];
  /** An owner of null is the tool itself. Undefined takes the typed value back. */
  typeSecret: (owner: SecretOwner | null, kind: SecretKind, value: string | undefined) => void;
}

export function useEdits<Value extends object>(address: DraftAddress, saved: Value): [Value, Editing<Value>] {
  const key = keyOf(address);
  const edits = useAllEdits((all) => all[key] ?? NO_EDITS) as Edits<Value>;
  const value = useMemo(() => ({ ...saved, ...edits.changes }), [saved, edits.changes]);
  const fields = (part: Partial<Value>): (keyof Value)[] => Object.keys(part) as (keyof Value)[];
  const changed = fields(edits.changes).filter((field) => !same(edits.changes[field], saved[field]));
  const conflicts = changed.filter((field) => !same(edits.base[field], saved[field]));

  function update(next: (current: Edits<Value>) => Partial<Edits<Value>>): void {
    const current = (useAllEdits.getState()[key] ?? NO_EDITS) as Edits<Value>;
    useAllEdits.setState({ [key]: { ...current, ...next(current) } });
    if (unstored.size === 0) setTimeout(storeDrafts, STORE_DELAY_MS);
    unstored.set(key, address);
  }

  function withPatch(current: Edits<Value>, patch: Partial<Value>): Pick<Edits<Value>, "changes" | "base"> {
    const [changes, base] = [{ ...current.changes, ...patch }, { ...current.base }];
    for (const field of fields(patch)) {
      if (!(field in base)) base[field] = saved[field];
      if (!same(patch[field], saved[field])) continue;
      delete changes[field];
      delete base[field];
    }
    return { changes, base };
  }

  const pick = (from: Partial<Value>, wanted: (keyof Value)[]): Partial<Value> =>
    Object.fromEntries(wanted.map((field) => [field, from[field]])) as Partial<Value>;

  const editing: Editing<Value> = {
    edit: (patch, rowKeys) => update((current) => ({ ...withPatch(current, patch), ...(rowKeys && { rowKeys }) })),
    dirty: changed.length > 0 || edits.secrets.some((secret) => secret.value),
    changed,
    conflicts,
    resolveConflicts: (winner) =>
      update((current) =>
        winner === "mine"
          ? { base: { ...current.base, ...pick(saved, conflicts) } }
          : withPatch(current, pick(saved, conflicts)),
      ),
    discard: () => update(() => ({ changes: {}, base: {}, secrets: [], rowKeys: undefined })),
    markSaved: () =>
      update((current) => {
        const later = fields(current.changes).filter((field) => current.changes[field] !== edits.changes[field]);
        const secrets = current.secrets.filter((secret) => !edits.secrets.includes(secret));
        return { changes: pick(current.changes, later), base: pick(value, later), secrets, rowKeys: undefined };
      }),
    rowKeys: edits.rowKeys,
    typedSecrets: edits.secrets,
    typeSecret: (owner, kind, typed) =>
      update((current) => {
        const others = current.secrets.filter((secret) => !(same(secret.owner, owner) && same(secret.kind, kind)));
        return { secrets: typed === undefined ? others : [...others, { owner, kind, value: typed }] };
      }),
  };
  return [value, editing];
}
