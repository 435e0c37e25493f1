import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Finding, Severity } from "../api";
import { say, t } from "../i18n";
import type { Tone } from "./Badge";
import { LinkButton } from "./Button";
import { cx } from "./classes";
import styles from "./feedback.module.css";

export const SEVERITY_TONES: Record<Severity, Tone> = { error: "danger", warning: "warning", note: "neutral" };

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

const FINDINGS_AT_ONCE = 50;

interface CalloutProps {
  tone?: Tone;
  title?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Callout({ tone = "neutral", title, actions, children }: CalloutProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={cx(styles.callout, styles[tone])} role={tone === "danger" ? "alert" : undefined}>
      <Icon aria-hidden />
      <div className={styles.calloutText}>
        {title && <strong>{title}</strong>}
        {children && <div>{children}</div>}
        {actions && <div className={styles.actions}>{actions}</div>}
      </div>
    </div>
  );
}

interface FindingsProps {
  findings: readonly Finding[];
  /** Plain coloured lines, as under a field. */
  compact?: boolean;
  /** Names each finding's tool. */
  showTool?: boolean;
  action?: (finding: Finding) => ReactNode;
}

export function Findings({ findings, compact, showTool, action }: FindingsProps): ReactNode {
  const [shown, setShown] = useState(FINDINGS_AT_ONCE);
  if (findings.length === 0) return null;
  return (
    <ul className={cx(styles.findings, compact && styles.compact)}>
      {findings.slice(0, shown).map((finding, index) => {
        const tone = SEVERITY_TONES[finding.severity];
        const Icon = ICONS[tone];
        const place = [showTool && finding.tool, finding.pointer].filter(Boolean).join(" ");
        return (
          <li key={index} className={cx(styles.callout, styles[tone])} data-finding={finding.message.code}>
            <Icon role="img" aria-hidden={false} aria-label={t(`ui-severity-${finding.severity}`)} />
            <div className={styles.calloutText}>
              <span>
                {place && <code className={styles.place}>{place} </code>}
                {say(finding.message)}
              </span>
              {action?.(finding)}
            </div>
          </li>
        );
      })}
      {findings.length > shown && (
        <li>
          <LinkButton onClick={() => setShown(shown + FINDINGS_AT_ONCE * 4)}>
            {t("ui-show-more", { count: findings.length - shown })}
          </LinkButton>
        </li>
      )}
    </ul>
  );
}
