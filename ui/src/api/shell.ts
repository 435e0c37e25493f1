/** The only file that talks to Tauri. Its other half is src-tauri/src. */
import { Channel, invoke } from "@tauri-apps/api/core";
import type { Answer, Commands, Language, Notice, Question } from "./generated";

export type CommandName = keyof Commands;
export type CommandArgs<Name extends CommandName> = Commands[Name]["args"];
export type CommandResult<Name extends CommandName> = Commands[Name]["result"];

type ShellEvent =
  | { type: "notice"; job: number; notice: Notice }
  | { type: "question"; job: number; id: number; question: Question }
  | { type: "done"; job: number }
  | { type: "changed"; definitions: boolean }
  | { type: "keyring_prompt" }
  | { type: "menu"; command: string }
  | { type: "closing"; pending: number }
  | { type: "dragging"; over: boolean }
  | { type: "dropped"; paths: string[] };

export type EventOf<Type extends ShellEvent["type"]> = Extract<ShellEvent, { type: Type }>;

const events = new EventTarget();

/** Returns the function that stops listening. */
export function listen<Type extends ShellEvent["type"]>(
  type: Type,
  listener: (event: EventOf<Type>) => void,
): () => void {
  const handle = (event: Event): void => listener((event as CustomEvent<EventOf<Type>>).detail);
  events.addEventListener(type, handle);
  return () => events.removeEventListener(type, handle);
}

const connected = invoke("connect", {
  events: new Channel<ShellEvent>((detail) => events.dispatchEvent(new CustomEvent(detail.type, { detail }))),
});

export interface CallOptions {
  signal?: AbortSignal;
  onNotice?: (notice: Notice) => void;
}

const PROMISE_LINKS = 16;

// Counted from the time, since the jobs of a page that was reloaded may still be ending.
let lastJob = Date.now();

/** Notices travel apart from the result, so the result waits for the last of them. */
function followNotices(job: number, onNotice: (notice: Notice) => void): Promise<void> {
  return new Promise((resolve) => {
    const stopNotices = listen("notice", (event) => event.job === job && onNotice(event.notice));
    const stopWaiting = listen("done", (event) => {
      if (event.job !== job) return;
      stopNotices();
      stopWaiting();
      resolve();
    });
  });
}

/** Runs one of the engine's commands. It rejects with a `Problem`. */
export async function call<Name extends CommandName>(
  command: Name,
  args: CommandArgs<Name>,
  { signal, onNotice }: CallOptions = {},
): Promise<CommandResult<Name>> {
  if (onNotice) await connected;
  signal?.throwIfAborted();
  const job = ++lastJob;
  const cancel = (): void => cancelJob(job);
  signal?.addEventListener("abort", cancel);
  const noticed = onNotice && followNotices(job, onNotice);
  try {
    const sent = { job, command, args: JSON.stringify(args, wellFormed), followed: Boolean(onNotice) };
    const reply = await (onNotice || signal ? invoke("run", sent) : runWithOthers(sent));
    return (reply instanceof ArrayBuffer ? await parseAside(reply) : reply) as CommandResult<Name>;
  } finally {
    signal?.removeEventListener("abort", cancel);
    await noticed;
  }
}

interface Sent {
  job: number;
}

let together: { commands: Sent[]; replies: Promise<([unknown] | null)[]> } | undefined;

/** A screen asks for many things at once. They make one trip to the shell, and are drawn at once. */
async function runWithOthers(command: Sent): Promise<unknown> {
  together ??= { commands: [], replies: sendTogether() };
  const place = together.commands.push(command) - 1;
  const reply = (await together.replies)[place];
  return reply ? reply[0] : invoke("late_reply", { job: command.job });
}

async function sendTogether(): Promise<([unknown] | null)[]> {
  // Those that one event causes come through chains of promises of different lengths.
  for (let link = 0; link < PROMISE_LINKS; link++) await undefined;
  const commands = together?.commands;
  together = undefined;
  return invoke("run_together", { commands });
}

/** A large reply comes as bytes, since parsing it on this thread would freeze the window. */
function parseAside<Value>(json: ArrayBuffer): Promise<Value> {
  const worker = new Worker(new URL("./parse.worker.ts", import.meta.url));
  return new Promise<Value>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.postMessage(json, [json]);
  }).finally(() => worker.terminate());
}

/** Half of a surrogate pair is not text, and Rust would refuse the whole command for it. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;
}

export function cancelJob(job: number): void {
  void invoke("cancel", { job });
}

export function sendAnswer(id: number, answer: Answer): Promise<void> {
  return invoke("answer", { id, answer });
}

export interface FileChoice {
  title?: string;
  /** The name that a save dialog suggests. */
  name?: string;
  filters?: { name: string; extensions: string[] }[];
}

function pick(kind: "open" | "save" | "folder", choice: FileChoice = {}): Promise<string | null> {
  return invoke("pick_path", { kind, choice });
}

/** Each of these gives a path for a command to read or write, or null if the user cancelled. */
export const pickFile = (choice?: FileChoice): Promise<string | null> => pick("open", choice);
export const pickSavePath = (choice?: FileChoice): Promise<string | null> => pick("save", choice);
export const pickFolder = (choice?: FileChoice): Promise<string | null> => pick("folder", choice);

/** The page has no free use of the clipboard, since an app's frame would share it. */
export function copyText(text: string): Promise<void> {
  return invoke("copy_text", { text: wellFormed("", text) });
}

/** Opens an http or https URL in the user's browser. */
export function openUrl(url: string): Promise<void> {
  return invoke("open_url", { url });
}

/** Gives the native menu and window frame the page's language and theme. */
export function dressWindow(language: Language, theme: "light" | "dark" | null): Promise<void> {
  return invoke("dress", { language, theme });
}

/** Answers a `closing` event. */
export function finishClosing(quit: boolean): Promise<void> {
  return invoke("finish_closing", { quit });
}

/** Set by the shell before the page loads. */
export const SYSTEM_LANGUAGE = (window as { systemLanguage?: Language }).systemLanguage ?? "en";
