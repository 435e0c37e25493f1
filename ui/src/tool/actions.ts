import { call, change, refresh, type ToolId } from "../api";
import { confirm, toast } from "../components";
import { restoreTools } from "../features/deleted/restoring";
import { t } from "../i18n";
import { openTool, openToolset, storeDrafts, unsavedForm, usePlace } from "../state";
import { nameTools } from "./names";

export async function duplicateTool(id: ToolId): Promise<void> {
  openTool(await change("duplicate_tool", { id, unsaved: await unsavedForm(id) }), "definition");
}

export async function setEnabled(ids: readonly ToolId[], enabled: boolean): Promise<void> {
  await change("set_enabled", { ids: [...ids], enabled });
}

export async function deleteTools(ids: readonly ToolId[]): Promise<void> {
  if (ids.length === 0) return;
  const names = await nameTools(ids);
  const count = ids.length;
  const file = await call("linked_file", { toolset: usePlace.getState().toolset ?? 0 });
  const body = t(file ? "deleted-move-linked-body" : "deleted-move-body", { count });
  const question =
    count === 1
      ? { title: t("tool-delete-title", { name: names }), body }
      : { title: t("tools-delete-title", { count }), body: `${names}. ${body}` };
  if (!(await confirm({ ...question, action: t("ui-delete"), danger: true }))) return;
  // Unsaved edits go to Deleted with their tool.
  await storeDrafts();
  await call("delete_tools", { ids: [...ids] });
  const refreshed = refresh();
  const { toolset, tool } = usePlace.getState();
  usePlace.setState({ tool: ids.some((id) => id === tool) ? null : tool, selection: [] });
  await refreshed;
  async function undo(): Promise<void> {
    await restoreTools(ids);
    openToolset(toolset, ids[0]);
  }
  toast(t("deleted-moved", { count, names }), { label: t("deleted-undo"), run: undo });
}
