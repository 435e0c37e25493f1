import { Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import type { ToolId } from "../api";
import { Button, Callout, toast } from "../components";
import { restoreTools } from "../features/deleted/restoring";
import { t } from "../i18n";
import styles from "./tool.module.css";

/** Under the form of a tool that went to Deleted while it was open, so that nothing in the form moves. */
export function DeletedNotice({ id, dirty }: { id: ToolId; dirty: boolean }): ReactNode {
  const restore = (
    <Button size="small" icon={Undo2} onClick={() => restoreTools([id]).catch(toast.error)}>
      {t("deleted-restore")}
    </Button>
  );
  return (
    <div className={styles.deleted} role="status" data-deleted-notice>
      <Callout tone="warning" title={t("deleted-open-title")} actions={restore}>
        {t(dirty ? "deleted-open-with-edits" : "deleted-open-body")}
      </Callout>
    </div>
  );
}
