import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useCommand } from "../../api";
import { t } from "../../i18n";
import { openView, usePlace, useToolset } from "../../state";
import styles from "./deleted.module.css";

/** A quiet line under the tool list, only while Deleted has tools. */
export function DeletedLink(): ReactNode {
  const count = useCommand("deleted_count", { toolset: useToolset().id }).data;
  const isOpen = usePlace((place) => place.view === "deleted");
  if (!count) return null;
  return (
    <button
      type="button"
      className={styles.link}
      aria-current={isOpen ? "page" : undefined}
      onClick={() => openView("deleted")}
    >
      <Trash2 aria-hidden />
      {t("deleted-link", { count })}
    </button>
  );
}
