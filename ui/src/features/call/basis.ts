import { useMemo } from "react";
import { call, type ResultBasis, type SendRequest, useCommand, useDebounced } from "../../api";

/** What is called, without the manner of sending. */
export type Calls = Omit<SendRequest, "validate" | "dry_run">;

const toRequest = (calls: Calls): SendRequest => ({ ...calls, validate: true, dry_run: false });

/** Calls that have no basis cannot be sent either, and sending them says why. */
export function basisOf(calls: Calls): Promise<ResultBasis | undefined> {
  return call("basis", { request: toRequest(calls) }).catch(() => undefined);
}

/** Whether a result that rests on `basis` is no longer that of these calls. */
export function useIsOutdated(basis: ResultBasis | undefined, calls: Calls): boolean {
  // As text, since the object is new at each drawing and would never settle.
  const latest = basis === undefined ? null : JSON.stringify(calls);
  const settled = useDebounced(latest);
  const args = useMemo(() => (settled === null ? null : { request: toRequest(JSON.parse(settled)) }), [settled]);
  const now = useCommand("basis", args, { keepPrevious: true });
  return basis !== undefined && args !== null && (now.isError || (now.data !== undefined && now.data !== basis));
}
