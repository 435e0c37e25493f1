import type { Extension } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { CSSProperties, ReactNode } from "react";
import { cx } from "./classes";
import styles from "./code.module.css";
import { lazy } from "./lazy";

export interface CodeEditorProps {
  value: string;
  /** Without it the text is read-only, and masked secrets are shown as chips. */
  onChange?: (value: string) => void;
  language?: "json" | "javascript" | "python" | "plain";
  /** Needed outside a Field. */
  label?: string;
  placeholder?: string;
  readOnly?: boolean;
  lineNumbers?: boolean;
  minHeight?: number;
  maxHeight?: number;
  /** Takes the rest of a flex column instead of growing with its text. */
  fill?: boolean;
  /** No border or background, for use inside a Card. */
  bare?: boolean;
  /** Keep its identity stable: a new value reconfigures the editor. */
  extensions?: Extension;
  onReady?: (view: EditorView) => void;
}

const CodeMirror = lazy(() => import("./codemirror/CodeMirror"));

export const preloadCodeEditor = CodeMirror.preload;

export function CodeEditor(props: CodeEditorProps): ReactNode {
  const { minHeight = props.onChange ? 80 : 20, maxHeight = 420, fill, bare } = props;
  const heights = { "--min-height": `${minHeight}px`, "--max-height": `${maxHeight}px` } as CSSProperties;
  return (
    <div className={cx(styles.editor, !bare && styles.framed, fill && styles.fill)} style={heights}>
      <CodeMirror {...props} />
    </div>
  );
}
