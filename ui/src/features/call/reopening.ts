import type { Reopened, ReopenedCall, ToolId, ToolsetId } from "../../api";
import { toast } from "../../components";
import { t } from "../../i18n";
import { openTool, openToolset } from "../../state";
import { destinationKey, useDestinationOf } from "./destination";
import { type Typed, useCallInputs } from "./remembered";
import { forgetResult, panelKey } from "./sending";

/** Nothing that the panel held before stays with them. */
function typedOf({ arguments: text, schema, hidden }: ReopenedCall): Typed {
  return { arguments: text, hidden, written_for: schema ?? undefined, set_aside: undefined };
}

/** Puts a past run of this tool in its test panel, and goes there. Null until the panel's notes are read. */
export function useReopening(toolset: ToolsetId, tool: ToolId | null): ((run: Reopened) => void) | null {
  const [chosen, choose, destinationLoaded] = useDestinationOf(toolset);
  const inputs = useCallInputs(toolset, tool, destinationLoaded ? chosen : null);
  if (!inputs.loaded || !destinationLoaded) return null;

  return ({ destination, instance, calls: [first, ...later] }) => {
    if (!first) return;
    // Only a batch's first call can be of a tool that is not saved.
    const batch = later.flatMap((call) => (call.tool === null ? [] : { ...typedOf(call), tool: call.tool }));
    inputs.edit({ ...typedOf(first), instance, batch });
    forgetResult(panelKey(toolset, tool));
    // The choice is the whole toolset's, so it must not change unnoticed.
    if (destinationKey(destination) !== destinationKey(chosen)) toast(t("call-destination-reopened"));
    choose(destination);
    openToolset(toolset, tool);
    if (tool === null) openTool("new");
  };
}
