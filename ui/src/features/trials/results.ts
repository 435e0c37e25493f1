/** The open toolset's trials with their results, and what can be done with them. */
import type { UseQueryResult } from "@tanstack/react-query";
import { Pencil, Play, Trash2 } from "lucide-react";
import { change, type Language, type Trial, type TrialResult, type TrialResults, useCommand } from "../../api";
import { type MenuItem, toast } from "../../components";
import { t } from "../../i18n";
import { useToolset } from "../../state";
import { useChosenModel } from "../models/picker";
import { askForModel } from "../models/place";
import { trialRuns, useScreen, useTyped } from "./state";

export const BLANK_TRIAL: Trial = {
  uid: "",
  prompt: "",
  system: "",
  expect: { tool: null, arguments: null },
  share: 1,
};

export function useResults(): UseQueryResult<TrialResults, unknown> {
  const toolset = useToolset().id;
  const model = useChosenModel();
  const [{ language }] = useScreen();
  const args = model === undefined ? null : { toolset, model: model?.model.id ?? null, language };
  return useCommand("trial_results", args, { keepPrevious: true });
}

export function useSavedTrial(id: string | undefined): Trial | undefined {
  return useCommand("list_trials", { toolset: useToolset().id }).data?.find(({ trial }) => trial.uid === id)?.trial;
}

/** The run that says the most: a wrong one, else an error, else the first. -1 if none has ended. */
export function tellingRun({ runs }: TrialResult): number {
  const wrong = runs.findIndex((run) => run && run.verdict !== "right" && run.verdict !== "error");
  const failed = runs.findIndex((run) => run?.verdict === "error");
  return [wrong, failed].find((index) => index >= 0) ?? runs.findIndex(Boolean);
}

export function shownRun(trial: TrialResult, wanted: number | undefined): number {
  return wanted !== undefined && trial.runs[wanted] ? wanted : tellingRun(trial);
}

interface Runner {
  ready: boolean;
  isRunning: boolean;
  /** With no model it asks for one. */
  run: (which?: { only?: string[]; languages?: Language[] }) => void;
}

export function useRunner(): Runner {
  const toolset = useToolset().id;
  const model = useChosenModel();
  const typed = useTyped();
  const [{ language }, update] = useScreen();
  const isRunning = Boolean(trialRuns.useWork(String(toolset)).cancel);
  const run: Runner["run"] = ({ only = null, languages = language ? [language] : [] } = {}) => {
    if (!model) return askForModel();
    if (!isRunning) update({ runWith: model.model });
    void trialRuns.start(String(toolset), { toolset, model: model.model.id, only, runs: typed.value.runs, languages });
  };
  return { ready: model !== undefined && typed.loaded, isRunning, run };
}

/** The same three stand in the row's menu, under the side pane and on the keys. */
export function useTrialActions(result: TrialResult | undefined): Record<"run" | "edit" | "remove", MenuItem> {
  const toolset = useToolset().id;
  const trial = useSavedTrial(result?.id);
  const all = useResults().data?.trials ?? [];
  const { ready, isRunning, run } = useRunner();
  const [, update] = useScreen();

  async function remove(uid: string): Promise<void> {
    const index = all.findIndex(({ id }) => id === uid);
    const next = all[index + 1] ?? all[index - 1];
    await change("delete_trial", { toolset, uid });
    update({ shown: next ? { type: "trial", id: next.id } : { type: "try" } });
    async function undo(): Promise<void> {
      await change("restore_trial", { toolset, uid });
      update({ shown: { type: "trial", id: uid } });
    }
    const prompt = [...(trial?.prompt ?? "")];
    const start = prompt.length > 60 ? `${prompt.slice(0, 60).join("")}…` : prompt.join("");
    toast(t("trials-ui-deleted", { prompt: start }), { label: t("deleted-undo"), run: undo });
  }

  return {
    run: {
      label: t("trials-ui-run-one"),
      icon: Play,
      disabled: !ready || isRunning || Boolean(result?.problem),
      onSelect: () => trial && run({ only: [trial.uid] }),
    },
    edit: { label: t("trials-ui-edit"), icon: Pencil, onSelect: () => trial && update({ edited: trial }) },
    remove: {
      label: t("trials-ui-delete"),
      icon: Trash2,
      danger: true,
      onSelect: () => trial && remove(trial.uid).catch(toast.error),
    },
  };
}
