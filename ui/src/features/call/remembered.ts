import { useEffect, useMemo } from "react";
import {
  type Destination,
  type JsonText,
  prefetch,
  type StoredTool,
  type ToolId,
  type ToolsetId,
  type TypedArguments,
  useCommand,
} from "../../api";
import { toast } from "../../components";
import { callAddress } from "../../state";
import { type DraftAddress, restoreDraft, useEdits, useHasEdits } from "../../state/edits";

export interface Remembered<Value> {
  value: Value;
  loaded: boolean;
  edit: (patch: Partial<Value>) => void;
}

/** Choices that the vault keeps as it keeps drafts. `initial` must keep its identity. */
export function useRemembered<Value extends object>(address: DraftAddress, initial: Value): Remembered<Value> {
  const [value, { edit }] = useEdits(address, initial);
  const loaded = useHasEdits(address) !== undefined;
  useEffect(() => {
    if (!loaded) restoreDraft(address).catch(toast.error);
  });
  return { value, loaded, edit };
}

export interface Typed extends Partial<TypedArguments> {
  arguments: JsonText;
  /** Pointers to the values that History masked, until they are entered again. */
  hidden?: string[];
}

export interface BatchCall extends Typed {
  tool: ToolId;
}

export interface CallInputs extends Typed {
  /** Its `uid`. */
  instance: string | null;
  /** The calls that follow the first in the same request. */
  batch: BatchCall[];
}

function firstArguments(stored: StoredTool | undefined): JsonText {
  return stored?.entry.cases[0]?.arguments ?? "{}";
}

/** A call's arguments are never expanded, so the engine puts in the values. Other tools are spared that question. */
function hasNames(stored: StoredTool | undefined): stored is StoredTool {
  return firstArguments(stored).includes("{{");
}

/** Prefetches what `useCallInputs` reads, and gives the arguments. */
export async function readArguments(toolset: ToolsetId, id: ToolId | null): Promise<JsonText> {
  const [stored, kept] = await Promise.all([
    id === null ? undefined : prefetch("tool", { id }),
    restoreDraft<CallInputs>(callAddress(toolset, id)),
  ]);
  const expanded = hasNames(stored)
    ? await prefetch("first_arguments", { tool: stored.id, destination: { type: "own" } })
    : undefined;
  return kept.arguments ?? expanded ?? firstArguments(stored);
}

/** What the test panel holds for a tool. It starts from the tool's first saved case, once the destination is known. */
export function useCallInputs(
  toolset: ToolsetId,
  id: ToolId | null,
  destination: Destination | null,
): Remembered<CallInputs> {
  const stored = useCommand("tool", id === null ? null : { id });
  const asked = hasNames(stored.data) && destination ? { tool: stored.data.id, destination } : null;
  const expanded = useCommand("first_arguments", asked);
  const start = expanded.data ?? firstArguments(stored.data);
  const initial = useMemo((): CallInputs => ({ arguments: start, instance: null, batch: [] }), [start]);
  const inputs = useRemembered(callAddress(toolset, id), initial);
  return { ...inputs, loaded: inputs.loaded && !stored.isLoading && !(hasNames(stored.data) && expanded.isPending) };
}
