/** What `VariableInput` does, for a JSON `CodeEditor`. */
import { type Extension, Prec, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin } from "@codemirror/view";
import { type ReactNode, useId, useLayoutEffect, useRef, useState } from "react";
import { CodeEditor, type CodeEditorProps, type Measurable } from "../../components";
import { type Completion, useCompletion } from "./completion";
import { type Mark, useMarks } from "./marks";
import { summary } from "./meaning";
import styles from "./variables.module.css";

interface Shown {
  marks: readonly Mark[];
  aria: Record<string, string>;
}

const show = StateEffect.define<Shown>();

/** A line's values are drawn after it by CSS, and take no room: no line wraps or moves for them. */
function decorations(doc: Text, marks: readonly Mark[]) {
  const inside = marks.filter(({ to }) => to <= doc.length);
  const lines = new Map<number, Mark[]>();
  for (const mark of inside) {
    const start = doc.lineAt(mark.from).from;
    lines.set(start, [...(lines.get(start) ?? []), mark]);
  }
  const names = inside.map(({ from, to, isDefined, said }) => {
    const attributes = { "data-defined": String(isDefined), title: said };
    return Decoration.mark({ class: styles.name, attributes }).range(from, to);
  });
  const values = [...lines].map(([start, ofLine]) => {
    const attributes = { "data-values": summary(ofLine) };
    return Decoration.line({ class: styles.editorLine, attributes }).range(start);
  });
  return Decoration.set([...names, ...values], true);
}

const shown = StateField.define({
  create: () => ({ drawn: Decoration.none, aria: {} }),
  update(before, { effects, changes, newDoc }) {
    const next = effects.find((effect) => effect.is(show))?.value as Shown | undefined;
    if (next) return { drawn: decorations(newDoc, next.marks), aria: next.aria };
    return changes.empty ? before : { ...before, drawn: before.drawn.map(changes) };
  },
  provide: (field) => [
    EditorView.decorations.from(field, ({ drawn }) => drawn),
    EditorView.contentAttributes.from(field, ({ aria }) => aria),
  ],
});

function listening(onView: (view: EditorView) => void, completion: () => Completion): Extension {
  return [
    shown,
    ViewPlugin.define((view) => {
      onView(view);
      return {};
    }),
    EditorView.updateListener.of(({ view, state, transactions, docChanged, selectionSet, focusChanged }) => {
      if (!docChanged && !selectionSet && !focusChanged) return;
      const cursor = { text: state.doc.toString(), at: state.selection.main.head };
      const isTyped = transactions.some((change) => change.isUserEvent("input") || change.isUserEvent("delete"));
      if (isTyped) completion().onTyped(cursor);
      else completion().onMoved(view.hasFocus ? cursor : null);
    }),
    Prec.highest(EditorView.domEventHandlers({ keydown: (event) => completion().onKey(event) })),
  ];
}

/** The line that the cursor is on. */
function cursorLine(view: EditorView | undefined): Measurable {
  return {
    getBoundingClientRect() {
      const { left = 0, width = 0 } = view?.dom.getBoundingClientRect() ?? {};
      const { top = 0, bottom = 0 } = view?.coordsAtPos(view.state.selection.main.head) ?? {};
      return new DOMRect(left, top, width, bottom - top);
    },
  };
}

/** Give the editor of `text` the `extensions`, and draw the `overlay` beside it. */
export function useEditorVariables(text: string): { extensions: Extension; overlay: ReactNode } {
  const [view, setView] = useState<EditorView>();
  const [anchor, id] = [useRef<Measurable>(null), useId()];
  const marks = useMarks(text, true);
  const completion = useCompletion({
    marks,
    json: true,
    anchor,
    replace: (from, to, insert) =>
      view?.dispatch({
        changes: { from, to, insert },
        selection: { anchor: from + insert.length },
        userEvent: "input.complete",
      }),
  });
  const latest = useRef(completion);
  const [extensions] = useState(() => listening(setView, () => latest.current));
  useLayoutEffect(() => {
    latest.current = completion;
  });
  useLayoutEffect(() => {
    anchor.current = cursorLine(view);
  }, [view]);
  const aria = JSON.stringify({ ...completion.aria, ...(marks.length > 0 && { "aria-describedby": id }) });
  useLayoutEffect(() => view?.dispatch({ effects: show.of({ marks, aria: JSON.parse(aria) }) }), [view, marks, aria]);
  const overlay = (
    <>
      <span id={id} hidden>
        {summary(marks)}
      </span>
      {completion.overlay}
    </>
  );
  return { extensions, overlay };
}

export function VariableEditor(props: Omit<CodeEditorProps, "extensions">): ReactNode {
  const { extensions, overlay } = useEditorVariables(props.value);
  return (
    <>
      <CodeEditor {...props} extensions={extensions} />
      {overlay}
    </>
  );
}
