import { useEffect, useMemo } from "react";
import { type JsonText, type NoteScope, type ToolId, type ToolsetId, useCommand } from "../../api";
import { toast } from "../../components";
import { restoreDraft, useEdits, useHasEdits } from "../../state/edits";

export interface Remembered<Value> {
  value: Value;
  loaded: boolean;
  edit: (patch: Partial<Value>) => void;
  forget: () => void;
}

/** Choices that the vault keeps as it keeps drafts. `initial` must keep its identity. */
export function useRemembered<Value extends object>(scope: NoteScope, key: string, initial: Value): Remembered<Value> {
  const address = { scope, key };
  const [value, { edit, discard }] = useEdits(address, initial);
  const loaded = useHasEdits(address) !== undefined;
  useEffect(() => {
    if (!loaded) restoreDraft(address).catch(toast.error);
  });
  return { value, loaded, edit, forget: discard };
}

export interface BatchCall {
  tool: ToolId;
  arguments: JsonText;
}

export interface CallInputs {
  arguments: JsonText;
  instance: string | null;
  /** The calls that follow the first in the same request. */
  batch: BatchCall[];
}

/** What the test panel holds for a tool. It starts from the tool's first saved case. */
export function useCallInputs(toolset: ToolsetId, id: ToolId | null): Remembered<CallInputs> {
  const stored = useCommand("tool", id === null ? null : { id });
  const start = stored.data?.entry.cases[0]?.arguments ?? "{}";
  const initial = useMemo((): CallInputs => ({ arguments: start, instance: null, batch: [] }), [start]);
  const scope: NoteScope = id === null ? { type: "toolset", id: toolset } : { type: "tool", id };
  const inputs = useRemembered(scope, "call", initial);
  return { ...inputs, loaded: inputs.loaded && !stored.isLoading };
}
