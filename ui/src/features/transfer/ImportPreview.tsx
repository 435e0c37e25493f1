import type { ReactNode } from "react";
import { isProblem } from "../../api";
import { Callout, Checkbox, Columns, ErrorState, Findings, Loading, Stack, withoutQuestions } from "../../components";
import { t } from "../../i18n";
import { ImportList } from "./ImportList";
import { ImportTarget } from "./ImportTarget";
import { isTicked, isTool, needsChoice } from "./lines";
import type { Preview } from "./preview";
import { useTransfer } from "./store";
import styles from "./transfer.module.css";
import { canMirror, hasWork, workOf } from "./work";

export function ImportPreview({ preview }: { preview: Preview }): ReactNode {
  const { reports, lines, error, retry, request } = preview;
  if (!error && reports.length === 0) return <Loading />;
  // Another toolset may take what this one refuses.
  const mayBeRefused =
    request.options.into !== null || (isProblem(error) && error.message.code === "formats-other-recipe");
  const secrets = reports.reduce((sum, report) => sum + report.secrets, 0);
  return (
    <>
      <Stack className={styles.column}>
        {(!error || mayBeRefused) && <ImportTarget preview={preview} />}
        <ErrorState error={error} onRetry={retry} />
        <Options preview={preview} />
        {secrets > 0 && <Callout>{t("formats-secrets-found", { count: secrets })}</Callout>}
        <Findings findings={withoutQuestions(reports.flatMap(({ findings }) => findings))} showTool />
      </Stack>
      {lines.length > 0 && <ImportList lines={lines} />}
      <NoChanges preview={preview} />
    </>
  );
}

/** How the file meets a stored toolset. */
function Options({ preview: { reports } }: { preview: Preview }): ReactNode {
  const { prune, theirs } = useTransfer();
  const absent = reports.reduce((sum, report) => sum + report.absent.length, 0);
  const removal = reports.some(canMirror) ? "mirror" : "prune";
  if (reports.every(({ toolset_id }) => toolset_id === null)) return null;
  return (
    <Columns min={200}>
      <Checkbox
        checked={theirs}
        label={t("transfer-theirs")}
        hint={t("transfer-theirs-hint")}
        onChange={(checked) => useTransfer.setState({ theirs: checked })}
      />
      {(prune || absent > 0 || removal === "mirror") && (
        <Checkbox
          checked={prune}
          label={t(`transfer-${removal}`, { count: absent })}
          hint={t(`transfer-${removal}-hint`)}
          onChange={(checked) => useTransfer.setState({ prune: checked })}
        />
      )}
    </Columns>
  );
}

/** Under the list, so that no row moves when a tick makes it come or go. */
function NoChanges({ preview }: { preview: Preview }): ReactNode {
  const decisions = useTransfer();
  const ticked = preview.lines.filter(isTool).filter((line) => isTicked(line, decisions.ticks));
  const isAsking = preview.lines.some((line) => needsChoice(line, decisions));
  if (ticked.length === 0 || isAsking || hasWork(workOf(preview, decisions))) return null;
  return <Callout tone="success">{t("transfer-no-changes")}</Callout>;
}
