import type { ReactNode } from "react";
import { type ImportReport, useAction } from "../../api";
import { Badge, Button, confirm, ErrorState, Progress, Row } from "../../components";
import { t } from "../../i18n";
import { openToolset, usePlace } from "../../state";
import { isTicked, isTool, needsChoice } from "./lines";
import type { Preview } from "./preview";
import styles from "./preview.module.css";
import { NO_IMPORT, openTransfer, useTransfer } from "./store";
import { canMirror, hasWork, pickOf, type Work, workOf } from "./work";

const NAMES_SHOWN = 12;

/** What is chosen, and the button that imports it. */
export function ImportFooter({ preview }: { preview: Preview }): ReactNode {
  const transfer = useTransfer();
  const { into, creating, prune, ticks } = transfer;
  const { reports, lines, request, current } = preview;
  const action = useAction("import_tools", { onSuccess: (imported) => finish(imported, prune) });
  const [first] = reports;
  if (!first) return null;

  async function start(): Promise<void> {
    if (prune && !(await agreesToPrune(reports))) return;
    await action.run({ ...request, pick: pickOf(preview, transfer) });
  }

  const tools = lines.filter(isTool);
  const asking = lines.filter((line) => needsChoice(line, transfer));
  const work = workOf(preview, transfer);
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
      <Row spread gap={12}>
        <Row wrap style={{ rowGap: 0 }}>
          <strong>
            {t("transfer-chosen", { count: tools.filter((line) => isTicked(line, ticks)).length, total: tools.length })}
          </strong>
          <Badge tone="accent">{t(`transfer-format-${first.format}`)}</Badge>
          {asking.length > 0 && (
            <Button variant="link" onClick={() => useTransfer.setState({ shown: asking[0]?.id ?? null })}>
              {t("transfer-questions", { count: asking.length })}
            </Button>
          )}
        </Row>
        <Button
          variant="primary"
          disabled={!hasWork(work) || isMisnamed || !current}
          busy={action.pending}
          onClick={start}
        >
          {buttonText(work)}
        </Button>
      </Row>
    </div>
  );
}

function buttonText({ added, updated, changesToolset, remembers }: Work): string {
  if (added > 0) return t("transfer-import-count", { count: added + updated });
  if (updated > 0) return t("transfer-update-count", { count: updated });
  if (changesToolset) return t("transfer-apply");
  return t(remembers ? "transfer-save-choices" : "transfer-nothing");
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
  useTransfer.setState({ ...NO_IMPORT, done: { reports, pruned } });
  const open = reports.find(({ toolset_id }) => toolset_id === usePlace.getState().toolset);
  if (!open || pruned) openToolset((open ?? reports[0])?.toolset_id ?? null);
  openTransfer("import");
}
