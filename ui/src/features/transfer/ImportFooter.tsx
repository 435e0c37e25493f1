import { SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { type ImportReport, isProblem, useAction } from "../../api";
import { Button, confirm, ErrorState, Progress, Row } from "../../components";
import { t } from "../../i18n";
import { openToolset, usePlace } from "../../state";
import { Tokens } from "../cost/Tokens";
import { ImportOptions } from "./ImportOptions";
import { ImportTarget } from "./ImportTarget";
import { isPick, isTicked, isTool, needsChoice } from "./lines";
import type { Preview } from "./preview";
import styles from "./preview.module.css";
import { openTransfer, restartImport, reveal, useTransfer } from "./store";
import { canMirror, hasWork, pickOf, type Work, workOf } from "./work";

const NAMES_SHOWN = 12;

/** What is chosen, and the button that imports it. */
export function ImportFooter({ preview }: { preview: Preview }): ReactNode {
  const transfer = useTransfer();
  const { into, creating, prune, ticks, showsOptions } = transfer;
  const { reports, lines, tokens, request, current, error } = preview;
  const action = useAction("import_tools", { onSuccess: (imported) => finish(imported, prune) });
  const [first] = reports;
  if (!first) {
    // Another toolset may take what this one refuses.
    const mayBeRefused =
      request.options.into !== null || (isProblem(error) && error.message.code === "formats-other-recipe");
    return error && mayBeRefused ? (
      <div className={styles.footer}>
        <div className={styles.actions}>
          <ImportTarget preview={preview} />
        </div>
      </div>
    ) : null;
  }

  async function start(): Promise<void> {
    if (prune && !(await agreesToPrune(reports))) return;
    await action.run({ ...request, pick: pickOf(preview, transfer) });
  }

  const tools = lines.filter(isPick);
  const ticked = tools.filter((line) => isTicked(line, ticks));
  const total = tokens && ticked.reduce((sum, { id }) => sum + (tokens.get(id) ?? 0), 0);
  const asking = lines.filter((line) => needsChoice(line, transfer));
  const work = workOf(preview, transfer);
  const hasOptions = reports.some(({ server, toolset_id }) => !server || toolset_id !== null);
  const isMisnamed = creating && (first.toolset_id !== null || !into?.trim());
  const progress = action.notice?.type === "progress" ? action.notice : undefined;
  return (
    <div className={styles.footer}>
      <ErrorState error={action.error} />
      {action.pending && (
        <Progress
          label={t("transfer-importing")}
          done={progress?.done}
          total={progress?.total}
          onCancel={action.cancel}
        />
      )}
      {showsOptions && <ImportOptions preview={preview} />}
      <div className={styles.actions}>
        <Row wrap gap={12} className={styles.counts}>
          <div className={styles.chosen}>
            <strong>{t("transfer-chosen", { count: ticked.length, total: tools.length })}</strong>
            {tools.some(isTool) && <Tokens count={total} />}
          </div>
          {hasOptions && (
            <Button
              variant="link"
              icon={SlidersHorizontal}
              aria-expanded={showsOptions}
              onClick={() => useTransfer.setState({ showsOptions: !showsOptions })}
            >
              {t("transfer-options", { count: Number(prune) + Number(transfer.theirs) })}
            </Button>
          )}
          {asking.length > 0 && (
            <Button variant="link" onClick={() => reveal(asking[0]?.id ?? null)}>
              {t("transfer-questions", { count: asking.length })}
            </Button>
          )}
        </Row>
        {reports.length === 1 && <ImportTarget preview={preview} />}
        <Button
          variant="primary"
          disabled={!hasWork(work) || isMisnamed || !current}
          busy={action.pending}
          onClick={start}
        >
          {buttonText(
            work,
            reports.every(({ server }) => server),
          )}
        </Button>
      </div>
    </div>
  );
}

function buttonText({ added, updated, changesToolset, remembers, movesSource }: Work, hasServers: boolean): string {
  if (hasServers && added + updated > 0) return t("transfer-import-servers", { count: added + updated });
  if (added > 0) return t("transfer-import-count", { count: added + updated });
  if (updated > 0) return t("transfer-update-count", { count: updated });
  if (changesToolset) return t("transfer-apply");
  if (remembers) return t("transfer-save-choices");
  return t(movesSource ? "transfer-save-source" : "transfer-nothing");
}

async function agreesToPrune(reports: readonly ImportReport[]): Promise<boolean> {
  const absent = reports.flatMap((report) => report.absent);
  const mirrors = reports.some(canMirror);
  if (!mirrors && absent.length === 0) return true;
  const names = absent.slice(0, NAMES_SHOWN).join(", ") + (absent.length > NAMES_SHOWN ? ", …" : "");
  const body = [mirrors && t("transfer-mirror-body"), absent.length > 0 && t("transfer-prune-body", { names })];
  return confirm({
    title: mirrors ? t("transfer-mirror-title") : t("transfer-prune-title", { count: absent.length }),
    body: body.filter(Boolean).join(" "),
    action: t("transfer-prune-action"),
    danger: true,
  });
}

function finish(reports: ImportReport[], pruned: boolean): void {
  restartImport({ done: { reports, pruned } });
  const open = reports.find(({ toolset_id }) => toolset_id === usePlace.getState().toolset);
  if (!open || pruned) openToolset((open ?? reports.find(({ toolset_id }) => toolset_id !== null))?.toolset_id ?? null);
  openTransfer("import");
}
