import { type KeyboardEvent, type MouseEvent, type ReactNode, useState } from "react";
import type { TrialResult } from "../../api";
import { Badge, ContextMenu, cx, LIST_STEPS, type Tone, VirtualList } from "../../components";
import { say, t } from "../../i18n";
import { Dots } from "./Dots";
import styles from "./list.module.css";
import { shownRun, useTrialActions } from "./results";
import { useScreen } from "./state";

const CHANGE_TONES: Record<string, Tone> = { better: "success", worse: "danger" };
const RUN_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };
/** More than fits in a row. The side pane has the whole prompt. */
const SHOWN_CHARS = 400;

const rowId = (id: string): string => `trial-row-${id}`;

function Runs({ trial, ...dots }: Parameters<typeof Dots>[0]): ReactNode {
  if (trial.problem) {
    return (
      <Badge tone="warning" title={say(trial.problem)}>
        {t("trials-ui-cannot-run")}
      </Badge>
    );
  }
  if (trial.runs.length === 0) return <span className="muted small">{t("trials-ui-not-run")}</span>;
  return <Dots inRow trial={trial} {...dots} />;
}

function SinceLast({ trial: { outdated, change } }: { trial: TrialResult }): ReactNode {
  if (outdated) {
    return (
      <span className="muted small" title={say(outdated)}>
        {t("trials-ui-outdated")}
      </span>
    );
  }
  if (!change || change.direction === "same") return null;
  return (
    <Badge tone={CHANGE_TONES[change.direction]} title={say(change.message)}>
      {change.label}
    </Badge>
  );
}

export function TrialList({ trials }: { trials: readonly TrialResult[] }): ReactNode {
  const [{ shown }, update] = useScreen();
  const [menuAt, setMenuAt] = useState<{ x: number; y: number }>();
  const cursor = shown.type === "trial" ? trials.findIndex(({ id }) => id === shown.id) : -1;
  const selected = trials[cursor];
  const run = selected && shown.type === "trial" ? shownRun(selected, shown.run) : -1;
  const actions = useTrialActions(selected);
  const open = (id: string, index?: number): void => update({ shown: { type: "trial", id, run: index } });

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [step, runStep] = [LIST_STEPS[event.key], RUN_STEPS[event.key]];
    const action = { Enter: actions.edit, Delete: actions.remove }[event.key];
    const next = step && trials[Math.max(0, Math.min(trials.length - 1, cursor + step))];
    if (next) open(next.id);
    else if (runStep && selected?.runs[run + runStep]) open(selected.id, run + runStep);
    else if (action && !event.repeat) action.onSelect();
    else return;
    event.preventDefault();
  }

  function openMenu(event: MouseEvent, id: string): void {
    event.preventDefault();
    open(id);
    setMenuAt({ x: event.clientX, y: event.clientY });
  }

  function row(index: number): ReactNode {
    const trial = trials[index];
    if (!trial) return null;
    const { id, expected, state } = trial;
    const prompt = trial.prompt.slice(0, SHOWN_CHARS);
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus and the keys.
      <div
        id={rowId(id)}
        role="option"
        aria-selected={index === cursor}
        aria-posinset={index + 1}
        aria-setsize={trials.length}
        data-trial={state}
        className={styles.row}
        onClick={() => open(id)}
        onDoubleClick={() => index === cursor && actions.edit.onSelect()}
        onContextMenu={(event) => openMenu(event, id)}
      >
        <span className="truncate" title={prompt}>
          {prompt}
        </span>
        {expected ? (
          <code className="truncate" title={expected.name}>
            {expected.name}
          </code>
        ) : (
          <span className="muted truncate">{t("trials-ui-no-tool")}</span>
        )}
        <span>
          <Runs trial={trial} current={index === cursor ? run : undefined} onOpen={(at) => open(id, at)} />
        </span>
        <span className={styles.change}>
          <SinceLast trial={trial} />
        </span>
      </div>
    );
  }

  return (
    <div className={cx(styles.table, trials.some(({ runs }) => runs.length > 5) && styles.manyRuns)}>
      <div className={styles.head} aria-hidden>
        <div className={styles.row}>
          <span>{t("try-ui-prompt")}</span>
          <span>{t("trials-ui-should-pick")}</span>
          <span>{t("trials-ui-runs")}</span>
          <span className={styles.change}>{t("trials-ui-since-last")}</span>
        </div>
      </div>
      <VirtualList
        measure
        role="listbox"
        aria-label={t("trials-ui-saved")}
        aria-activedescendant={selected && rowId(selected.id)}
        className={styles.list}
        count={trials.length}
        rowHeight={34}
        reveal={cursor}
        onKeyDown={onKeyDown}
      >
        {row}
      </VirtualList>
      {menuAt && (
        <ContextMenu
          at={menuAt}
          items={[actions.run, actions.edit, "separator", actions.remove]}
          onClose={() => setMenuAt(undefined)}
        />
      )}
    </div>
  );
}
