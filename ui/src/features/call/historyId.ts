import { type ToolId, type ToolsetId, useCommand } from "../../api";
import type { Place } from "../../state";

/** The id that History files a tool's calls under. A new tool has one from its first call on. */
export function useHistoryId(toolset: ToolsetId, tool: Place["tool"]): ToolId | null {
  const reserved = useCommand("new_tool_id", tool === "new" ? { toolset } : null).data;
  return tool === "new" ? (reserved ?? null) : tool;
}
