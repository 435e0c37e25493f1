import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import { type ReactNode, useContext, useEffect, useEffectEvent, useId, useState } from "react";
import type { Finding, Severity } from "../api";
import { say, t } from "../i18n";
import type { Tone } from "./Badge";
import { LinkButton } from "./Button";
import { cx } from "./classes";
import styles from "./feedback.module.css";
import { SettingLink } from "./SettingLink";
import { TypingContext, useSteady } from "./typing";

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
  /** With no links to settings. */
  unlinked?: boolean;
  id?: string;
}

export function findingKey({ message, pointer, tool }: Finding): string {
  return JSON.stringify([message, pointer, tool]);
}

/** The findings that have room in the form, and a test for those that have since gone. The rest float. */
function usePlaced(findings: readonly Finding[]): [readonly Finding[], (finding: Finding) => boolean] {
  const [list, float, placed] = [useId(), useContext(TypingContext), useSteady(findings)];
  const [now, before] = [findings, placed].map((some) => new Set(float ? some.map(findingKey) : []));
  const added = float ? findings.filter((finding) => !before?.has(findingKey(finding))) : [];
  const addedKeys = added.map(findingKey).join();
  const floatAdded = useEffectEvent(() => float?.(list, added));
  useEffect(() => {
    if (!addedKeys) return;
    floatAdded();
    return () => float?.(list, []);
  }, [addedKeys, float, list]);
  return [placed, (finding) => float !== null && !now?.has(findingKey(finding))];
}

export function Findings({ findings: current, compact, showTool, action, unlinked, id }: FindingsProps): ReactNode {
  const [findings, isGone] = usePlaced(current);
  const [shown, setShown] = useState(FINDINGS_AT_ONCE);
  if (findings.length === 0) return null;
  return (
    <ul id={id} className={cx(styles.findings, compact && styles.compact)}>
      {findings.slice(0, shown).map((finding, index) => {
        const tone = SEVERITY_TONES[finding.severity];
        const Icon = ICONS[tone];
        const remedy = action?.(finding);
        const place = [showTool && finding.tool, finding.pointer].filter(Boolean).join(" ");
        return (
          <li
            key={index}
            className={cx(styles.callout, styles[tone], isGone(finding) && styles.gone)}
            data-finding={finding.message.code}
          >
            <Icon role="img" aria-hidden={false} aria-label={t(`ui-severity-${finding.severity}`)} />
            <div className={styles.calloutText}>
              <span>
                {place && <code className={styles.place}>{place} </code>}
                {say(finding.message)}{" "}
                {!remedy && !unlinked && <SettingLink about={finding} size={compact ? "small" : "normal"} />}
              </span>
              {remedy}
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
