import type { ReactNode } from "react";
import { type ImportInput, type ImportReport, useAction, useCommand, useDebounced } from "../../api";
import {
  Badge,
  Button,
  Callout,
  Checkbox,
  confirm,
  DiffView,
  ErrorState,
  Findings,
  Loaded,
  Progress,
  Section,
} from "../../components";
import { t } from "../../i18n";
import { openToolset, useOptionalToolset, usePlace, useToolsets } from "../../state";
import { ImportRows, SkippedRows } from "./ImportRows";
import { ImportTarget } from "./ImportTarget";
import { NO_IMPORT, openTransfer, useTransfer } from "./store";

const NAMES_SHOWN = 12;

interface PreviewProps {
  input: ImportInput;
  /** The text on screen is newer than `input`. */
  settling: boolean;
}

export function ImportPreview({ input, settling }: PreviewProps): ReactNode {
  const { into, creating, platform, language, prune, unpicked } = useTransfer();
  const settledInto = useDebounced(into);
  // Someone who has just made a toolset means to fill it.
  const openId = useOptionalToolset()?.id;
  const empty = useToolsets().find(({ id, tools }) => id === openId && tools === 0 && !creating);
  const request = { input, language, options: { into: settledInto?.trim() || empty?.name || null, platform, prune } };
  const preview = useCommand("preview_import", request, { keepPrevious: true });
  const action = useAction("import_tools", { onSuccess: (report) => finish(report, prune) });
  const current = !settling && settledInto === into && !preview.isPlaceholderData;

  async function start(report: ImportReport): Promise<void> {
    const { fingerprint, absent } = report;
    const removal = {
      title: t("transfer-prune-title", { count: absent.length }),
      body: t("transfer-prune-body", { names: some(absent) }),
      action: t("transfer-prune-action"),
      danger: true,
    };
    if (prune && absent.length > 0 && !(await confirm(removal))) return;
    const names = report.tools.map(({ name }) => name).filter((name) => !unpicked.has(name));
    await action.run({ ...request, pick: { fingerprint, names, absent } });
  }

  return (
    <Loaded query={preview}>
      {(report) => {
        const count = report.tools.filter(({ name, change }) => change !== "unchanged" && !unpicked.has(name)).length;
        const changesToolset = report.settings_diff.length > 0 || report.secrets > 0;
        const isEmptyToolset = report.toolset_id === null && report.tools.length + report.skipped.length === 0;
        const hasWork = count > 0 || changesToolset || isEmptyToolset || (prune && report.absent.length > 0);
        const blocked = creating && (report.toolset_id !== null || !into?.trim());
        const progress = action.notice?.type === "progress" ? action.notice : undefined;
        return (
          <>
            <Section
              title={t("transfer-preview")}
              note={<Badge tone="accent">{t(`transfer-format-${report.format}`)}</Badge>}
              actions={
                <Button
                  variant="primary"
                  disabled={!hasWork || blocked || !current}
                  busy={action.pending}
                  onClick={() => start(report)}
                >
                  {count > 0
                    ? t("transfer-import-count", { count })
                    : t(hasWork ? "transfer-apply" : "transfer-nothing")}
                </Button>
              }
            >
              <ImportTarget report={report} current={current} />
              {action.pending && (
                <Progress
                  label={t("transfer-importing")}
                  done={progress?.done}
                  total={progress?.total}
                  onCancel={action.cancel}
                />
              )}
              <ErrorState error={action.error} />
              {report.secrets > 0 && <Callout>{t("formats-secrets-found", { count: report.secrets })}</Callout>}
              <Findings findings={report.findings} showTool />
              {report.tools.length > 0 && <ImportRows rows={report.tools} />}
            </Section>
            <Consequences report={report} prune={prune} />
          </>
        );
      }}
    </Loaded>
  );
}

function Consequences({ report, prune }: { report: ImportReport; prune: boolean }): ReactNode {
  return (
    <>
      {report.skipped.length > 0 && (
        <Section title={t("transfer-skipped")} note={report.skipped.length}>
          <SkippedRows skipped={report.skipped} />
        </Section>
      )}
      {report.absent.length > 0 && (
        <Section title={t("transfer-absent")} note={report.absent.length}>
          <Checkbox
            checked={prune}
            label={t("transfer-prune", { count: report.absent.length })}
            hint={some(report.absent)}
            onChange={(checked) => useTransfer.setState({ prune: checked })}
          />
        </Section>
      )}
      {report.settings_diff.length > 0 && (
        <Section title={t("transfer-settings-change")}>
          <DiffView lines={report.settings_diff} />
        </Section>
      )}
    </>
  );
}

function some(names: string[]): string {
  return names.slice(0, NAMES_SHOWN).join(", ") + (names.length > NAMES_SHOWN ? ", …" : "");
}

function finish(report: ImportReport, pruned: boolean): void {
  useTransfer.setState({ ...NO_IMPORT, done: { report, pruned } });
  if (usePlace.getState().toolset !== report.toolset_id || pruned) openToolset(report.toolset_id);
  openTransfer("import");
}
