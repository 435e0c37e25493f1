import { describe, expect, test } from "vitest";
import type { FieldChange } from "../api";
import {
  afterSave,
  changedFields,
  emptyDraft,
  fromNote,
  hasSecretEdits,
  isBehind,
  needsMerge,
  rebased,
  type SecretPlace,
  toNote,
  withPatch,
  withSecret,
} from "./draft";

const SAVED = { name: "lookup", url: "/a", title: { en: "Find", ru: "Найти" } };
const SIGNING: SecretPlace = { owner: null, kind: { type: "signing" } };
const SHARED: SecretPlace = { owner: { type: "toolset" }, kind: { type: "signing" } };

const edited = (patch: Partial<typeof SAVED>) => withPatch(emptyDraft<typeof SAVED>(), patch, SAVED);

function conflict(field: string, side: FieldChange["side"] = "mine"): FieldChange {
  return { key: field, field, item: "", kind: "conflict", mine: "", theirs: "", side, open: true };
}

describe("an edit", () => {
  test("remembers what the field held first", () => {
    const draft = withPatch(edited({ url: "/b" }), { url: "/c" }, SAVED);
    expect([draft.changes, draft.base]).toEqual([{ url: "/c" }, { url: "/a" }]);
    expect(changedFields(draft, SAVED)).toEqual(["url"]);
  });

  test("that is undone by hand leaves nothing", () => {
    const draft = withPatch(edited({ title: { en: "Seek", ru: "" } }), { title: { ...SAVED.title } }, SAVED);
    expect(toNote(draft)).toBeNull();
  });

  test("needs a merge only when its own field is saved anew", () => {
    expect(needsMerge(edited({ url: "/b" }), { ...SAVED, name: "other" })).toBe(false);
    expect(needsMerge(edited({ url: "/b" }), { ...SAVED, url: "/theirs" })).toBe(true);
    expect(needsMerge({ ...edited({ url: "/b" }), saving: true }, { ...SAVED, url: "/b" })).toBe(false);
  });

  test("made from a drawing before a merge is merged again", () => {
    const drawn = edited({ title: { en: "Find", ru: "Искать" } });
    const newer = { ...SAVED, title: { en: "Seek", ru: "Найти" } };
    const value = { ...newer, title: { en: "Seek", ru: "Искать" } };
    const merged = rebased(drawn, newer, { value, base: newer, changes: [] });
    expect(isBehind(merged, newer)).toBe(false);
    expect(needsMerge(withPatch(merged, { title: { en: "Find", ru: "Ищем" } }, SAVED, drawn), newer)).toBe(true);
  });
});

describe("a conflict", () => {
  const newer = { ...SAVED, url: "/theirs" };
  const asked = rebased(edited({ url: "/mine" }), newer, {
    value: { ...SAVED, url: "/mine" },
    base: SAVED,
    changes: [conflict("url"), { ...conflict("name"), open: false }],
  });

  test("keeps the edit, and is merged again only after another edit or save", () => {
    expect([asked.changes, asked.conflicts]).toEqual([{ url: "/mine" }, [conflict("url")]]);
    expect(needsMerge(asked, newer)).toBe(false);
    expect(needsMerge(asked, { ...SAVED, url: "/third" })).toBe(true);
    expect(needsMerge(withPatch(asked, { url: "/mine2" }, newer), newer)).toBe(true);
  });

  test("is found again after a restart", () => {
    expect(needsMerge(fromNote(toNote(asked)), newer)).toBe(true);
  });

  test("ends when the user types the saved value", () => {
    expect(withPatch(asked, { url: "/theirs" }, newer).conflicts).toEqual([]);
  });

  test("that the merge gives to the saved side still waits for its answer", () => {
    const draft = rebased(edited({ url: "/mine" }), newer, {
      value: newer,
      base: newer,
      changes: [conflict("url", "theirs")],
    });
    expect([draft.changes, draft.base, draft.conflicts.length]).toEqual([{ url: "/mine" }, { url: "/a" }, 1]);
  });
});

describe("a save", () => {
  const sent = withSecret(edited({ name: "find", url: "/b" }), SIGNING, "first");

  test("drops what it sent", () => {
    expect(afterSave({ ...sent, saving: true }, sent)).toEqual(emptyDraft());
  });

  test("keeps later edits and secrets, as edits of what it sent", () => {
    const later = withSecret(withPatch({ ...sent, saving: true }, { url: "/bc" }, SAVED), SHARED, "second");
    const { changes, base, secrets } = afterSave(later, sent);
    expect([changes, base, secrets]).toEqual([{ url: "/bc" }, { url: "/b" }, [{ ...SHARED, value: "second" }]]);
  });

  test("keeps what it left out, as an edit of what that began on", () => {
    const { changes, base } = afterSave({ ...sent, saving: true }, sent, ["url"]);
    expect([changes, base]).toEqual([{ url: "/b" }, { url: SAVED.url }]);
  });

  test("keeps a return to the old value", () => {
    const later = withPatch({ ...sent, saving: true }, { url: SAVED.url }, SAVED);
    expect(afterSave(later, sent).changes).toEqual({ url: SAVED.url });
  });
});

describe("the note", () => {
  test("holds the changes and their base", () => {
    const note = toNote(edited({ url: "/b" }));
    expect(JSON.parse(note ?? "")).toEqual({ changes: { url: "/b" }, base: { url: "/a" } });
    expect(fromNote(note)).toEqual(edited({ url: "/b" }));
    expect(fromNote(null)).toEqual(emptyDraft());
  });

  test("says that a secret was typed, and never what", () => {
    const note = toNote(withSecret(emptyDraft(), SIGNING, "canary"));
    expect(note).not.toContain("canary");
    const restored = fromNote<object>(note);
    expect([restored.secrets, restored.lostSecrets, hasSecretEdits(restored)]).toEqual([[], [SIGNING], true]);
    expect(toNote(restored)).toBe(note);
    expect(toNote(withSecret(restored, SIGNING, "again"))).toBe(note);
  });

  test("is not made for a secret that is blank or taken back", () => {
    expect(toNote(withSecret(emptyDraft(), SIGNING, ""))).toBeNull();
    expect(toNote(withSecret(withSecret(emptyDraft(), SIGNING, "canary"), SIGNING, undefined))).toBeNull();
  });
});
