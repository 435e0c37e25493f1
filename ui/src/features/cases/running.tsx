import { type ReactNode, useState } from "react";
import type { CaseReport, CasesReport, CasesRequest, RunId } from "../../api";
import { Checkbox, Dialog, LinkButton, Loaded, MaskedText, Row } from "../../components";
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
  const { id, profile } = useToolset();
  const [destination, , destinationLoaded] = useDestination();
  const [parallel, setParallel] = useState(false);
  const [fastForward, setFastForward] = useState(false);
  const controls = (
    <Row wrap style={{ gap: "6px 16px" }}>
      <Checkbox label={t("cases-parallel", { count: PARALLEL_JOBS })} checked={parallel} onChange={setParallel} />
      {profile.fields.includes("execution") && <FastForward checked={fastForward} onChange={setFastForward} />}
    </Row>
  );
  const options = { toolset: id, destination, jobs: parallel ? PARALLEL_JOBS : 1, fast_forward: fastForward };
  return [destinationLoaded ? options : null, controls];
}

export function Summary({ report }: { report: CasesReport | undefined }): ReactNode {
  if (!report) return null;
  return (
    <TallyBadges tally={report.summary}>
      <span className="muted">{formatDuration(report.duration_ms)}</span>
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
  report: CaseReport | undefined;
  /** Controls at the line's end. */
  children?: ReactNode;
}

/** A case with its latest result, which opens the call that it made. */
export function CaseLine({ name, detail, report, children }: LineProps): ReactNode {
  const [open, setOpen] = useState(false);
  const facts = [report?.status, typeof report?.duration_ms === "number" && formatDuration(report.duration_ms)];
  return (
    <div className={styles.item} data-case={name} data-result={report?.result}>
      <div className={styles.line}>
        <GradeBadge grade={report?.result} />
        <div className={styles.text}>
          <Row spread align="baseline">
            <strong className="truncate">{name}</strong>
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
