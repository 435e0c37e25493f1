import { RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { useCommand } from "../../api";
import { Button, Row, Section } from "../../components";
import { formatTime, t } from "../../i18n";
import { openView, useToolsetDraft } from "../../state";

export default function SyncSection(): ReactNode {
  const { id, profile, dirty, save } = useToolsetDraft();
  const syncedAt = useCommand("sync_state", { toolset: id }).data?.synced_at;

  async function start(): Promise<void> {
    if (!dirty || (await save())) openView("sync", "start");
  }

  const action = syncedAt ? "refresh" : "connect";
  return (
    <Section title={t("sync-title")} description={t(`sync-about-${profile.id}`)}>
      <Row wrap gap={12}>
        <Button icon={RefreshCw} onClick={start}>
          {t(dirty ? `sync-save-and-${action}` : `sync-${action}`)}
        </Button>
        <span className="muted">{syncedAt ? t("sync-last", { time: formatTime(syncedAt) }) : t("sync-never")}</span>
      </Row>
    </Section>
  );
}
