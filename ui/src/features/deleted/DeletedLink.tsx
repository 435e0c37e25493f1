import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useCommand } from "../../api";
import { t } from "../../i18n";
import { SidebarNote } from "../../shell/SidebarNote";
import { useToolset } from "../../state";

export function DeletedLink(): ReactNode {
  const count = useCommand("deleted_count", { toolset: useToolset().id }).data;
  if (!count) return null;
  return (
    <SidebarNote view="deleted" icon={Trash2}>
      {t("deleted-link", { count })}
    </SidebarNote>
  );
}
