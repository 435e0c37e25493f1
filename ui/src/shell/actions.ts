import { call, change, refresh, type ToolsetId } from "../api";
import { confirm, toast } from "../components";
import { fileName } from "../features/linked-file/linking";
import { t } from "../i18n";
import { openToolset } from "../state";

export async function startDemo(): Promise<void> {
  const demo = await call("start_demo", {});
  openToolset(demo.toolset, demo.tool);
  await refresh();
}

export async function deleteToolset(id: ToolsetId): Promise<void> {
  const row = (await call("toolsets", {})).find((toolset) => toolset.id === id);
  if (!row) return;
  const title = t("toolset-delete-title", { name: row.name });
  const file = await call("linked_file", { toolset: id });
  const stays = file ? ` ${t("linkfile-stays", { name: fileName(file) })}` : "";
  const body = t("toolset-delete-body", { count: row.tools }) + stays;
  if (!(await confirm({ title, body, action: t("ui-delete"), danger: true }))) return;
  const slow = setTimeout(() => toast(t("toolset-deleting", { name: row.name })), 700);
  await change("delete_toolset", { id }).finally(() => clearTimeout(slow));
}

/** Moves the focus to the next of the sidebar, the form and the test panel. */
export function focusNextPane(): void {
  const panes = [...document.querySelectorAll("[data-pane], main:not(:has([data-pane]))")];
  const next = panes[(panes.findIndex((pane) => pane.contains(document.activeElement)) + 1) % panes.length];
  const first = (selector: string): HTMLElement | null | undefined => next?.querySelector<HTMLElement>(selector);
  (first("[role=listbox], input:not([type=checkbox], [type=radio]), textarea") ?? first("button:enabled"))?.focus();
}
