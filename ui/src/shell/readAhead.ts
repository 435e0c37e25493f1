import { atMost, prefetch, type ToolsetId } from "../api";
import { usePlace } from "../state";
import { DRAFT_NOTE } from "../state/edits";
import { pageArgs } from "../tool/listing";

/** Past this, the window is drawn with its loading state: the keyring may be asking for a password. */
const LONGEST_WAIT_MS = 200;

function readToolset(toolset: ToolsetId): Promise<unknown> {
  return Promise.all([
    prefetch("toolset", { id: toolset }),
    prefetch("linked_file", { toolset }),
    prefetch("toolset_sources", { toolset }),
    prefetch("tools", pageArgs(toolset, "")),
    prefetch("tools_with_note", { toolset, key: DRAFT_NOTE }),
  ]);
}

async function readFirstScreen(): Promise<unknown> {
  const platforms = prefetch("platforms", {}, { pure: true });
  // Each use of a closed vault may raise the keyring's prompt.
  if ((await prefetch("vault_state", {}, { pure: true }))?.type !== "open") return;
  const { toolset } = usePlace.getState();
  return Promise.all([
    platforms,
    prefetch("toolsets", {}),
    prefetch("vault_status", {}),
    prefetch("queue", {}),
    toolset !== null && readToolset(toolset),
  ]);
}

/** Reads the tool list while the catalogue loads, so that the first drawing already has it. */
export function readAhead(): Promise<unknown> {
  return atMost(LONGEST_WAIT_MS, readFirstScreen());
}
