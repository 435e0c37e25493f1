import { ChevronDown, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { PlannedProbe, ProbeReport } from "../../api";
import { Card, IconButton, MaskedText, SettingLink } from "../../components";
import { say, t } from "../../i18n";
import { RunView } from "../call";
import { GradeBadge } from "./grades";
import styles from "./results.module.css";

/** A probe that is planned, or its result with the calls that it made. */
export function ProbeRow({ probe }: { probe: PlannedProbe | ProbeReport }): ReactNode {
  const [open, setOpen] = useState(false);
  const report = "result" in probe ? probe : undefined;
  const message = "result" in probe ? probe.message : probe.skip;
  const grade = report?.result ?? (message ? "skip" : undefined);
  const title = say(probe.title);
  return (
    <li className={styles.item} data-probe={probe.id} data-result={report?.result}>
      <div className={styles.line}>
        <GradeBadge grade={grade} />
        <div className={styles.text}>
          <div>
            <strong>{title}</strong> <code className={styles.id}>{probe.id}</code>
          </div>
          {message && (
            <div className="muted">
              <MaskedText text={say(message)} />
            </div>
          )}
          {report?.fix && (
            <div className={styles.fix}>
              <strong>{t("checkup-fix")}</strong> {say(report.fix)} <SettingLink about={{ message: report.fix }} />
            </div>
          )}
        </div>
        {report && report.calls.length > 0 && (
          <IconButton
            size="small"
            icon={open ? ChevronDown : ChevronRight}
            label={t("checkup-show-calls", { probe: title })}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          />
        )}
      </div>
      {open &&
        report?.calls.map(({ label, run }, index) => (
          <Card key={index} title={say(label)}>
            <RunView run={run} />
          </Card>
        ))}
    </li>
  );
}
