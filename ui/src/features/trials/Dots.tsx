import type { ReactNode } from "react";
import type { RunMark, TrialResult } from "../../api";
import { cx, type Tone } from "../../components";
import { say, t } from "../../i18n";
import styles from "./dots.module.css";

/** Each has a shape of its own as well as a colour. */
const KINDS = ["right", "wrong", "error", "none"] as const;
type Kind = (typeof KINDS)[number];

const TONES: Record<Kind, Tone> = { right: "success", wrong: "danger", error: "warning", none: "neutral" };

function kindOf(mark: RunMark | null): Kind {
  if (!mark) return "none";
  return mark.verdict === "right" || mark.verdict === "error" ? mark.verdict : "wrong";
}

export function toneOf(mark: RunMark): Tone {
  return TONES[kindOf(mark)];
}

interface Props {
  trial: TrialResult;
  current?: number;
  onOpen: (run: number) => void;
  /** In a row of the list they are no buttons: the arrow keys move between them. */
  inRow?: boolean;
}

export function Dots({ trial: { runs, outdated }, current, onOpen, inRow }: Props): ReactNode {
  const Dot = inRow ? "span" : "button";
  return (
    <span className={cx(styles.dots, outdated !== null && styles.outdated)}>
      {runs.map((mark, index) => {
        const outcome = mark ? say(mark.label) : t("trials-ui-dot-none");
        const name = t("trials-ui-dot", { number: index + 1, outcome });
        const own = inRow ? { role: "img" } : { disabled: !mark, "aria-pressed": index === current };
        return (
          <Dot
            key={index}
            {...own}
            title={name}
            aria-label={name}
            data-dot={kindOf(mark)}
            className={cx(styles.dot, index === current && styles.current)}
            onClick={(event) => {
              event.stopPropagation();
              onOpen(index);
            }}
          />
        );
      })}
    </span>
  );
}

/** Only the shapes in use, and nothing while all is right. */
export function Legend({ trials }: { trials: readonly TrialResult[] }): ReactNode {
  const used = new Set(trials.flatMap(({ runs }) => runs.map(kindOf)));
  if (!used.has("wrong") && !used.has("error")) return null;
  return (
    <span className={styles.legend} aria-hidden>
      {KINDS.filter((kind) => used.has(kind)).map((kind) => (
        <span key={kind}>
          <span className={styles.dot} data-dot={kind} />
          {t(`trials-ui-dot-${kind}`)}
        </span>
      ))}
    </span>
  );
}
