import { createContext, useContext, useLayoutEffect, useRef } from "react";
import type { Finding } from "../api";

/** Takes a list's findings that have no room in the form yet. */
export type Float = (list: string, findings: readonly Finding[]) => void;

/** Set by `Steady`, while the user types in it. */
export const TypingContext = createContext<Float | null>(null);

/** The value as it was when the typing began, for whatever would move the form by changing. */
export function useSteady<Value>(value: Value): Value {
  const isTyping = useContext(TypingContext) !== null;
  const before = useRef(value);
  useLayoutEffect(() => {
    if (!isTyping) before.current = value;
  });
  return isTyping ? before.current : value;
}

type Key = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "altKey">;

const EDITING_KEYS = ["Backspace", "Delete", "Process", "Dead"];
const EDITING_CHORDS = ["KeyV", "KeyX", "KeyZ", "KeyY"];
const COMMAND_CHORDS = /^(Key[^ACVXYZ]|Digit\d)$/;

/** What a key in a text field does to the typing. Moving the cursor does nothing to it. */
export function effectOfKey({ key, code, ctrlKey, metaKey, altKey }: Key, hasLines: boolean): "types" | "ends" | null {
  // AltGr, which types a character, comes as Ctrl and Alt.
  const isChord = (ctrlKey && !altKey) || metaKey;
  if (key === "Enter") return hasLines && !isChord ? "types" : "ends";
  if (/^(Tab|Escape|F\d+)$/.test(key) || (isChord && COMMAND_CHORDS.test(code))) return "ends";
  return EDITING_KEYS.includes(key) || (isChord ? EDITING_CHORDS.includes(code) : key.length === 1) ? "types" : null;
}
