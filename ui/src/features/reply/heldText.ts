/** Texts that the engine holds for as long as they are drawn. */
import { useEffect, useMemo, useState } from "react";
import { type CommandArgs, call, type HeldText, useCommand } from "../../api";
import { ALL_OPEN } from "./folds";
import { rowsAround } from "./viewport";

export interface ShownText {
  /** Only its start, where it is `held`. */
  text: string;
  held?: HeldText;
}

export interface Holding {
  /** Undefined until the engine has answered, and null if it has nothing to hold. */
  held?: HeldText | null;
  error?: unknown;
}

export function mayBeJson(text: string): boolean {
  return /^\s*[[{]/.test(text);
}

/** The arguments that give the rows with which its tree opens. */
export function firstRows({ text, held }: { text: string; held?: HeldText | null }): CommandArgs<"value_rows"> | null {
  return held && mayBeJson(text) ? { id: held.id, folds: ALL_OPEN, ...rowsAround(0) } : null;
}

/** The last answer stays until the next has come. */
function useHolding(hold: (() => Promise<HeldText | null>) | null): Holding {
  const [holding, setHolding] = useState<Holding>({});
  useEffect(() => {
    if (!hold) return setHolding((last) => (last.held === undefined && !last.error ? last : {}));
    let current = true;
    hold().then(
      (held) => (current ? setHolding({ held }) : release(held)),
      (error) => current && setHolding({ error }),
    );
    return () => {
      current = false;
    };
  }, [hold]);
  useEffect(() => () => release(holding.held), [holding]);
  return hold ? holding : {};
}

function release(held: Holding["held"]): void {
  if (held) void call("release_texts", { ids: [held.id] });
}

/** The engine's copy of a text that may be JSON, or whose tokens are counted. */
export function useHeld({ text, held }: ShownText, isCounted = false): Holding {
  const isWanted = !held && (isCounted || mayBeJson(text));
  const hold = useMemo(() => (isWanted ? () => call("hold_text", { text }) : null), [text, isWanted]);
  const holding = useHolding(hold);
  return isWanted ? holding : { held: held ?? null };
}

/** What the model would get of a reply. With either argument absent it waits. */
export function useKept(id: number | undefined, keep: string[] | null): Holding {
  return useHolding(useMemo(() => (id && keep ? () => call("hold_kept", { id, keep }) : null), [id, keep]));
}

/** Undefined until they are counted. */
export function useTokens(held: Holding["held"], keepPrevious = false): number | undefined {
  return useCommand("text_tokens", held ? { id: held.id } : null, { pure: true, keepPrevious }).data;
}
