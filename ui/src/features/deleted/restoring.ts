import { call, change, type ToolId } from "../../api";
import { toast } from "../../components";
import { t } from "../../i18n";

const RENAMES_NAMED = 5;

/** Brings tools back from Deleted, and says so if another tool has taken a name. */
export async function restoreTools(ids: readonly ToolId[]): Promise<void> {
  const before = new Map((await call("deleted_tools", { toolset: null })).map(({ id, name }) => [id, name]));
  const names = await change("undelete_tools", { ids: [...ids] });
  const renames = ids.flatMap((id, index) => {
    const [old, name] = [before.get(id), names[index]];
    return old && name && old !== name ? t("deleted-renamed", { old, name }) : [];
  });
  const restored = t("deleted-restored", { count: ids.length, name: names[0] ?? "" });
  toast(renames.length > 0 ? renames.slice(0, RENAMES_NAMED).join(" ") : restored);
}
