import { call, change, refresh, type ToolId } from "../api";
import { confirm, toast } from "../components";
import { t } from "../i18n";
import { openTool, unsavedForm, usePlace } from "../state";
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
  const question =
    ids.length === 1
      ? { title: t("tool-delete-title", { name: names }), body: t("tool-delete-body") }
      : { title: t("tools-delete-title", { count: ids.length }), body: `${names}. ${t("tool-delete-body")}` };
  if (!(await confirm({ ...question, action: t("ui-delete"), danger: true }))) return;
  await call("delete_tools", { ids: [...ids] });
  await refresh();
  const { tool } = usePlace.getState();
  openTool(ids.some((id) => id === tool) ? null : tool);
  toast(t("tools-deleted", { count: ids.length }));
}
