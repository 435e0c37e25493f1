import { commandQuery, queryClient, type VaultState } from "../api";
import { usePlace } from "../state";
import { pageArgs } from "../tool/listing";

/** Past this, the window is drawn with its loading state: the keyring may be asking for a password. */
const LONGEST_WAIT_MS = 200;

async function readFirstScreen(): Promise<unknown> {
  const platforms = queryClient.prefetchQuery(commandQuery("platforms", {}, { pure: true }));
  const vaultState = commandQuery("vault_state", {}, { pure: true });
  await queryClient.prefetchQuery(vaultState);
  // Each use of a closed vault may raise the keyring's prompt.
  if (queryClient.getQueryData<VaultState>(vaultState.queryKey)?.type !== "open") return;
  const { toolset } = usePlace.getState();
  return Promise.all([
    platforms,
    queryClient.prefetchQuery(commandQuery("toolsets", {})),
    toolset !== null && queryClient.prefetchQuery(commandQuery("toolset", { id: toolset })),
    toolset !== null && queryClient.prefetchQuery(commandQuery("tools", pageArgs(toolset, ""))),
  ]);
}

/** Reads the tool list while the catalogue loads, so that the first drawing already has it. */
export function readAhead(): Promise<unknown> {
  return Promise.race([readFirstScreen(), new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS))]);
}
