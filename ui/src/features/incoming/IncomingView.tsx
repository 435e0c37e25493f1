import { RadioTower } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type RunId, useAction, useCommand } from "../../api";
import { confirm, Empty, LinkButton, Loaded, Loading, Row, toast } from "../../components";
import { t } from "../../i18n";
import { useToolset } from "../../state";
import { IncomingDetail } from "./IncomingDetail";
import { IncomingList } from "./IncomingList";
import styles from "./incoming.module.css";
import { ListenerBar } from "./ListenerBar";
import { useListener } from "./listener";
import { PasteDialog } from "./PasteDialog";

export default function IncomingView(): ReactNode {
  const { id: toolset } = useToolset();
  const listener = useListener();
  const list = useCommand("incoming", { toolset });
  const [pasting, setPasting] = useState(false);
  const [picked, pick] = useState<RunId>();
  const chosen = list.data?.find(({ id }) => id === picked)?.id ?? list.data?.[0]?.id;
  const deleting = useAction("delete_incoming", { onError: toast.error });

  async function clear(): Promise<void> {
    const [title, body] = [t("incoming-clear-title"), t("incoming-clear-body")];
    if (await confirm({ title, body, action: t("ui-delete"), danger: true }))
      await deleting.run({ toolset, only: null });
  }

  if (!listener.loaded) return <Loading />;
  return (
    <div className={styles.view}>
      <ListenerBar listener={listener} onPaste={() => setPasting(true)} />
      <Loaded query={list}>
        {(rows) =>
          chosen === undefined ? (
            <Empty
              icon={RadioTower}
              title={t(listener.status?.listening ? "incoming-waiting" : "incoming-empty-title")}
            >
              <p>{t("incoming-empty-tunnel", { port: String(listener.port) })}</p>
              <p>{t("incoming-empty-passing")}</p>
            </Empty>
          ) : (
            <div className={styles.panes}>
              <div className={styles.list}>
                <IncomingList rows={rows} chosen={chosen} onChoose={pick} />
                <Row gap={16} className={styles.listActions}>
                  <LinkButton size="small" onClick={() => deleting.run({ toolset, only: chosen })}>
                    {t("incoming-delete")}
                  </LinkButton>
                  <LinkButton size="small" onClick={clear}>
                    {t("history-clear")}
                  </LinkButton>
                </Row>
              </div>
              {/* The newest is shown until the user picks one, or reaches for the one that is shown. */}
              <section
                className={styles.detail}
                aria-label={t("incoming-detail")}
                onPointerDown={() => pick(chosen)}
                onFocus={() => pick(chosen)}
              >
                <IncomingDetail id={chosen} passTo={listener.passTo} onSentAgain={pick} />
              </section>
            </div>
          )
        }
      </Loaded>
      {pasting && <PasteDialog passTo={listener.passTo} onAdded={pick} onClose={() => setPasting(false)} />}
    </div>
  );
}
