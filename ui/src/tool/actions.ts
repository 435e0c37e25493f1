import { call, change, refresh, type ToolId } from "../api";
import { confirm, toast } from "../components";
import { t } from "../i18n";
import { openTool, usePlace } from "../state";

export async function duplicateTool(id: ToolId): Promise<void> {
  openTool(await change("duplicate_tool", { id }), "definition");
}

export async function setEnabled(ids: readonly ToolId[], enabled: boolean): Promise<void> {
  await change("set_enabled", { ids: [...ids], enabled });
}

export async function deleteTools(ids: readonly ToolId[]): Promise<void> {
  const [first] = ids;
  if (first === undefined) return;
  const { name } = (await call("tool", { id: first })).entry.tool;
  const title = ids.length === 1 ? t("tool-delete-title", { name }) : t("tools-delete-title", { count: ids.length });
  if (!(await confirm({ title, body: t("tool-delete-body"), action: t("ui-delete"), danger: true }))) return;
  await call("delete_tools", { ids: [...ids] });
  await refresh();
  const { tool } = usePlace.getState();
  openTool(ids.some((id) => id === tool) ? null : tool);
  toast(t("tools-deleted", { count: ids.length }));
}
