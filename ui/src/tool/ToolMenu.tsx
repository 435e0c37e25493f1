import { CopyPlus, Power, PowerOff, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { ToolRow } from "../api";
import { ContextMenu, toast } from "../components";
import { t } from "../i18n";
import { usePlace } from "../state";
import { deleteTools, duplicateTool, setEnabled } from "./actions";

export interface MenuTarget {
  row: ToolRow;
  x: number;
  y: number;
}

/** A row's context menu. On a selected row it acts on the whole selection. */
export function ToolMenu({ target, onClose }: { target: MenuTarget; onClose: () => void }): ReactNode {
  const { id, enabled } = target.row;
  const { selection, view } = usePlace();
  const ids = view === null && selection.includes(id) ? selection : [id];
  const several = ids.length > 1;
  return (
    <ContextMenu
      at={target}
      onClose={onClose}
      items={[
        !several && {
          label: t("tool-duplicate"),
          icon: CopyPlus,
          onSelect: () => duplicateTool(id).catch(toast.error),
        },
        (several || !enabled) && {
          label: t("tools-enable"),
          icon: Power,
          onSelect: () => setEnabled(ids, true).catch(toast.error),
        },
        (several || enabled) && {
          label: t("tools-disable"),
          icon: PowerOff,
          onSelect: () => setEnabled(ids, false).catch(toast.error),
        },
        "separator",
        { label: t("ui-delete"), icon: Trash2, danger: true, onSelect: () => deleteTools(ids).catch(toast.error) },
      ]}
    />
  );
}
