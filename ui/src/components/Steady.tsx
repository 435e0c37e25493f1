import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  type SyntheticEvent,
  useCallback,
  useContext,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { flushSync } from "react-dom";
import type { Finding } from "../api";
import { Findings, findingKey } from "./Findings";
import styles from "./feedback.module.css";
import { Floating } from "./overlays";
import { holdInPlace, TEXT_FIELDS } from "./steadyField";
import { effectOfKey, type Float, TypingContext } from "./typing";

const MOST_FLOATING = 3;

function fieldOf({ target, currentTarget }: SyntheticEvent): Element | null {
  // React also brings the events of a dialog that the form has opened.
  return target instanceof Element && currentTarget.contains(target) ? target.closest(TEXT_FIELDS) : null;
}

/**
 * A form that keeps still from the first key typed in it until the next click has landed, or Tab, Enter or a shortcut.
 * Meanwhile a finding that has gone keeps its room, and a new one floats over the field.
 */
export function Steady({ children }: { children: ReactNode }): ReactNode {
  const [field, setField] = useState<Element | null>(null);
  const [lists, setLists] = useState<Record<string, readonly Finding[]>>({});
  const float = useCallback<Float>((list, findings) => setLists((all) => ({ ...all, [list]: findings })), []);

  function onKey(event: KeyboardEvent): void {
    const typedIn = fieldOf(event);
    if (!typedIn) return;
    const effect = effectOfKey(event, !typedIn.matches("input"));
    if (effect) setField(effect === "types" ? typedIn : null);
  }

  /** The middle button pastes, and the right one opens a menu that can. */
  function onPress(event: PointerEvent): void {
    const pressed = fieldOf(event);
    if (pressed && event.button !== 0) setField(pressed);
  }

  useEffect(() => {
    if (!field) return;
    const end = ({ target }: Event): void => {
      if (!(target instanceof Element) || field.contains(target)) return;
      // The findings of the last keys may come after the click, so what was clicked is held for a while.
      const isDrawn = (): boolean => target.getClientRects().length > 0;
      setTimeout(() => holdInPlace(target, isDrawn, () => flushSync(() => setField(null))));
    };
    const listening = new AbortController();
    window.addEventListener("pointerup", end, { capture: true, signal: listening.signal });
    // A native list takes the release of the pointer for itself.
    window.addEventListener("change", (event) => event.target instanceof HTMLSelectElement && end(event), {
      capture: true,
      signal: listening.signal,
    });
    return () => listening.abort();
  }, [field]);

  const floating = new Map(Object.values(lists).flatMap((list) => list.map((one) => [findingKey(one), one] as const)));
  return (
    <>
      <div style={{ display: "contents" }} onKeyDownCapture={onKey} onPointerDownCapture={onPress}>
        <TypingContext value={field && float}>{children}</TypingContext>
      </div>
      {field?.isConnected && floating.size > 0 && (
        <Floating under={{ current: field }} side="top" passive role="status" className={styles.floating}>
          <TypingContext value={null}>
            <Findings compact unlinked findings={[...floating.values()].slice(0, MOST_FLOATING)} />
          </TypingContext>
        </Floating>
      )}
    </>
  );
}

/** For a preview that follows the typing: it keeps its height meanwhile, and scrolls. */
export function SteadyHeight({ children }: { children: ReactNode }): ReactNode {
  const [box, isTyping] = [useRef<HTMLDivElement>(null), useContext(TypingContext) !== null];
  const [height, setHeight] = useState<number>();
  useLayoutEffect(() => setHeight(isTyping ? box.current?.getBoundingClientRect().height : undefined), [box, isTyping]);
  return (
    <div ref={box} style={{ height, minWidth: 0, overflowY: height === undefined ? undefined : "auto" }}>
      {children}
    </div>
  );
}
