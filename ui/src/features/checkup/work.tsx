import type { ReactNode } from "react";
import { create } from "zustand";
import {
  asFindings,
  type CommandArgs,
  type CommandName,
  type CommandResult,
  call,
  isCancelled,
  type Message,
  type Notice,
  type OpenForm,
  type ResultBasis,
  refresh,
} from "../../api";
import { Checkbox, Findings, Progress } from "../../components";
import { say, t } from "../../i18n";
import { useDraft } from "../../state";
import { onNewToolEnd } from "../../state/newTool";
import { basisOf, type Calls, panelKey } from "../call";

export interface Work<Result> {
  /** Present while it is under way. */
  cancel?: () => void;
  note?: Message;
  progress?: { done: number; total: number };
  result?: Result;
  /** What the result rests on. */
  basis?: ResultBasis;
  error?: unknown;
}

interface Worker<Name extends CommandName> {
  useWork: (key: string) => Work<CommandResult<Name>>;
  /** With `calls`, the result is kept with their basis. */
  start: (key: string, args: CommandArgs<Name>, calls?: Calls) => Promise<void>;
  /** Drops what has ended. Work that is under way goes on. */
  forget: (key: string) => void;
}

const IDLE = {};
const RESULTS_KEPT = 16;

/** Runs a command outside any screen, so that it goes on and keeps its result while the user looks elsewhere. */
export function worker<Name extends CommandName>(command: Name): Worker<Name> {
  type State = Work<CommandResult<Name>>;
  const useAll = create<{ all: ReadonlyMap<string, State> }>(() => ({ all: new Map() }));

  function show(key: string, work: State): void {
    const others = [...useAll.getState().all].filter(([other]) => other !== key);
    const kept = others.filter(([, { cancel }], index) => cancel || index >= others.length - RESULTS_KEPT);
    useAll.setState({ all: new Map([...kept, [key, work]]) });
  }

  async function start(key: string, args: CommandArgs<Name>, calls?: Calls): Promise<void> {
    if (useAll.getState().all.get(key)?.cancel) return;
    const controller = new AbortController();
    const cancel = (): void => controller.abort();
    let work: State = { cancel };
    // Found by its cancel function, since saving a new tool changes its key.
    const update = (next: State): void => {
      const [found] = [...useAll.getState().all].find(([, other]) => other.cancel === cancel) ?? [];
      if (found) show(found, next);
    };
    const onNotice = (notice: Notice): void => {
      if (notice.type === "note") work = { ...work, note: notice.message };
      if (notice.type === "progress") work = { ...work, progress: notice };
      update(work);
    };
    show(key, work);
    const basis = calls && basisOf(calls);
    const ended: State = await call(command, args, { signal: controller.signal, onNotice }).then(
      async (result) => ({ result, basis: await basis }),
      (error: unknown) => (isCancelled(error) ? {} : { error }),
    );
    update(ended);
    await refresh();
  }

  function forget(key: string): void {
    if (!useAll.getState().all.get(key)?.cancel) show(key, IDLE);
  }

  onNewToolEnd((toolset, saved) => {
    const work = useAll.getState().all.get(panelKey(toolset, null));
    if (!work) return;
    show(panelKey(toolset, null), IDLE);
    if (saved === null) work.cancel?.();
    else show(panelKey(toolset, saved), work);
  });

  return { useWork: (key) => useAll(({ all }) => all.get(key) ?? IDLE), start, forget };
}

export function WorkStatus({ work: { cancel, note, progress, error } }: { work: Work<unknown> }): ReactNode {
  // As a finding, an error shows which tool or case it is about.
  if (!cancel) return <Findings findings={asFindings(error)} />;
  const label = note ? say(note) : t("ui-loading");
  return <Progress label={label} done={progress?.done} total={progress?.total} onCancel={cancel} />;
}

export function FastForward(props: { checked: boolean; onChange: (checked: boolean) => void }): ReactNode {
  return <Checkbox label={t("checkup-fast-forward")} {...props} />;
}

/** The open tool as the engine calls it, unsaved edits included. */
export function useOpenForm(): OpenForm {
  const { toolset, id, tool, secrets } = useDraft();
  return { toolset, id, draft: tool, secrets };
}
