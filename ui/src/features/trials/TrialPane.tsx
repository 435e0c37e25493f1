import { type ReactNode, useEffect } from "react";
import { type Trial, type TrialResult, useCommand } from "../../api";
import { Badge, Button, Callout, Card, ErrorState, Hint, IconButton, Progress, Row } from "../../components";
import { say, t } from "../../i18n";
import { useToolset } from "../../state";
import { useChosenModel } from "../models/picker";
import { FaultView, PlainView, TriedView } from "./ChoiceViews";
import { Arguments, Confused, Prompt } from "./cards";
import { Dots, toneOf } from "./Dots";
import styles from "./pane.module.css";
import { shownRun, useSavedTrial, useTrialActions } from "./results";
import { Said } from "./Said";
import { trialRuns, useScreen } from "./state";

interface Props {
  trial: TrialResult;
  index: number;
}

function Expected({ saved: { expect } }: { saved: Trial }): ReactNode {
  return (
    <Card title={t("trials-ui-should-pick")}>
      {expect.tool ? <code className={styles.text}>{expect.tool.name}</code> : t("trials-ui-no-tool")}
      {expect.arguments && <Arguments text={expect.arguments} />}
    </Card>
  );
}

function Standing({
  trial: { problem, outdated, state, score },
  saved,
}: Pick<Props, "trial"> & { saved?: Trial }): ReactNode {
  if (problem) return <Callout tone="warning">{say(problem)}</Callout>;
  if (outdated) return <Callout>{say(outdated)}</Callout>;
  if (!saved || (state !== "passed" && state !== "failed")) return null;
  const percent = Math.round(saved.share * 100);
  return <Hint>{t(`trials-ui-${state}`, { right: score.right, judged: score.judged, percent })}</Hint>;
}

function OpenRun({ trial, index }: Props): ReactNode {
  const toolset = useToolset().id;
  const model = useChosenModel()?.model.id;
  const saved = useSavedTrial(trial.id);
  const [{ language }] = useScreen();
  const args = model && index >= 0 ? { toolset, model, language, trial: trial.id, index } : null;
  const { data, error, refetch } = useCommand("trial_run", args, { keepPrevious: true });
  // New runs take the old ones' numbers while the job goes on.
  const { cancel } = trialRuns.useWork(String(toolset));
  const newRuns = args && cancel && trial.runs;
  useEffect(() => {
    if (newRuns) void refetch({ cancelRefetch: false });
  }, [newRuns, refetch]);
  const standing = <Standing trial={trial} saved={saved} />;
  if (!args || !data) {
    return (
      <PlainView
        title={t("trials-ui-trial")}
        badge={trial.state === "not_run" && <Badge>{t("trials-ui-not-run")}</Badge>}
      >
        <Prompt text={trial.prompt} system={saved?.system} />
        <ErrorState error={error} />
        {index < 0 && saved && <Expected saved={saved} />}
        {index < 0 && standing}
        {trial.state === "running" && <Progress label={t("try-ui-waiting")} />}
      </PlainView>
    );
  }

  const { mark, reasons, tried, failure, prompt } = data;
  const head = {
    title: t("trials-ui-run-of", { number: index + 1, total: trial.runs.length }),
    badge: <Badge tone={toneOf(mark)}>{say(mark.label)}</Badge>,
  };
  if (failure) {
    return (
      <FaultView {...head} prompt={prompt} fault={failure}>
        <Hint>{t("trials-ui-error-not-counted")}</Hint>
      </FaultView>
    );
  }
  const isConfusion = ["wrong_tool", "no_tool", "unwanted_tool"].includes(mark.verdict) && trial.confusions.length > 0;
  // The call's card has its own problems.
  const isSaid = isConfusion || (tried && ["invalid_arguments", "not_json"].includes(mark.verdict));
  const about = (
    <>
      {!isSaid && reasons.length > 0 && (
        <Callout tone="danger">
          {reasons.map((reason, at) => (
            <p key={at}>
              <Said message={reason} />
            </p>
          ))}
        </Callout>
      )}
      <Confused confusions={trial.confusions} />
      {standing}
    </>
  );
  return tried ? (
    <TriedView {...head} tried={tried}>
      {about}
    </TriedView>
  ) : (
    <PlainView {...head}>
      <Prompt text={prompt} />
      {about}
    </PlainView>
  );
}

/** A saved trial with one of its runs open. */
export function TrialPane({ trial, wanted }: { trial: TrialResult; wanted: number | undefined }): ReactNode {
  const [, update] = useScreen();
  const { run, edit, remove } = useTrialActions(trial);
  const index = shownRun(trial, wanted);
  return (
    <>
      <OpenRun trial={trial} index={index} />
      <footer className={styles.footer}>
        <Dots
          trial={trial}
          current={index}
          onOpen={(at) => update({ shown: { type: "trial", id: trial.id, run: at } })}
        />
        <Row gap={4}>
          <Button size="small" icon={run.icon} disabled={run.disabled} aria-label={run.label} onClick={run.onSelect}>
            {t("trials-ui-run")}
          </Button>
          {[edit, remove].map(
            ({ label, icon, onSelect }) =>
              icon && <IconButton key={label} size="small" icon={icon} label={label} onClick={onSelect} />,
          )}
        </Row>
      </footer>
    </>
  );
}
