import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { type CaseResult, type CaseResults, type CasesRequest, type OpenForm, type RunId, useCommand } from "../../api";
import { Badge, Checkbox, Dialog, LinkButton, Loaded, Row } from "../../components";
import { formatDuration, t } from "../../i18n";
import { openTool, useToolset } from "../../state";
import { RunView, useDestination, useStoredRun } from "../call";
import { GradeBadge, TallyBadges } from "../checkup/grades";
import styles from "../checkup/results.module.css";
import { FastForward, worker } from "../checkup/work";
import { ValueActionsContext } from "../reply";
import { caseActions } from "./proposal";
import { ReportDetails } from "./ReportDetails";

export const caseRuns = worker("run_cases");

const PARALLEL_JOBS = 8;

/** How the cases are to run, once their destination is known, and the controls that set it. */
export function useRunOptions(): [Omit<CasesRequest, "form" | "only"> | null, ReactNode] {
  const { id, profile, toolset } = useToolset();
  const hasOwnRetries = profile.settings.includes("envelope") && Boolean(toolset.envelope?.retry.waits_s.length);
  const canRetry = hasOwnRetries || profile.fields.includes("execution") || profile.fields.includes("retry_count");
  const [destination, , destinationLoaded] = useDestination();
  const [parallel, setParallel] = useState(false);
  const [fastForward, setFastForward] = useState(false);
  const controls = (
    <Row wrap style={{ gap: "6px 16px" }}>
      <Checkbox label={t("cases-parallel", { count: PARALLEL_JOBS })} checked={parallel} onChange={setParallel} />
      {canRetry && <FastForward checked={fastForward} onChange={setFastForward} />}
    </Row>
  );
  const options = { toolset: id, destination, jobs: parallel ? PARALLEL_JOBS : 1, fast_forward: fastForward };
  return [destinationLoaded ? options : null, controls];
}

/** The latest results of the form's cases, or without one the toolset's. */
export function useCaseResults(form: OpenForm | null): UseQueryResult<CaseResults, unknown> {
  const toolset = useToolset().id;
  const [destination, , loaded] = useDestination();
  return useCommand("case_results", loaded ? { toolset, form, destination } : null, { keepPrevious: true });
}

export function Summary({ results }: { results: CaseResults | undefined }): ReactNode {
  if (!results?.cases.some(({ report, outdated }) => report || outdated)) return null;
  const { summary, outdated, duration_ms } = results;
  return (
    <TallyBadges tally={summary}>
      {outdated > 0 && <Badge>{t("cases-count-outdated", { count: outdated })}</Badge>}
      {duration_ms > 0 && <span className="muted">{formatDuration(duration_ms)}</span>}
    </TallyBadges>
  );
}

function RunDialog({ id, of, onClose }: { id: RunId; of: CaseResult; onClose: () => void }): ReactNode {
  return (
    <Dialog title={of.name} size="wide" onClose={onClose}>
      <Loaded query={useStoredRun(id)}>
        {({ run }) => (
          <ValueActionsContext value={caseActions(run, of.tool_id)}>
            <RunView run={run} />
          </ValueActionsContext>
        )}
      </Loaded>
    </Dialog>
  );
}

interface LineProps {
  name: string;
  /** Grey text under the name. */
  detail: ReactNode;
  latest: CaseResult | undefined;
  /** Controls at the line's end. */
  children?: ReactNode;
}

/** Opens the cases of the tool that this one belongs to. */
export function ToolLink({ of }: { of: CaseResult }): ReactNode {
  return (
    <LinkButton onClick={() => openTool(of.tool_id, "cases")}>
      <code>{of.tool}</code>
    </LinkButton>
  );
}

/** A case with its latest result, which opens the call that it made. */
export function CaseLine({ name, detail, latest, children }: LineProps): ReactNode {
  const report = latest?.report;
  // It stays open when a value that is picked in it makes the result outdated.
  const [open, setOpen] = useState<RunId | null>(null);
  const facts = [report?.status, typeof report?.duration_ms === "number" && formatDuration(report.duration_ms)];
  return (
    <div className={styles.item} data-case={name} data-result={report?.result}>
      <div className={styles.line}>
        <GradeBadge grade={report?.result} />
        <div className={styles.text}>
          <Row spread align="baseline">
            <strong className="truncate">{name}</strong>
            {latest?.outdated && (
              <span className="muted small" title={t("cases-outdated-about")}>
                {t("cases-outdated")}
              </span>
            )}
            {report?.run && (
              <LinkButton title={t("cases-show-call")} onClick={() => setOpen(report.run)}>
                {facts.filter(Boolean).join(" · ")}
              </LinkButton>
            )}
          </Row>
          <div className={styles.detail}>{detail}</div>
          {report && <ReportDetails report={report} />}
        </div>
        {children}
      </div>
      {open !== null && latest && <RunDialog id={open} of={latest} onClose={() => setOpen(null)} />}
    </div>
  );
}
