import type { ReactNode } from "react";
import { Button, Callout, ErrorState, Findings, Loading, Stack, withoutQuestions } from "../../components";
import { say, t } from "../../i18n";
import { ImportList } from "./ImportList";
import { isPick, isTicked, needsChoice } from "./lines";
import type { Preview } from "./preview";
import { chooseStored, useTransfer } from "./store";
import styles from "./transfer.module.css";
import { hasWork, workOf } from "./work";

export function ImportPreview({ preview }: { preview: Preview }): ReactNode {
  const { reports, lines, error, retry } = preview;
  if (!error && reports.length === 0) return <Loading />;
  const secrets = reports.reduce((sum, report) => sum + (report.server ? 0 : report.secrets), 0);
  return (
    <>
      <Stack gap={8} className={styles.notices}>
        <ErrorState error={error} onRetry={retry} />
        <Doubts preview={preview} />
        {secrets > 0 && <Callout>{t("formats-secrets-found", { count: secrets })}</Callout>}
        <Findings findings={withoutQuestions(reports.flatMap(({ findings }) => findings))} showTool />
      </Stack>
      {lines.length > 0 && <ImportList lines={lines} tokens={preview.tokens} />}
      <NoChanges preview={preview} />
    </>
  );
}

function Doubts({ preview: { reports, avoided } }: { preview: Preview }): ReactNode {
  const toStored = avoided && (
    <Button size="small" onClick={() => chooseStored(avoided.toolset)}>
      {t("transfer-doubt-use-stored", { toolset: avoided.toolset })}
    </Button>
  );
  return (
    <>
      {avoided?.doubt && (
        <Callout tone="warning" title={t("transfer-doubt-new")} actions={toStored}>
          {say(avoided.doubt)}
        </Callout>
      )}
      {reports.map(
        ({ toolset, doubt }) =>
          doubt && (
            <Callout key={toolset} tone="warning">
              {say(doubt)}
            </Callout>
          ),
      )}
    </>
  );
}

/** Under the list, so that no row moves when a tick makes it come or go. */
function NoChanges({ preview }: { preview: Preview }): ReactNode {
  const decisions = useTransfer();
  const ticked = preview.lines.filter(isPick).filter((line) => isTicked(line, decisions.ticks));
  const isAsking = preview.lines.some((line) => needsChoice(line, decisions));
  if (ticked.length === 0 || isAsking || hasWork(workOf(preview, decisions))) return null;
  const hasLost = preview.reports.some(({ is_refresh, absent }) => is_refresh && absent.length > 0);
  return hasLost ? null : <Callout tone="success">{t("transfer-no-changes")}</Callout>;
}
