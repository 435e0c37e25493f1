import { skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { call, type Run, type RunId, type StoredRun } from "../../api";

export function isUnfinished(run: Run): boolean {
  return run.state === "running" || run.state === "queued";
}

/** Some process may still be waiting for the reply of a run whose outcome is unknown. */
function mayChange(run: Run): boolean {
  return isUnfinished(run) || run.state === "unknown";
}

/** A run from history. It follows the vault until the run has ended, after which its large texts cannot change. */
export function useStoredRun(id: RunId | null): UseQueryResult<StoredRun, unknown> {
  return useQuery({
    queryKey: ["run", { id }],
    queryFn: id === null ? skipToken : () => call("run", { id }),
    enabled: ({ state }) => id !== null && (!state.data || mayChange(state.data.run)),
    gcTime: 0,
  });
}
