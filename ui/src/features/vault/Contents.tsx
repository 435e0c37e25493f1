import type { ReactNode } from "react";
import type { BackupContents } from "../../api";
import { Callout, Card } from "../../components";
import { t } from "../../i18n";

export const BACKUP_EXTENSION = "tooldesk-backup";

export function Contents({ contents }: { contents: BackupContents }): ReactNode {
  const { toolsets, models, tools, secrets, runs, lost_secrets } = contents;
  return (
    <>
      <Card title={t("backup-contents", { toolsets: toolsets.length, tools, secrets, runs })}>
        {toolsets.join(", ")}
        {models.length > 0 && <p>{t("backup-models", { labels: models.join(", ") })}</p>}
      </Card>
      {lost_secrets > 0 && <Callout tone="warning">{t("backup-lost-secrets", { count: lost_secrets })}</Callout>}
    </>
  );
}
