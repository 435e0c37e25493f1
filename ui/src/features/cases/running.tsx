import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { type CaseResult, type CaseResults, type CasesRequest, type OpenForm, type RunId, useCommand } from "../../api";
import { Badge, Checkbox, Dialog, LinkButton, Loaded, MaskedText, Row } from "../../components";
import { formatDuration, say, t } from "../../i18n";
import { useToolset } from "../../state";
import { RunView, useDestination, useStoredRun } from "../call";
import { GradeBadge, TallyBadges } from "../checkup/grades";
import styles from "../checkup/results.module.css";
import { FastForward, worker } from "../checkup/work";

export const caseRuns = worker("run_cases");

const PARALLEL_JOBS = 8;
const REASONS_SHOWN = 5;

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

function RunDialog({ id, title, onClose }: { id: RunId; title: string; onClose: () => void }): ReactNode {
  return (
    <Dialog title={title} size="wide" onClose={onClose}>
      <Loaded query={useStoredRun(id)}>{({ run }) => <RunView run={run} />}</Loaded>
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

/** A case with its latest result, which opens the call that it made. */
export function CaseLine({ name, detail, latest, children }: LineProps): ReactNode {
  const report = latest?.report;
  const [open, setOpen] = useState(false);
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
              <LinkButton title={t("cases-show-call")} onClick={() => setOpen(true)}>
                {facts.filter(Boolean).join(" · ")}
              </LinkButton>
            )}
          </Row>
          <div className={styles.detail}>{detail}</div>
          {report?.reasons.slice(0, REASONS_SHOWN).map((reason, index) => (
            <div key={index} className={report.result === "fail" ? styles.reason : "muted"}>
              <MaskedText text={say(reason)} />
            </div>
          ))}
        </div>
        {children}
      </div>
      {open && report?.run && <RunDialog id={report.run} title={name} onClose={() => setOpen(false)} />}
    </div>
  );
}
