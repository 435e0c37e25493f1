import { ChevronsUpDown, Pencil, Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, Button, Menu, toast } from "../components";
import { linkItem, openItem, useLinkedFile } from "../features/linked-file/linking";
import { t } from "../i18n";
import { openToolset, useProfiles, useToolset, useToolsets } from "../state";
import { deleteToolset } from "./actions";
import { openDialog } from "./dialogs";
import styles from "./shell.module.css";

export function ToolsetSwitcher(): ReactNode {
  const { id, toolset, profile } = useToolset();
  const profiles = useProfiles();
  const file = useLinkedFile();
  const choices = useToolsets().map((row) => ({
    label: row.name,
    checked: row.id === id,
    aside: <Badge>{profiles.find((known) => known.id === row.platform)?.label}</Badge>,
    onSelect: () => row.id !== id && openToolset(row.id),
  }));
  return (
    <Menu
      align="start"
      trigger={
        <Button className={styles.switcher} title={t("toolset-switch")}>
          <span className="truncate">{toolset.name}</span>
          <Badge>{profile.label}</Badge>
          <ChevronsUpDown aria-hidden />
        </Button>
      }
      items={[
        ...choices,
        "separator",
        { label: t("menu-new-toolset"), icon: Plus, onSelect: () => openDialog("new-toolset") },
        openItem(),
        "separator",
        linkItem(file),
        { label: t("toolset-rename"), icon: Pencil, onSelect: () => openDialog("rename-toolset") },
        {
          label: t("toolset-delete"),
          icon: Trash2,
          danger: true,
          onSelect: () => deleteToolset(id).catch(toast.error),
        },
      ]}
    />
  );
}
