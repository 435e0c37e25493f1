import { create } from "zustand";
import {
  afterPaint,
  call,
  isCancelled,
  type Message,
  type Notice,
  prefetch,
  type ResultBasis,
  type Run,
  refresh,
  type SendRequest,
  type ServerLine,
  type ToolId,
  type ToolsetId,
} from "../../api";
import { onNewToolEnd } from "../../state/newTool";
import { firstRows } from "../reply/heldText";
import { basisOf } from "./basis";

/** A tool's latest press of Send. It lives outside the panel, so the call goes on while the user looks elsewhere. */
export interface Sending {
  /** Present while the call is under way. */
  cancel?: () => void;
  /** What the engine is doing. */
  note?: Message;
  /** The latest of what an MCP server has said so far. */
  lines?: ServerLine[];
  run?: Run;
  /** What the run rests on. */
  basis?: ResultBasis;
  error?: unknown;
}

/** Only this many stay in memory, and fewer if they are long. History has the rest. */
const RESULTS_KEPT = 8;
const BYTES_KEPT = 32 * 2 ** 20;
const LINES_KEPT = 200;

function replyBytes({ run }: Sending): number {
  const sizes = run?.exchanges.map(({ outcome }) => (outcome.type === "replied" ? outcome.reply.size : 0)) ?? [];
  return sizes.reduce((sum, size) => sum + size, 0);
}

const useSendings = create<{ all: ReadonlyMap<string, Sending> }>(() => ({ all: new Map() }));

export function useSending(key: string): Sending | undefined {
  return useSendings(({ all }) => all.get(key));
}

/** Whether some tool's panel still has this run as its result. */
export function useIsLatestRun({ started_at }: Run): boolean {
  return useSendings(({ all }) => [...all.values()].some(({ run }) => run?.started_at === started_at));
}

function show(key: string, sending: Sending | undefined): void {
  const all = new Map(useSendings.getState().all);
  all.delete(key);
  if (sending) all.set(key, sending);
  const ended = [...all].filter(([, other]) => !other.cancel);
  let bytes = 0;
  for (const [age, [old, kept]] of ended.reverse().entries()) {
    bytes += replyBytes(kept);
    if (age >= RESULTS_KEPT || (age > 0 && bytes > BYTES_KEPT)) all.delete(old);
  }
  useSendings.setState({ all });
  // Later, since saving a new tool takes its result away and puts it back.
  queueMicrotask(releaseUnshown);
}

/** The long texts that the engine holds for these runs. */
const held = new Set<number>();

function heldIds(run: Run | undefined): number[] {
  return Object.values(run?.held ?? {}).flatMap((text) => text?.id ?? []);
}

function releaseUnshown(): void {
  const shown = [...useSendings.getState().all.values()].flatMap(({ run }) => heldIds(run));
  const ids = [...held].filter((id) => !shown.includes(id));
  for (const id of ids) held.delete(id);
  if (ids.length > 0) void call("release_texts", { ids });
}

/** Whose results these are. */
export function panelKey(toolset: ToolsetId, tool: ToolId | null): string {
  return `${toolset}/${tool}`;
}

/** A call that is under way stays. */
export function forgetResult(key: string): void {
  if (!useSendings.getState().all.get(key)?.cancel) show(key, undefined);
}

onNewToolEnd((toolset, saved) => {
  const sending = useSendings.getState().all.get(panelKey(toolset, null));
  show(panelKey(toolset, null), undefined);
  // A discarded tool's call would have no panel left to stop its retries from.
  if (saved === null) sending?.cancel?.();
  else show(panelKey(toolset, saved), sending);
});

export async function send(key: string, request: SendRequest): Promise<void> {
  const controller = new AbortController();
  const cancel = (): void => controller.abort();
  // Found by its cancel function, since saving a new tool changes its key.
  const update = (next: (current: Sending) => Sending | undefined): void => {
    const found = [...useSendings.getState().all].find(([, sending]) => sending.cancel === cancel);
    if (found) show(found[0], next(found[1]));
  };
  const onNotice = (notice: Notice): void => {
    if (notice.type === "note") update((current) => ({ ...current, note: notice.message }));
    if (notice.type === "server") {
      update((current) => ({ ...current, lines: [...(current.lines ?? []), ...notice.lines].slice(-LINES_KEPT) }));
    }
    if (notice.type === "run") update((current) => ({ ...current, run: notice.run }));
  };

  show(key, { cancel });
  try {
    const sent = call("send", { request }, { signal: controller.signal, onNotice });
    const [run, basis] = await Promise.all([sent, basisOf(request)]);
    for (const id of heldIds(run)) held.add(id);
    // The engine makes a long reply's tree while the rest is drawn, and no other reading competes with that.
    const wanted = firstRows({ text: run.calls[0]?.result?.model_text ?? "", held: run.held?.["result/0"] });
    const rows = wanted && prefetch("value_rows", wanted, { pure: true });
    update(() => ({ run, basis }));
    if (rows) await rows.then(afterPaint).then(afterPaint);
  } catch (error) {
    update(() => (isCancelled(error) ? undefined : { error }));
  }
  await refresh();
}
