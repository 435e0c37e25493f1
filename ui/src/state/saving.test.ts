import { beforeEach, expect, test, vi } from "vitest";
import type { FieldChange } from "../api";
import { withPatch, withSecret } from "./draft";
import {
  type DraftAddress,
  discardDraft,
  draftAt,
  hasTypedSecrets,
  moveDraft,
  restoreDraft,
  storeDrafts,
  updateDraft,
} from "./edits";
import { type Merge, mergeDraft, type Original, saveDraft } from "./saving";

const notes = vi.hoisted(() => new Map<string, string | null>());

vi.mock("../components", () => ({ toast: { error: (error: unknown) => Promise.reject(error) } }));
vi.mock("../api", () => ({
  refresh: async () => {},
  async call(command: string, { key, value = null }: { key: string; value?: string | null }) {
    await new Promise((resolve) => setTimeout(resolve));
    return command === "note" ? (notes.get(key) ?? null) : notes.set(key, value);
  },
}));

type Texts = { title: { en: string; ru: string } };

const texts = (en: string, ru: string): Texts => ({ title: { en, ru } });
const FIRST = texts("one", "один");

let address: DraftAddress;
let stored: { saved: Texts; version: number };
let count = 0;

beforeEach(() => {
  address = { scope: { type: "vault" }, key: `draft-${++count}` };
  stored = { saved: FIRST, version: 1 };
});

function type(patch: Texts): void {
  updateDraft<Texts>(address, (draft) => withPatch(draft, patch, FIRST));
}

/** Stands in for the engine, where the other side has changed only the English. */
const merge: Merge<Texts> = async ({ base, draft, saved, choices }) => {
  const [mine, theirs] = [draft.title.en, saved.title.en];
  const open = mine !== base.title.en && !choices.en;
  const side = mine === base.title.en ? "theirs" : (choices.en ?? "mine");
  const change: FieldChange = { key: "en", field: "title", item: "en", kind: "conflict", mine, theirs, side, open };
  return {
    value: texts(side === "mine" ? mine : theirs, draft.title.ru),
    base: open ? base : saved,
    changes: [change],
  };
};

function original(meanwhile = (): void => {}): Original<Texts> {
  return {
    read: async () => stored,
    merge,
    async write(saved, version) {
      meanwhile();
      if (version !== stored.version) throw new Error("changed elsewhere");
      stored = { saved, version: stored.version + 1 };
      return { saved, notes: [] };
    },
  };
}

test("a draft is read from its note once, and the window's edits then win", async () => {
  notes.set(address.key, JSON.stringify({ changes: texts("two", "один"), base: FIRST }));
  expect(await restoreDraft(address)).toEqual(texts("two", "один"));
  type(texts("three", "один"));
  expect(await restoreDraft(address)).toEqual(texts("three", "один"));
});

test("Discard drops edits and secrets, and a write on its way does not bring the note back", async () => {
  type(texts("two", "один"));
  updateDraft(address, (draft) => withSecret(draft, { owner: null, kind: { type: "signing" } }, "canary"));
  await storeDrafts();
  expect([notes.get(address.key)?.includes("canary"), hasTypedSecrets()]).toEqual([false, true]);
  type(texts("three", "один"));
  void storeDrafts();
  discardDraft(address);
  await storeDrafts();
  expect([notes.get(address.key), hasTypedSecrets()]).toEqual([null, false]);
});

test("a moved draft leaves nothing behind", async () => {
  type(texts("two", "один"));
  moveDraft(address, { ...address, key: "moved" });
  await storeDrafts();
  expect([notes.get(address.key), notes.get("moved")]).toEqual([null, expect.stringContaining("two")]);
});

test("typing while a merge is on its way loses neither side", async () => {
  type(texts("one", "дв"));
  const merging = mergeDraft(address, texts("two", "один"), merge);
  type(texts("one", "два"));
  await merging;
  expect(draftAt(address)).toMatchObject({ changes: texts("two", "два"), base: texts("two", "один"), conflicts: [] });
});

test("a merge that a newer save has overtaken changes nothing", async () => {
  type(texts("one", "два"));
  const before = draftAt(address);
  await mergeDraft(address, texts("two", "один"), merge, { signal: AbortSignal.abort() });
  expect(draftAt(address)).toBe(before);
});

test("Save merges with a newer save that the window has not seen", async () => {
  type(texts("one", "два"));
  stored = { saved: texts("two", "один"), version: 2 };
  await saveDraft(address, original(), {});
  expect([stored.saved, notes.get(address.key)]).toEqual([texts("two", "два"), null]);
});

test("Save writes nothing until a conflict is answered", async () => {
  type(texts("mine", "два"));
  stored = { saved: texts("theirs", "один"), version: 2 };
  expect(await saveDraft(address, original(), {})).toBeNull();
  expect([stored.version, draftAt(address).saving]).toEqual([2, false]);
  await saveDraft(address, original(), { en: "theirs" });
  expect(stored.saved).toEqual(texts("theirs", "два"));
});

test("a refused Save keeps the draft", async () => {
  type(texts("one", "два"));
  const overtake = (): void => {
    stored = { saved: texts("two", "один"), version: 2 };
  };
  await expect(saveDraft(address, original(overtake), {})).rejects.toThrow("changed elsewhere");
  expect(draftAt(address)).toMatchObject({ changes: texts("one", "два"), saving: false });
});

test("what is typed during a Save that merged does not undo the other change", async () => {
  type(texts("one", "дв"));
  stored = { saved: texts("two", "один"), version: 2 };
  await saveDraft(
    address,
    original(() => type(texts("one", "два"))),
    {},
  );
  expect(stored.saved).toEqual(texts("two", "дв"));
  await saveDraft(address, original(), {});
  expect(stored.saved).toEqual(texts("two", "два"));
});
