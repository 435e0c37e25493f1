/** Controls that edit JSON through the engine. Edits go one at a time and in order, and typing never waits for them. */
import { replaceEqualDeep } from "@tanstack/react-query";
import { useCallback, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";

const running = new Set<Promise<void>>();

/** Resolves once every edit made so far has reached its `onChange` and been drawn. */
export async function editsSettled(): Promise<void> {
  while (running.size > 0) await Promise.all(running);
}

/** Makes `editsSettled` wait for this work too. */
export function trackEdit(work: Promise<void>): void {
  const tracked = work.finally(() => running.delete(tracked));
  running.add(tracked);
}

export interface JsonEditor<View, Step> {
  text: string;
  /** The view of the first text, if it is known already. */
  firstView: () => View | undefined;
  /** Makes one step, or none, and gives the new text with its view. */
  run: (text: string, step: Step | null) => Promise<{ text: string; view: View }>;
  onChange: (text: string) => void;
}

/** A waiting step is replaced by the next one with the same `key`. It rejects if the engine refuses the step. */
export type SendStep<Step> = (step: Step | null, key?: string) => Promise<void>;

interface Shown<View> {
  /** Beside an error, it is the last one that there was. */
  view?: View;
  /** Why the text has no view. */
  error?: unknown;
}

interface Waiting<Step> {
  step: Step | null;
  key: string | undefined;
  settle: (error?: unknown) => void;
}

class EditQueue<View, Step> {
  private waiting: Waiting<Step>[] = [];
  private busy = false;
  private text: string | undefined;
  /** Texts that went to `onChange` and have not come back as `text` yet. */
  private reported: string[] = [];

  constructor(
    public editor: JsonEditor<View, Step>,
    private view: View | undefined,
    private show: (shown: Shown<View>) => void,
  ) {
    if (view) this.text = editor.text;
  }

  /** A text that is not our own echo was changed elsewhere, and wins over the edits that wait. */
  receive(text: string): void {
    const echoes = this.reported.splice(0, this.reported.indexOf(text) + 1);
    if (echoes.length > 0 || text === this.text) return;
    this.text = text;
    this.reported = [];
    for (const dropped of this.waiting.splice(0)) dropped.settle();
    void this.send(null);
  }

  send(step: Step | null, key?: string): Promise<void> {
    return new Promise((resolve, reject) => {
      const replaced = key !== undefined && this.waiting.at(-1)?.key === key ? this.waiting.pop() : undefined;
      replaced?.settle();
      this.waiting.push({ step, key, settle: (error) => (error ? reject(error) : resolve()) });
      if (!this.busy) trackEdit(this.drain());
    });
  }

  private async drain(): Promise<void> {
    this.busy = true;
    for (let next = this.waiting.shift(); next; next = this.waiting.shift()) {
      const { step, settle } = next;
      await this.make(step).then(
        () => settle(),
        (error: unknown) => {
          if (step === null) this.show({ view: this.view, error });
          settle(step === null ? undefined : error);
        },
      );
    }
    this.busy = false;
  }

  private async make(step: Step | null): Promise<void> {
    const [before, viewBefore] = [this.text ?? "", this.view];
    const { text, view } = await this.editor.run(before, step);
    if (this.text !== before) return;
    this.text = text;
    // Unchanged rows keep their identity, so only the edited one is drawn again.
    this.view = replaceEqualDeep(viewBefore, view);
    flushSync(() => {
      this.show({ view: this.view });
      if (step === null || text === before) return;
      this.reported.push(text);
      this.editor.onChange(text);
    });
  }
}

export function useJsonEdits<View, Step>(editor: JsonEditor<View, Step>): Shown<View> & { send: SendStep<Step> } {
  const [shown, setShown] = useState<Shown<View>>(() => ({ view: editor.firstView() }));
  const [queue] = useState(() => new EditQueue(editor, shown.view, setShown));
  useLayoutEffect(() => {
    queue.editor = editor;
  });
  useLayoutEffect(() => queue.receive(editor.text), [queue, editor.text]);
  const send = useCallback<SendStep<Step>>((step, key) => queue.send(step, key), [queue]);
  return { ...shown, send };
}

interface Typed {
  text: string;
  /** The value that the engine made of it. Undefined until it has answered. */
  became?: string;
  error?: unknown;
}

export interface Typing {
  value: string;
  onChange: (text: string) => void;
  /** Why the engine refused what is typed. */
  error: unknown;
  forget: () => void;
}

/** An input shows what was typed, until its value changes for another reason. */
export function useTyping(value: string, commit: (text: string) => Promise<void>): Typing {
  const [typed, setTyped] = useState<Typed>();
  const latest = useRef(value);
  useLayoutEffect(() => {
    latest.current = value;
  });
  if (typed?.became !== undefined && typed.became !== value) setTyped(undefined);

  function onChange(text: string): void {
    const sent: Typed = { text };
    const answered = (error?: unknown): void => {
      const became = latest.current;
      setTyped((current) => (current === sent ? { text, became, error } : current));
    };
    setTyped(sent);
    commit(text).then(() => answered(), answered);
  }

  return { value: typed?.text ?? value, onChange, error: typed?.error, forget: () => setTyped(undefined) };
}
