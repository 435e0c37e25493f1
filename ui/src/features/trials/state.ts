/** What the Trials tab shows and does. It is kept by toolset, outside the screen, so it lasts while a tool is edited. */
import { useEffect, useEffectEvent } from "react";
import { create } from "zustand";
import type { Language, Message, Model, ToolId, ToolsetId, Trial } from "../../api";
import { openTool, openView, usePlace, useToolset } from "../../state";
import { type Remembered, useRemembered } from "../call/remembered";
import { worker } from "../checkup/work";

/** These two go by the toolset's id. */
export const tries = worker("try_prompt");
export const trialRuns = worker("run_trials");

/** A tool that was opened from the tab, to mend it. */
export interface Mending {
  tool: ToolId;
  /** Without one, the description that the model reads. */
  field?: string;
  pointer?: string | null;
  reason?: Message;
}

/** Without a `run`, the trial's first run that is not right. */
export type Shown = { type: "try" } | { type: "stop" } | { type: "trial"; id: string; run?: number };

interface Screen {
  /** What the side pane shows. */
  shown: Shown;
  /** One for every run, so that the same tab can be read along a row of dots. */
  tab: "choice" | "request" | "response";
  /** The latest Try's prompt, as it was asked. */
  asked: string;
  /** Null is the one that the platform's model reads. */
  language: Language | null;
  mending: Mending | null;
  /** The model of the latest runs. Another may have been chosen since. */
  runWith?: Model;
  /** The trial that is open in the dialog. */
  edited: Trial | null;
}

const FRESH: Screen = { shown: { type: "try" }, tab: "choice", asked: "", language: null, mending: null, edited: null };

const useScreens = create<Record<ToolsetId, Screen | undefined>>(() => ({}));

export function useScreen(): [Screen, (patch: Partial<Screen>) => void] {
  const { id } = useToolset();
  const update = (patch: Partial<Screen>): void =>
    useScreens.setState((all) => ({ [id]: { ...(all[id] ?? FRESH), ...patch } }));
  return [useScreens((all) => all[id] ?? FRESH), update];
}

export function useMend(): (mending: Mending) => void {
  const [, update] = useScreen();
  return (mending) => {
    update({ mending });
    openTool(mending.tool, "definition");
  };
}

const NOTHING_TYPED = { prompt: "", system: "", runs: 5 };

/** The vault keeps these, as it keeps drafts. */
export function useTyped(): Remembered<typeof NOTHING_TYPED> {
  return useRemembered({ scope: { type: "toolset", id: useToolset().id }, key: "try" }, NOTHING_TYPED);
}

/** What the tab is to do as it opens. */
type Errand = "prompt" | "new" | "run";

export function openTrials(errand?: Errand): void {
  openView("trials", errand);
}

export function useErrand(errand: Errand, ready: boolean, run: () => void): void {
  const due = usePlace((place) => place.viewArgument === errand) && ready;
  const runLatest = useEffectEvent(run);
  useEffect(() => {
    if (!due) return;
    openTrials();
    runLatest();
  }, [due]);
}
