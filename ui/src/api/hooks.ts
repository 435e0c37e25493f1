import { keepPreviousData, type Query, QueryClient, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { create } from "zustand";
import type { Answer, Notice, Question } from "./generated";
import { isCancelled } from "./problems";
import {
  type CommandArgs,
  type CommandName,
  type CommandResult,
  call,
  type EventOf,
  listen,
  sendAnswer,
} from "./shell";

export const queryClient = new QueryClient({
  defaultOptions: { queries: { retry: false, staleTime: Infinity, gcTime: 30_000, networkMode: "always" } },
});

/** These load the tokenizer or go through a whole toolset, only to remark on it. Nothing waits for them. */
const SLOW: readonly CommandName[] = [
  "tool_tokens",
  "toolset_cost",
  "import_tokens",
  "toolset_advice",
  "offer_findings",
];
const isSlow = ({ queryKey }: Query): boolean => SLOW.some((command) => command === queryKey[0]);

/** These go through many tools, and no call, token or session changes what they give. */
const OF_DEFINITIONS: readonly CommandName[] = [
  ...SLOW,
  "deleted_tools",
  "model_view",
  "preview_bulk",
  "preview_export",
  "preview_import",
  "served_tools",
  "tool_badges",
  "tool_texts",
  "tools",
];
const isOfDefinitions = ({ queryKey }: Query): boolean => OF_DEFINITIONS.some((command) => command === queryKey[0]);

/** Reads every query that is on screen again, and marks the rest as out of date. */
export function refresh(): Promise<void> {
  // A first reading that is under way would pass for the new one. A slow one is stopped, and any other is repeated.
  void queryClient
    .cancelQueries({ predicate: isSlow })
    .then(() => queryClient.invalidateQueries({ predicate: isSlow }));
  return readAgain((query) => !isSlow(query));
}

/** The same, after a change that has left every toolset as it was. */
export function refreshCalls(): Promise<void> {
  return readAgain((query) => !isOfDefinitions(query));
}

function readAgain(mayHaveChanged: (query: Query) => boolean): Promise<void> {
  const predicate = (query: Query): boolean => !query.meta?.pure && mayHaveChanged(query);
  for (const { state, promise, queryKey } of queryClient
    .getQueryCache()
    .findAll({ predicate, fetchStatus: "fetching" })) {
    const again = (): Promise<void> => queryClient.invalidateQueries({ queryKey, exact: true });
    if (state.data === undefined) void promise?.then(again, again);
  }
  return queryClient.invalidateQueries({ predicate });
}

listen("changed", ({ definitions }) => (definitions ? refresh() : refreshCalls()));

export interface QueryOptions {
  /** Shows the last result while new arguments load. */
  keepPrevious?: boolean;
  /** The result depends on the arguments alone, or comes from the network: changes to the vault do not run it again. */
  pure?: boolean;
  /** The result may be large, so it is not kept for long once nothing shows it. */
  brief?: boolean;
}

interface CommandQuery<Name extends CommandName> {
  queryKey: readonly unknown[];
  meta: Pick<QueryOptions, "pure">;
  queryFn: (context?: { signal: AbortSignal }) => Promise<CommandResult<Name>>;
}

/** For `useQueries` and `queryClient`, sharing `useCommand`'s cache. */
export function commandQuery<Name extends CommandName>(
  command: Name,
  args: CommandArgs<Name>,
  { pure }: Pick<QueryOptions, "pure"> = {},
): CommandQuery<Name> {
  return {
    queryKey: [command, args],
    // A slow one is stopped once its result is not wanted, so that they do not pile up.
    queryFn: (context) => call(command, args, SLOW.includes(command) ? { signal: context?.signal } : {}),
    meta: { pure },
  };
}

/** Reads into `useCommand`'s cache before anything is drawn. A failure is left for that hook to meet and show. */
export function prefetch<Name extends CommandName>(
  command: Name,
  args: CommandArgs<Name>,
  options?: Pick<QueryOptions, "pure">,
): Promise<CommandResult<Name> | undefined> {
  return queryClient.fetchQuery(commandQuery(command, args, options)).catch(() => undefined);
}

export function prefetched<Name extends CommandName>(
  command: Name,
  args: CommandArgs<Name>,
): CommandResult<Name> | undefined {
  return queryClient.getQueryData(commandQuery(command, args).queryKey);
}

/** Waits for work that only saves a drawing, but not for long. */
export function atMost(milliseconds: number, work: Promise<unknown>): Promise<unknown> {
  return Promise.race([work, new Promise((resolve) => setTimeout(resolve, milliseconds))]);
}

/** Resolves once the next frame has been painted. A window that is hidden paints none. */
export function afterPaint(): Promise<unknown> {
  return atMost(100, new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
}

/** Reads from the engine, and again whenever the vault changes. With `args` null it waits. */
export function useCommand<Name extends CommandName>(
  command: Name,
  args: CommandArgs<Name> | null,
  { keepPrevious, pure, brief = keepPrevious }: QueryOptions = {},
): UseQueryResult<CommandResult<Name>, unknown> {
  return useQuery({
    ...commandQuery(command, args as CommandArgs<Name>, { pure }),
    enabled: args !== null,
    // Such a query has new arguments at each keystroke, and its old results are of no use.
    ...(keepPrevious && { placeholderData: keepPreviousData }),
    ...(brief && { gcTime: 1000 }),
  });
}

/** Runs a command that changes the vault, and resolves once the screen shows the change. */
export async function change<Name extends CommandName>(
  command: Name,
  args: CommandArgs<Name>,
): Promise<CommandResult<Name>> {
  const result = await call(command, args);
  await refresh();
  return result;
}

interface ActionState<Name extends CommandName> {
  pending: boolean;
  data?: CommandResult<Name>;
  /** Never set by cancelling. */
  error?: unknown;
  /** The running command's latest notice. */
  notice?: Notice;
}

export interface Action<Name extends CommandName> extends ActionState<Name> {
  /** Never rejects: it gives undefined after a failure. */
  run: (args: CommandArgs<Name>) => Promise<CommandResult<Name> | undefined>;
  cancel: () => void;
  reset: () => void;
}

interface ActionOptions<Name extends CommandName> {
  onSuccess?: (result: CommandResult<Name>) => void;
  onError?: (error: unknown) => void;
  onNotice?: (notice: Notice) => void;
}

/** A command that the user starts. Queries are read again after it. */
export function useAction<Name extends CommandName>(command: Name, options: ActionOptions<Name> = {}): Action<Name> {
  const [state, setState] = useState<ActionState<Name>>({ pending: false });
  const latest = useRef<AbortController>(null);

  async function run(args: CommandArgs<Name>): Promise<CommandResult<Name> | undefined> {
    const controller = new AbortController();
    latest.current = controller;
    const show = (next: ActionState<Name>): void => void (latest.current === controller && setState(next));
    const onNotice = (notice: Notice): void => {
      show({ pending: true, notice });
      options.onNotice?.(notice);
    };
    show({ pending: true });
    try {
      const data = await call(command, args, { signal: controller.signal, onNotice }).finally(refresh);
      show({ pending: false, data });
      options.onSuccess?.(data);
      return data;
    } catch (error) {
      show({ pending: false, error: isCancelled(error) ? undefined : error });
      if (!isCancelled(error)) options.onError?.(error);
      return undefined;
    }
  }

  return { ...state, run, cancel: () => latest.current?.abort(), reset: () => setState({ pending: false }) };
}

/** The value once it has stood still for `delay` milliseconds. Give it something whose identity is stable. */
export function useDebounced<Value>(value: Value, delay = 120): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delay);
    return () => clearTimeout(timer);
  }, [value, delay]);
  return settled;
}

const useQuestions = create<{ waiting: EventOf<"question">[] }>(() => ({ waiting: [] }));

function dropQuestions(gone: (asked: EventOf<"question">) => boolean): void {
  useQuestions.setState(({ waiting }) => ({ waiting: waiting.filter((asked) => !gone(asked)) }));
}

listen("question", (asked) => useQuestions.setState(({ waiting }) => ({ waiting: [...waiting, asked] })));
listen("done", ({ job }) => dropQuestions((asked) => asked.job === job));

export interface OpenQuestion {
  id: number;
  question: Question;
  answer: (answer: Answer) => void;
}

/** The oldest question that a running command waits on. It goes when answered, or when the command ends. */
export function useQuestion(): OpenQuestion | undefined {
  const first = useQuestions((state) => state.waiting[0]);
  if (!first) return undefined;
  const answer = (given: Answer): void => {
    dropQuestions((asked) => asked === first);
    void sendAnswer(first.id, given);
  };
  return { id: first.id, question: first.question, answer };
}

/** Takes files dropped on the window. Returns whether some are being held over it. */
export function useFileDrop(onDrop: (paths: string[]) => void): boolean {
  const [over, setOver] = useState(false);
  const dropped = useEffectEvent(onDrop);
  useEffect(() => listen("dragging", (event) => setOver(event.over)), []);
  useEffect(() => listen("dropped", (event) => dropped(event.paths)), []);
  return over;
}
