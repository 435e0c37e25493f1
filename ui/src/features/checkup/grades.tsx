import type { ReactNode } from "react";
import type { Grade, Tally } from "../../api";
import { Badge, Row, type Tone } from "../../components";
import { t } from "../../i18n";
import styles from "./results.module.css";

export const TONES: Record<Grade, Tone> = { pass: "success", warn: "warning", fail: "danger", skip: "neutral" };

const URGENCY: Record<Grade, number> = { fail: 0, warn: 1, pass: 2, skip: 3 };

export function worstFirst<Item extends { result: Grade }>(items: readonly Item[]): Item[] {
  return items.toSorted((one, other) => URGENCY[one.result] - URGENCY[other.result]);
}

/** Of one width, so that a list's texts line up. Without a grade it keeps the place. */
export function GradeBadge({ grade }: { grade: Grade | undefined }): ReactNode {
  return (
    <span className={styles.grade} data-grade={grade}>
      {grade ? <Badge tone={TONES[grade]}>{t(`checkup-grade-${grade}`)}</Badge> : <span className={styles.untried} />}
    </span>
  );
}

export function TallyBadges({ tally, children }: { tally: Tally; children?: ReactNode }): ReactNode {
  const counts: [Grade, number][] = [
    ["fail", tally.failed],
    ["warn", tally.warned],
    ["pass", tally.passed],
    ["skip", tally.skipped],
  ];
  return (
    <Row wrap role="status">
      {counts
        .filter(([, count]) => count > 0)
        .map(([grade, count]) => (
          <Badge key={grade} tone={TONES[grade]}>
            {t(`checkup-count-${grade}`, { count })}
          </Badge>
        ))}
      {children}
    </Row>
  );
}
