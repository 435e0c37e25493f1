import { json } from "@codemirror/lang-json";
import { Annotation, Compartment, EditorState, type Extension, Transaction } from "@codemirror/state";
import { EditorView, lineNumbers as numbers, placeholder as placeholderText } from "@codemirror/view";
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import type { CodeEditorProps } from "../CodeEditor";
import { useFieldControl } from "../Field";
import { cursorAfter, textChange } from "../textChange";
import { common, editing, secretChips } from "./extensions";

/** Past this many characters, colouring would cost more than a frame. */
const LONGEST_COLOURED = 300_000;

const fromProps = Annotation.define<boolean>();
const settings = new Compartment();

const OTHER_LANGUAGES: Partial<Record<string, () => Promise<Extension>>> = {
  javascript: async () => (await import("@codemirror/lang-javascript")).javascript({ typescript: true }),
  python: async () => (await import("@codemirror/lang-python")).python(),
};
const JSON_SYNTAX = json();

function useSyntax(language: string): Extension | undefined {
  const [loaded, setLoaded] = useState<Record<string, Extension>>({ json: JSON_SYNTAX });
  useEffect(() => {
    void OTHER_LANGUAGES[language]?.().then((syntax) => setLoaded((known) => ({ ...known, [language]: syntax })));
  }, [language]);
  return loaded[language];
}

export default function CodeMirror(props: CodeEditorProps): ReactNode {
  const { value, language = "json", label, placeholder, lineNumbers, extensions } = props;
  const readOnly = props.readOnly || !props.onChange;
  const syntax = useSyntax(value.length > LONGEST_COLOURED ? "plain" : language);
  const field = useFieldControl(label);
  const labelledBy = field["aria-labelledby"];
  const describedBy = field["aria-describedby"];
  const invalid = field["aria-invalid"];

  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const shown = useRef("");
  const changed = useEffectEvent((text: string): void => props.onChange?.(text));
  const ready = useEffectEvent((editor: EditorView): void => props.onReady?.(editor));

  useLayoutEffect(() => {
    const report = EditorView.updateListener.of((update) => {
      if (!update.docChanged || update.transactions.some((change) => change.annotation(fromProps))) return;
      shown.current = update.state.doc.toString();
      changed(shown.current);
      // A paste or a command fires no `input` event by itself, and a dialog listens for one.
      update.view.dom.dispatchEvent(new Event("input", { bubbles: true }));
    });
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      extensions: [common(), settings.of([]), report],
    });
    view.current = editor;
    shown.current = "";
    ready(editor);
    return () => editor.destroy();
  }, []);

  useLayoutEffect(() => {
    const attributes = {
      tabindex: "0",
      ...(label && { "aria-label": label }),
      ...(labelledBy && { "aria-labelledby": labelledBy }),
      ...(describedBy && { "aria-describedby": describedBy }),
      ...(invalid && { "aria-invalid": "true" }),
    };
    view.current?.dispatch({
      effects: settings.reconfigure([
        extensions ?? [],
        syntax ?? [],
        readOnly ? [EditorState.readOnly.of(true), EditorView.editable.of(false), secretChips] : editing,
        lineNumbers ? numbers() : [],
        placeholder ? placeholderText(placeholder) : [],
        EditorView.contentAttributes.of(attributes),
      ]),
    });
  }, [extensions, syntax, readOnly, lineNumbers, placeholder, label, labelledBy, describedBy, invalid]);

  useLayoutEffect(() => {
    if (!view.current || value === shown.current) return;
    const undoable = shown.current !== "" && !readOnly;
    shown.current = value;
    // Only what differs is replaced, so the cursor and the scroll stay.
    const { state } = view.current;
    const text = state.toText(value);
    const change = textChange(state.doc.toString(), text.toString());
    const { anchor, head } = state.selection.main;
    view.current.dispatch({
      changes: { from: change.from, to: change.to, insert: text.slice(change.from, change.from + change.length) },
      ...(state.doc.length > 0 && {
        selection: { anchor: cursorAfter(change, anchor), head: cursorAfter(change, head) },
      }),
      annotations: [fromProps.of(true), Transaction.addToHistory.of(undoable)],
    });
  }, [value, readOnly]);

  return <div ref={parent} style={{ display: "contents" }} />;
}
