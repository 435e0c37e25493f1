import { expect, test } from "vitest";
import { effectOfKey } from "./typing";

const plain = (key: string) => ({ key, code: "", ctrlKey: false, metaKey: false, altKey: false });
const chord = (key: string, code: string) => ({ ...plain(key), code, ctrlKey: true });

test("letters, deleting and pasting are typing, on any layout", () => {
  const altGr = { ...chord("@", "KeyQ"), altKey: true };
  for (const key of [plain("a"), plain("я"), plain("Backspace"), chord("м", "KeyV"), altGr]) {
    expect(effectOfKey(key, false)).toBe("types");
  }
});

test("leaving the field or running a command ends it", () => {
  for (const key of [plain("Tab"), plain("F6"), chord("ы", "KeyS"), chord("2", "Digit2"), chord("Enter", "Enter")]) {
    expect(effectOfKey(key, true)).toBe("ends");
  }
});

test("Enter is typing only where there are lines", () => {
  expect([effectOfKey(plain("Enter"), true), effectOfKey(plain("Enter"), false)]).toEqual(["types", "ends"]);
});

test("moving the cursor, selecting and copying change nothing", () => {
  for (const key of [plain("ArrowLeft"), plain("Shift"), chord("a", "KeyA"), chord("c", "KeyC")]) {
    expect(effectOfKey(key, false)).toBeNull();
  }
});
