import type { ReactNode } from "react";
import type { CaseReport } from "../../api";
import { DiffView, MaskedText } from "../../components";
import { say, t } from "../../i18n";
import results from "../checkup/results.module.css";
import styles from "./cases.module.css";

const REASONS_SHOWN = 5;

function Words({ label, text }: { label: string; text: string | null }): ReactNode {
  if (text === null) return null;
  return (
    <figure className={styles.part} data-words>
      <figcaption>{label}</figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long text scrolls. */}
      <pre tabIndex={0}>
        <MaskedText text={text} />
      </pre>
    </figure>
  );
}

/** Why a case failed or was skipped, in Tooldesk's words and the handler's, or else what it captured. */
export function ReportDetails({ report }: { report: CaseReport }): ReactNode {
  const { reasons, warnings, diff, captured } = report;
  return (
    <>
      {reasons.slice(0, REASONS_SHOWN).map((reason, index) => (
        <div key={index} className={report.result === "fail" ? results.reason : "muted"}>
          <MaskedText text={say(reason)} />
        </div>
      ))}
      {reasons.length > REASONS_SHOWN && (
        <div className="muted">{t("cases-more-reasons", { count: reasons.length - REASONS_SHOWN })}</div>
      )}
      {warnings.slice(0, REASONS_SHOWN).map((warning, index) => (
        <div key={index} className={styles.warning}>
          {say(warning)}
        </div>
      ))}
      <Words label={t("cases-model-read")} text={report.model_text} />
      <Words label={t("cases-handler-replied")} text={report.reply_text} />
      {diff.length > 0 && (
        <figure className={styles.part}>
          <figcaption>{t("cases-diff")}</figcaption>
          <DiffView lines={diff} label={t("cases-diff")} maxHeight={240} />
        </figure>
      )}
      {captured.map(({ name, value }) => (
        <div key={name} className="muted small truncate" data-captured={name}>
          {t("cases-captured")}{" "}
          <code>
            {name} = <MaskedText text={value} />
          </code>
        </div>
      ))}
    </>
  );
}
