import type { ReactNode } from "react";
import { useCommand } from "../../api";
import { Badge } from "../../components";
import { t } from "../../i18n";
import { useOptionalToolset, useToolset } from "../../state";
import { openTrials, trialRuns } from "./state";

export function TrialCount(): ReactNode {
  const count = useCommand("list_trials", { toolset: useToolset().id }).data?.length;
  return count ? <Badge>{count}</Badge> : null;
}

export function RunProgress(): ReactNode {
  const { progress } = trialRuns.useWork(String(useOptionalToolset()?.id));
  if (!progress) return null;
  return (
    <button type="button" onClick={() => openTrials()}>
      {t("trials-ui-status", { done: progress.done, total: progress.total })}
    </button>
  );
}
