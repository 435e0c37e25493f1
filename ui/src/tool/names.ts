import { call, type ToolId } from "../api";
import { t } from "../i18n";

const MOST_NAMED = 12;

/** The tools' names as one line. Of very many, the first few and a count. */
export async function nameTools(ids: readonly ToolId[]): Promise<string> {
  const tools = await Promise.all(ids.slice(0, MOST_NAMED).map((id) => call("tool", { id })));
  const names = tools.map(({ entry }) => entry.tool.name).join(", ");
  return ids.length > MOST_NAMED ? t("tools-and-more", { names, count: ids.length - MOST_NAMED }) : names;
}
