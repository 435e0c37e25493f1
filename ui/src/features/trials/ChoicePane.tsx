import { MessageSquare } from "lucide-react";
import type { ReactNode } from "react";
import { Empty, ErrorState, Progress } from "../../components";
import { say, t } from "../../i18n";
import { SidePane } from "../../shell/SidePane";
import { useToolset } from "../../state";
import { FaultView, PlainView, TriedView } from "./ChoiceViews";
import { Prompt } from "./cards";
import { useResults } from "./results";
import { SaveAsTrial } from "./SaveAsTrial";
import { trialRuns, tries, useScreen } from "./state";
import { TrialPane } from "./TrialPane";

function LatestTry(): ReactNode {
  const [{ asked }] = useScreen();
  const { cancel, note, result, error } = tries.useWork(String(useToolset().id));
  const title = t("try-ui-title");
  if (result?.type === "failed") return <FaultView title={title} prompt={asked} fault={result.fault} />;
  if (result) {
    return (
      <TriedView title={title} tried={result.tried}>
        <SaveAsTrial tried={result.tried} />
      </TriedView>
    );
  }
  if (!cancel && !error) {
    return (
      <Empty icon={MessageSquare} title={t("try-ui-empty")}>
        {t("try-ui-empty-next")}
      </Empty>
    );
  }
  return (
    <PlainView title={title}>
      <Prompt text={asked} />
      <ErrorState error={error} />
      {cancel && <Progress label={note ? say(note) : t("try-ui-waiting")} />}
    </PlainView>
  );
}

function Content(): ReactNode {
  const [{ shown }] = useScreen();
  const trials = useResults().data?.trials;
  const stop = trialRuns.useWork(String(useToolset().id)).result?.stopped;
  if (shown.type === "stop" && stop) return <FaultView title={t("trials-ui-stopped")} fault={stop} />;
  if (shown.type !== "trial") return <LatestTry />;
  const trial = trials?.find(({ id }) => id === shown.id);
  return trial ? <TrialPane trial={trial} wanted={shown.run} /> : trials && <LatestTry />;
}

export default function ChoicePane(): ReactNode {
  return (
    <SidePane label={t("try-ui-pane")}>
      <Content />
    </SidePane>
  );
}
