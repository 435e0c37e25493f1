import { ChevronDown, Play, Plus, X } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import type { ModelId, TrialResults } from "../../api";
import { Badge, Button, Callout, ErrorState, Hint, IconButton, LinkButton, Menu, Row, Stack } from "../../components";
import { say, t } from "../../i18n";
import { usePaletteCommand, useToolset } from "../../state";
import { TONES } from "../checkup/grades";
import { useChosenModel } from "../models/picker";
import { useModelEditor } from "../models/place";
import { Legend } from "./Dots";
import { BLANK_TRIAL, useRunner } from "./results";
import { Said } from "./Said";
import { trialRuns, useErrand, useScreen, useTyped } from "./state";
import { TrialList } from "./TrialList";
import styles from "./trials.module.css";

const TIMES = [1, 3, 5, 10, 20];

function RunAll({ cancel }: { cancel: (() => void) | undefined }): ReactNode {
  const { ready, run } = useRunner();
  const { value, edit } = useTyped();
  useErrand("run", ready, run);
  usePaletteCommand(
    { id: "run-trials", label: "trials-ui-run-command", icon: Play, shortcut: "Mod+Shift+Enter", run },
    ready && !cancel,
  );
  usePaletteCommand(
    { id: "cancel-trials", label: "trials-ui-cancel", icon: X, shortcut: "Mod+.", run: () => cancel?.() },
    Boolean(cancel),
  );
  const variant = cancel ? "default" : "primary";
  return (
    <div className={styles.split}>
      <Button variant={variant} icon={cancel ? X : Play} disabled={!ready} onClick={cancel ?? (() => run())}>
        {cancel ? t("trials-ui-cancel") : t("trials-ui-run-all", { count: value.runs })}
      </Button>
      {!cancel && (
        <Menu
          trigger={<IconButton variant={variant} icon={ChevronDown} label={t("trials-ui-times")} disabled={!ready} />}
          items={TIMES.map((count) => ({
            label: t("trials-ui-n-times", { count }),
            checked: count === value.runs,
            onSelect: () => edit({ runs: count }),
          }))}
        />
      )}
    </div>
  );
}

/** Why the runs stopped is dropped once it may have been mended: on leaving the tab, or with a change of the model. */
function useForgetStop(toolset: string, model: ModelId | undefined): void {
  const saves = useModelEditor((editor) => editor.saves);
  const grounds = model === undefined ? null : `${model} ${saves}`;
  useEffect(() => (grounds ? () => trialRuns.forget(toolset) : undefined), [toolset, grounds]);
}

export function SavedTrials({ results }: { results: TrialResults }): ReactNode {
  const toolset = String(useToolset().id);
  const { cancel, progress, note, error, result } = trialRuns.useWork(toolset);
  const [{ runWith }, update] = useScreen();
  const model = useChosenModel()?.model.id;
  useForgetStop(toolset, model);
  const withOther = runWith && runWith.id !== model && t("trials-ui-with-model", { label: runWith.label });
  const { trials, headline, grade, change, notes } = results;
  const stop = result?.stopped;
  const add = (
    <LinkButton icon={Plus} onClick={() => update({ edited: BLANK_TRIAL })}>
      {t("trials-ui-new")}
    </LinkButton>
  );
  return (
    <Stack gap={8} data-trials>
      <div className={styles.heading}>
        <h2>{t("trials-ui-saved")}</h2>
        <div className={styles.summary} role="status">
          {cancel ? (
            <>
              {progress && <Badge tone="accent">{t("trials-ui-progress", { ...progress })}</Badge>}
              {withOther && <span className="muted">{withOther}</span>}
              {note && <span className="muted">{say(note)}</span>}
            </>
          ) : (
            <>
              {headline && <Badge tone={TONES[grade ?? "skip"]}>{say(headline)}</Badge>}
              {change && (
                <span className="muted">
                  <Said message={change} />
                </span>
              )}
            </>
          )}
        </div>
        {(trials.length > 0 || cancel) && <RunAll cancel={cancel} />}
      </div>
      <ErrorState error={error} />
      {stop && (
        <Callout
          tone="danger"
          title={[t("trials-ui-stopped"), withOther].filter(Boolean).join(" ")}
          actions={
            <LinkButton onClick={() => update({ shown: { type: "stop" } })}>{t("trials-ui-details")}</LinkButton>
          }
        >
          {say(stop.error.message)}
        </Callout>
      )}
      {trials.length > 0 ? <TrialList trials={trials} /> : <p className="muted">{t("trials-ui-empty")}</p>}
      <Row spread wrap>
        {add}
        <Legend trials={trials} />
      </Row>
      {notes.length > 0 && (
        <Hint>
          {notes.map((each) => (
            <span key={each.code}>
              <Said message={each} />{" "}
            </span>
          ))}
        </Hint>
      )}
    </Stack>
  );
}
