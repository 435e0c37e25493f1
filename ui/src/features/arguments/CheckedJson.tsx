import { type Diagnostic, linter } from "@codemirror/lint";
import { EditorView } from "@codemirror/view";
import { WandSparkles } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { call, type Finding, type LocatedFinding, type Severity } from "../../api";
import { CodeEditor, type CodeEditorProps, Findings, LinkButton, Row, Stack, toast } from "../../components";
import { say, t } from "../../i18n";

const SEVERITIES: Record<Severity, Diagnostic["severity"]> = { error: "error", warning: "warning", note: "hint" };

const wavy = (colour: string): Record<string, string> => ({
  backgroundImage: "none",
  textDecoration: `underline wavy var(${colour})`,
  textDecorationSkipInk: "none",
});

const underlines = EditorView.theme({
  ".cm-lintRange-error": wavy("--danger"),
  ".cm-lintRange-warning": wavy("--warning"),
  ".cm-lintRange-hint": { backgroundImage: "none", textDecoration: "underline dotted var(--muted)" },
  ".cm-tooltip-lint": { maxWidth: "360px", font: "12px / 1.5 var(--font)" },
});

interface CheckedJsonProps extends CodeEditorProps {
  /** Keep its identity stable: a new one checks the text again. */
  locate: (text: string) => Promise<LocatedFinding[]>;
  /** Beside Format. */
  actions?: ReactNode;
}

/** A JSON editor that underlines findings where they are, and lists them below. */
export function CheckedJson({ locate, actions, extensions, ...editor }: CheckedJsonProps): ReactNode {
  const [located, setLocated] = useState<LocatedFinding[]>([]);
  const view = useRef<EditorView>(null);
  const checked = useMemo(() => {
    const check = async (current: EditorView): Promise<Diagnostic[]> => {
      const { doc } = current.state;
      const found = await locate(doc.toString());
      if (current.state.doc === doc) setLocated(found);
      return found.map(({ from, to, finding }) => ({
        from,
        to,
        severity: SEVERITIES[finding.severity],
        message: say(finding.message),
      }));
    };
    return [linter(check, { delay: 200 }), underlines, extensions ?? []];
  }, [locate, extensions]);

  function reveal(finding: Finding): void {
    const place = located.find((one) => one.finding === finding);
    if (!place || !view.current || place.to > view.current.state.doc.length) return;
    view.current.dispatch({ selection: { anchor: place.from, head: place.to }, scrollIntoView: true });
    view.current.focus();
  }

  async function format(): Promise<void> {
    const formatted = await call("format_json", { text: editor.value });
    if (view.current?.state.doc.eq(view.current.state.toText(editor.value))) editor.onChange?.(formatted);
  }

  const problems = located.map(({ finding }) => finding).filter(({ severity }) => severity !== "note");
  return (
    <Stack gap={6}>
      <CodeEditor
        {...editor}
        extensions={checked}
        onReady={(ready) => {
          view.current = ready;
        }}
      />
      {!editor.readOnly && (
        <Row gap={16} wrap>
          <LinkButton icon={WandSparkles} onClick={() => format().catch(toast.error)}>
            {t("arguments-format")}
          </LinkButton>
          {actions}
        </Row>
      )}
      <Findings
        findings={problems}
        compact
        action={(finding) => (
          <LinkButton size="small" onClick={() => reveal(finding)}>
            {t("arguments-reveal")}
          </LinkButton>
        )}
      />
    </Stack>
  );
}
