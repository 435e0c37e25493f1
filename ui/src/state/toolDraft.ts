import { createContext, useContext, useState } from "react";
import {
  call,
  type Finding,
  type OpenForm,
  refresh,
  type SecretEdit,
  type Tool,
  type ToolCheck,
  type ToolId,
  type ToolsetId,
  useCommand,
  useDebounced,
} from "../api";
import { toast } from "../components";
import { say, t } from "../i18n";
import { DRAFT_NOTE, type DraftAddress, discardDraft, draftAt, moveDraft, restoreDraft, storeDrafts } from "./edits";
import { type Form, useForm } from "./form";
import { editsSettled } from "./jsonEdits";
import { endNewTool } from "./newTool";
import { openTab, usePlace } from "./place";
import { withSavedFixedUids } from "./savedIds";
import { type Merge, merged, type Original, saveDraft } from "./saving";
import { hasRowInTool, showsOwner } from "./secretRows";

export interface OpenedTool {
  toolset: ToolsetId;
  /** Null until the first save. */
  id: ToolId | null;
  version: number | null;
  saved: Tool;
  /** It went to Deleted while it was open, and `saved` is how it last stood. */
  isDeleted?: boolean;
}

export interface ToolDraft extends OpenedTool, Form<Tool> {
  /** The form as it stands. */
  tool: Tool;
  /** What the engine says of the form, a moment behind the typing. */
  check: ToolCheck | undefined;
  findings: Finding[];
  /** The secrets typed and not yet saved, as `send` takes them. */
  secrets: SecretEdit[];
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

/** What the test panel holds for the tool. */
export function callAddress(toolset: ToolsetId, id: ToolId | null): DraftAddress {
  return { ...toolDraftAddress(toolset, id), key: "call" };
}

const mergeTool: Merge<Tool> = (sides) => call("merge_tool_draft", sides);

function typedInRows(tool: Tool, typed: SecretEdit[]): SecretEdit[] {
  return typed.filter((secret) => secret.value && hasRowInTool(tool, secret));
}

/** Less the secrets that were typed under another authentication. It asks anew, since the drawn check lags. */
async function forShownOwners({ toolset, id, draft, secrets }: OpenForm): Promise<SecretEdit[]> {
  if (secrets.length === 0) return [];
  const [{ secret_scope }, stored] = await Promise.all([
    call("check_tool", { toolset, id, tool: draft }),
    call("secret_states", { toolset, tool: id }),
  ]);
  return secrets.filter((secret) => showsOwner(secret_scope, stored, secret));
}

/** A tool's form as it stands, whether or not it is open. Null if it has no edits. */
export async function unsavedForm(id: ToolId): Promise<OpenForm | null> {
  await editsSettled();
  const { toolset, entry } = await call("tool", { id });
  const address = toolDraftAddress(toolset, id);
  await restoreDraft(address);
  const { changes, secrets } = await merged(draftAt<Tool>(address), entry.tool, mergeTool);
  if (Object.keys(changes).length === 0 && secrets.length === 0) return null;
  const draft = { ...entry.tool, ...changes };
  const form = { toolset, id, draft, secrets: typedInRows(draft, secrets) };
  return { ...form, secrets: await forShownOwners(form) };
}

async function discardNewTool(toolset: ToolsetId): Promise<void> {
  discardDraft(toolDraftAddress(toolset, null));
  discardDraft(callAddress(toolset, null));
  await storeDrafts();
  await call("discard_new_tool", { toolset });
  endNewTool(toolset, null);
  await refresh();
}

/** What was typed during the first save, in the form or the test panel, now belongs to the saved tool. */
function handOverNewTool(toolset: ToolsetId, id: ToolId): void {
  moveDraft(toolDraftAddress(toolset, null), toolDraftAddress(toolset, id));
  moveDraft(callAddress(toolset, null), callAddress(toolset, id));
  endNewTool(toolset, id);
  const place = usePlace.getState();
  if (place.toolset === toolset && place.tool === "new") usePlace.setState({ tool: id });
}

/** Reads a tool ahead, so that its form can take the new tool's place between two keystrokes. */
type ReadAhead = (id: ToolId) => Promise<unknown>;

function originalTool({ toolset, id, saved }: OpenedTool, readAhead?: ReadAhead): Original<Tool> {
  const read = async (stored: ToolId): Promise<{ saved: Tool; version: number }> => {
    const { entry, version } = await call("tool", { id: stored });
    return { saved: entry.tool, version };
  };
  return {
    read: async () => (id === null ? { saved, version: null } : read(id)),
    merge: mergeTool,
    async write(tool, version, typed) {
      const inRows = typedInRows(tool, typed);
      const secrets = await forShownOwners({ toolset, id, draft: tool, secrets: inRows });
      // The engine moves the test panel's note to a new tool as it saves.
      if (id === null) await storeDrafts();
      const result = await call("save_tool", { save: { toolset, id, version, tool, secrets } });
      const [stored] = await Promise.all([read(result.id), id === null && readAhead?.(result.id)]);
      const notes = result.findings.map((finding) => say(finding.message));
      return {
        saved: stored.saved,
        notes: secrets.length < inRows.length ? [...notes, t("draft-secret-left-out")] : notes,
        withSavedIds: (later) => withSavedFixedUids(later, tool, stored.saved),
        finish: id === null ? () => handOverNewTool(toolset, result.id) : undefined,
      };
    },
  };
}

/** Saves the draft of a tool whose form is not open. It writes nothing, and gives false, while a conflict is unanswered. */
export async function saveToolDraft(id: ToolId): Promise<boolean> {
  const { toolset, entry, version } = await call("tool", { id });
  const address = toolDraftAddress(toolset, id);
  await restoreDraft(address);
  const written = await saveDraft(address, originalTool({ toolset, id, version, saved: entry.tool }), {});
  if (written) toast([t("draft-saved"), ...written.notes].join(" "));
  return written !== null;
}

export function useToolEditing(opened: OpenedTool, readAhead: ReadAhead): ToolDraft {
  const { toolset, id, saved } = opened;
  const [triedSaving, setTriedSaving] = useState(false);
  const original = originalTool(opened, readAhead);
  const write: typeof original.write = (...sent) => {
    setTriedSaving(true);
    return original.write(...sent);
  };
  const [tool, form] = useForm(toolDraftAddress(toolset, id), saved, { ...original, write }, () =>
    openTab("definition"),
  );

  // The authentication says whose secret the form shows, so its check does not wait for a pause in the typing.
  const paused = useDebounced(tool);
  const checked = paused.http.auth?.type === tool.http.auth?.type ? paused : tool;
  const check = useCommand("check_tool", { toolset, id, tool: checked }, { keepPrevious: true }).data;
  const stored = useCommand("secret_states", { toolset, tool: id }).data ?? [];
  const secrets = typedInRows(tool, form.typedSecrets).filter(
    (secret) => check && showsOwner(check.secret_scope, stored, secret),
  );

  function discardNew(): void {
    setTriedSaving(false);
    discardNewTool(toolset).catch(toast.error);
  }

  // A new form does not complain of the fields that the user has not reached yet.
  const reached = ({ field }: Finding): boolean => form.changed.some((name) => field?.split(".")[0] === name);
  const findings = (check?.findings ?? []).filter((finding) => id !== null || triedSaving || reached(finding));
  const discard = id === null ? discardNew : form.discard;
  return { ...opened, ...form, discard, tool, check, findings, secrets };
}
