import { createContext, type ReactNode, useContext } from "react";
import type { Run, ShownProfile, Tool, ToolId, ToolsetId } from "../../api";
import { contributions } from "../../registry";
import { Parts } from "../../shell/Parts";
import { useProfiles, useToolsets } from "../../state";
import { type ValueAction, ValueActionsContext } from "../reply";

declare module "../../registry" {
  interface Feature {
    /** Drawn beside a run's status. These three kinds of part read `useShownRun()`. */
    runActions?: Part[];
    /** Drawn at the top of a run's Result tab. */
    runSections?: Part[];
    /** Drawn under the run that is open in History. */
    historySections?: Part[];
    /** Offered for the chosen value in a run's trees. */
    valueActions?: (Omit<Part, "component"> & { of: (shown: ShownRun) => ValueAction[] })[];
  }
}

export interface ShownRun {
  run: Run;
  toolset: ToolsetId;
  /** The first call's tool, unless it was not saved. */
  tool: ToolId | null;
  /** The form as it stands, in the test panel only. */
  draft: Tool | null;
}

export const ShownRunContext = createContext<ShownRun | null>(null);

export function useShownRun(): ShownRun {
  const shown = useContext(ShownRunContext);
  if (!shown) throw new Error("useShownRun is for runActions, runSections and historySections");
  return shown;
}

function useShownProfile(): ShownProfile | undefined {
  const shown = useContext(ShownRunContext);
  const platform = useToolsets().find(({ id }) => id === shown?.toolset)?.platform;
  return useProfiles().find(({ id }) => id === platform);
}

/** Whether this is the test panel's run, on a platform where the user chooses the fields that the model gets. */
export function useCanChooseFields(run: Run): boolean {
  const shown = useContext(ShownRunContext);
  return Boolean(useShownProfile()?.fields.includes("reply") && shown?.run === run && shown.draft);
}

/** Gives the trees inside it what features offer for this run's values, if it is the shown one. */
export function RunValueActions({ run, children }: { run: Run; children: ReactNode }): ReactNode {
  const shown = useContext(ShownRunContext);
  const outer = useContext(ValueActionsContext);
  const profile = useShownProfile();
  const actions = shown?.run === run ? contributions("valueActions", profile).flatMap(({ of }) => of(shown)) : outer;
  return <ValueActionsContext value={actions}>{children}</ValueActionsContext>;
}

/** What other features add to this run, if it is the one that the panel or History shows and it was sent. */
export function RunParts({
  run,
  kind,
}: {
  run: Run;
  kind: "runActions" | "runSections" | "historySections";
}): ReactNode {
  const shown = useContext(ShownRunContext);
  const profile = useShownProfile();
  if (shown?.run !== run || ["not_sent", "invalid", "refused", "declined"].includes(run.state)) return null;
  return <Parts parts={contributions(kind, profile)} />;
}
