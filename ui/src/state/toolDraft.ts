import { createContext, useContext, useState } from "react";
import {
  call,
  type Finding,
  type SecretEdit,
  type Tool,
  type ToolCheck,
  type ToolId,
  type ToolsetId,
  useCommand,
  useDebounced,
} from "../api";
import { DRAFT_NOTE, type DraftAddress, type Editing, useEdits } from "./edits";
import { openTool } from "./place";
import { type Rows, rowsOf, type Saving, useSaving } from "./saving";

export interface OpenedTool {
  toolset: ToolsetId;
  /** Null until the first save. */
  id: ToolId | null;
  version: number | null;
  saved: Tool;
}

export interface ToolDraft extends OpenedTool, Editing<Tool>, Saving {
  /** The form as it stands. */
  tool: Tool;
  /** What the engine says of the form, a moment behind the typing. */
  check: ToolCheck | undefined;
  findings: Finding[];
  /** The secrets typed and not yet saved, as `send` takes them. */
  secrets: SecretEdit[];
  instances: Rows;
}

export const DraftContext = createContext<ToolDraft | null>(null);

export function useDraft(): ToolDraft {
  const draft = useContext(DraftContext);
  if (!draft) throw new Error("No tool is open");
  return draft;
}

export function toolDraftAddress(toolset: ToolsetId, id: ToolId | null): DraftAddress {
  return id === null
    ? { scope: { type: "toolset", id: toolset }, key: "new-tool" }
    : { scope: { type: "tool", id }, key: DRAFT_NOTE };
}

/** The typed secrets under their instances' present ids, less those of instances and keys that have gone. */
function secretsToSave(typed: SecretEdit[], tool: Tool, instances: Rows): SecretEdit[] {
  return typed.flatMap((secret) => {
    const { kind } = secret;
    if (!secret.value) return [];
    if (kind.type !== "protected" || kind.instance === "") return [secret];
    const instance = tool.instances[instances.keys.indexOf(kind.instance)];
    return instance?.private_keys.includes(kind.key) ? [{ ...secret, kind: { ...kind, instance: instance.id } }] : [];
  });
}

export function useToolEditing(stored: OpenedTool): ToolDraft {
  const { toolset, id, version, saved } = stored;
  const [tool, editing] = useEdits(toolDraftAddress(toolset, id), saved);
  const check = useCommand("check_tool", { toolset, id, tool: useDebounced(tool) }, { keepPrevious: true }).data;
  const instances = rowsOf(
    tool.instances.map((instance) => instance.id),
    editing.changed.includes("instances") ? editing.rowKeys : undefined,
  );
  const secrets = secretsToSave(editing.typedSecrets, tool, instances);
  const [triedSaving, setTriedSaving] = useState(false);

  const saving = useSaving(editing, async () => {
    setTriedSaving(true);
    const save = { toolset, id, version, tool, secrets, renamed_instances: instances.renames };
    const result = await call("save_tool", { save });
    if (id === null) openTool(result.id);
    return result.findings;
  });

  // A new form does not complain of the fields that the user has not reached yet.
  const reached = ({ field }: Finding): boolean => editing.changed.some((name) => field?.split(".")[0] === name);
  const findings = (check?.findings ?? []).filter((finding) => id !== null || triedSaving || reached(finding));
  return { ...stored, ...editing, ...saving, tool, check, findings, secrets, instances };
}
