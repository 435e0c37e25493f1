import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { useFileDrop } from "../../api";
import { t } from "../../i18n";
import { importPaths } from "./store";
import styles from "./transfer.module.css";

/** Files dropped anywhere on the window open the import's preview. */
export function DropTarget(): ReactNode {
  const over = useFileDrop((paths) => paths.length > 0 && importPaths(paths));
  if (!over) return null;
  return (
    <div className={styles.dropOverlay} role="status">
      <Download aria-hidden />
      {t("transfer-drop-here")}
    </div>
  );
}
