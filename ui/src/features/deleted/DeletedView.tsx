import { Trash2, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { change, type DeletedTool, useCommand } from "../../api";
import { Button, confirm, Empty, Loaded, Page, toast, VirtualList } from "../../components";
import { formatTime, localText, t } from "../../i18n";
import { useToolset } from "../../state";
import { useLinkedFile } from "../linked-file/linking";
import styles from "./deleted.module.css";
import { restoreTools } from "./restoring";

const ROW_HEIGHT = 62;
const DAY_MS = 24 * 60 * 60 * 1000;

async function destroy(tools: readonly DeletedTool[], title: string): Promise<void> {
  const body = t("deleted-destroy-body", { count: tools.length });
  if (await confirm({ title, body, action: t("deleted-destroy"), danger: true }))
    await change("destroy_tools", { ids: tools.map(({ id }) => id) });
}

export default function DeletedView(): ReactNode {
  const deleted = useCommand("deleted_tools", { toolset: useToolset().id });
  const about = t(useLinkedFile() ? "deleted-about-linked" : "deleted-about");
  const all = deleted.data ?? [];
  const empty = (): unknown => destroy(all, t("deleted-empty-title", { count: all.length })).catch(toast.error);
  const actions = all.length > 0 && (
    <>
      {all.length > 1 && (
        <Button icon={Undo2} onClick={() => restoreTools(all.map(({ id }) => id)).catch(toast.error)}>
          {t("deleted-restore-all")}
        </Button>
      )}
      <Button icon={Trash2} onClick={empty}>
        {t("deleted-empty")}
      </Button>
    </>
  );
  return (
    <Page fill title={t("deleted-title")} description={about} actions={actions}>
      <Loaded query={deleted}>
        {(tools) =>
          tools.length === 0 ? (
            <Empty icon={Trash2} title={t("deleted-none")}>
              {t("deleted-none-body")}
            </Empty>
          ) : (
            <VirtualList role="group" aria-label={t("deleted-title")} count={tools.length} rowHeight={ROW_HEIGHT}>
              {(index) => tools[index] && <DeletedRow key={tools[index].id} tool={tools[index]} />}
            </VirtualList>
          )
        }
      </Loaded>
    </Page>
  );
}

function DeletedRow({ tool }: { tool: DeletedTool }): ReactNode {
  const { id, name, title, deleted_at, expires_at, cases, secrets } = tool;
  const facts = [
    t("deleted-at", { time: formatTime(deleted_at) }),
    expires_at === null
      ? t("linked-kept")
      : t("deleted-days-left", { count: Math.max(1, Math.ceil((expires_at - Date.now()) / DAY_MS)) }),
    cases > 0 && t("deleted-cases", { count: cases }),
    secrets > 0 && t("deleted-secrets", { count: secrets }),
  ];
  const line = facts.filter(Boolean).join(" · ");
  const remove = (): unknown => destroy([tool], t("deleted-destroy-title", { name })).catch(toast.error);
  return (
    <div className={styles.row} data-deleted={name}>
      <div className={styles.texts}>
        <div className="truncate">
          <code>{name}</code> <span className="muted">{localText(title)}</span>
        </div>
        <div className="truncate muted small" title={line}>
          {line}
        </div>
      </div>
      <Button size="small" icon={Undo2} onClick={() => restoreTools([id]).catch(toast.error)}>
        {t("deleted-restore")}
      </Button>
      <Button size="small" variant="ghost" onClick={remove}>
        {t("deleted-destroy")}…
      </Button>
    </div>
  );
}
