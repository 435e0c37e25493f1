import { Stethoscope } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type CheckupPlan, call, useCommand } from "../../api";
import { Button, Callout, Card, Findings, Hint, Section, toast } from "../../components";
import { t } from "../../i18n";
import { usePaletteCommand } from "../../state";
import { lacksValues, panelKey, useCallInputs, useDestination, useIsOutdated } from "../call";
import { TallyBadges, worstFirst } from "./grades";
import { Obstacle } from "./Obstacle";
import { ProbeRow } from "./ProbeRow";
import styles from "./results.module.css";
import { FastForward, useOpenForm, WorkStatus, worker } from "./work";

const checkups = worker("checkup");

function Plan({ plan, text, onFill }: { plan: CheckupPlan; text: string; onFill: () => void }): ReactNode {
  if (plan.violations.length > 0) {
    const fill = (
      <Button size="small" onClick={onFill}>
        {t("checkup-fill")}
      </Button>
    );
    return (
      <Callout tone="warning" title={t("checkup-needs-arguments")} actions={fill}>
        <Findings findings={plan.violations} compact />
      </Callout>
    );
  }
  return (
    <Card>
      <span className={styles.text}>
        <strong>{t("checkup-real-calls", { count: plan.calls })}</strong> <code>{plan.url}</code>
      </span>
      <code className="truncate muted">{text.slice(0, 500)}</code>
      <Hint>
        {t("checkup-from-panel")} {t(plan.asks ? "checkup-asks" : "checkup-read-only")}
      </Hint>
    </Card>
  );
}

export default function CheckupTab(): ReactNode {
  const form = useOpenForm();
  const [destination, , destinationLoaded] = useDestination();
  const inputs = useCallInputs(form.toolset, form.id, destinationLoaded ? destination : null);
  const [fastForward, setFastForward] = useState(false);
  const asked = { form, destination, arguments: inputs.value.arguments };
  const plan = useCommand("checkup_plan", inputs.loaded && destinationLoaded ? asked : null, { keepPrevious: true });
  const key = panelKey(form.toolset, form.id);
  const work = checkups.useWork(key);
  const { instance } = inputs.value;
  const correct = { tool: form.id, draft: form.draft, arguments: asked.arguments };
  const calls = { toolset: form.toolset, calls: [correct], destination, instance, secrets: form.secrets };
  const outdated = useIsOutdated(inputs.loaded && destinationLoaded ? work.basis : undefined, calls);
  const report = outdated ? undefined : work.result;

  const ready = !plan.error && plan.data?.violations.length === 0 && !lacksValues(inputs.value);
  const retries = ready && plan.data?.retries === true;
  const run = (): unknown => checkups.start(key, { ...asked, instance, fast_forward: retries && fastForward }, calls);
  const fill = (): unknown =>
    call("checkup_arguments", { form, destination }).then((text) => inputs.edit({ arguments: text }), toast.error);
  usePaletteCommand({ id: "run-checkup", label: "checkup-run", icon: Stethoscope, run }, ready);

  const button = (
    <Button variant="primary" icon={Stethoscope} disabled={!ready} busy={Boolean(work.cancel)} onClick={run}>
      {t("checkup-run")}
    </Button>
  );
  const probes = report ? worstFirst(report.probes) : ready && plan.data?.probes;
  return (
    <Section title={t("checkup-heading")} description={!report && t("checkup-about")} actions={button}>
      <Obstacle error={plan.error} />
      {plan.data && !plan.error && <Plan plan={plan.data} text={asked.arguments} onFill={fill} />}
      {retries && <FastForward checked={fastForward} onChange={setFastForward} />}
      <WorkStatus work={work} />
      {outdated && <Callout>{t("checkup-outdated")}</Callout>}
      {report && <TallyBadges tally={report.summary} />}
      {probes && (
        <ul className={styles.list} aria-label={t("checkup-probes")}>
          {probes.map((probe) => (
            <ProbeRow key={probe.id} probe={probe} />
          ))}
        </ul>
      )}
      {report && <Findings findings={report.findings} compact />}
    </Section>
  );
}
