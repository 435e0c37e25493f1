import { atMost, call, isProblem, type PlatformId, prefetch, type Tool, type ToolId, type ToolsetId } from "../api";
import { readForTool } from "../registry";
import { type OpenedTool, toolDraftAddress } from "../state";
import { restoreDraft } from "../state/edits";

/** Past this, the form is drawn and its slower parts follow. */
const LONGEST_WAIT_MS = 40;

/** Null where the tool has been deleted. */
async function readSaved(toolset: ToolsetId, id: ToolId | null): Promise<OpenedTool | null> {
  if (id === null) return { toolset, id, version: null, saved: await call("blank_tool", {}) };
  try {
    const stored = await call("tool", { id });
    return stored.toolset === toolset ? { toolset, id, version: stored.version, saved: stored.entry.tool } : null;
  } catch (error) {
    if (isProblem(error) && error.message.code === "vault-tool-gone") return null;
    throw error;
  }
}

/** With `ahead`, it also reads what the form and the test panel will ask for. */
export async function readTool(
  toolset: ToolsetId,
  id: ToolId | null,
  ahead: { platform: PlatformId } | undefined,
): Promise<OpenedTool | null> {
  const [opened, changes] = await Promise.all([
    readSaved(toolset, id),
    restoreDraft<Tool>(toolDraftAddress(toolset, id)),
  ]);
  if (!opened || !ahead) return opened;
  const tool = { ...opened.saved, ...changes };
  const parts = [
    prefetch("check_tool", { toolset, id, tool }),
    prefetch("secret_states", { toolset, tool: id }),
    readForTool({ toolset, id, tool, ...ahead }),
  ];
  await atMost(LONGEST_WAIT_MS, Promise.all(parts));
  return opened;
}
