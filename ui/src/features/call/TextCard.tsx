import { type ReactNode, useEffect, useState } from "react";
import { call } from "../../api";
import { Card, CodeEditor, CopyButton, Hint, LinkButton, toast } from "../../components";
import { t } from "../../i18n";

/** Past this many characters a text is shown a part at a time, and indented only on request. */
const PART = 100_000;

interface Props {
  title: string;
  text: string;
  /** Starts as the exact text instead of indented. */
  exact?: boolean;
}

/** The engine indents, since JavaScript's parser would change digits. Undefined while it works, null for other text. */
function useIndented(text: string, wanted: boolean): string | null | undefined {
  const [done, setDone] = useState<{ text: string; indented: string | null }>();
  const missing = wanted && done?.text !== text;
  useEffect(() => {
    if (!missing) return;
    let current = true;
    call("indent_json", { text }).then((indented) => current && setDone({ text, indented }), toast.error);
    return () => {
      current = false;
    };
  }, [text, missing]);
  return done?.text === text ? done.indented : undefined;
}

/** A body or a result of any size, always as text. */
export function TextCard({ title, text, exact }: Props): ReactNode {
  const mayBeJson = /^\s*[[{]/.test(text);
  const [choice, setChoice] = useState<boolean>();
  const [limit, setLimit] = useState(PART);
  const indent = mayBeJson && (choice ?? (!exact && text.length <= PART));
  const indented = useIndented(text, indent);
  const whole = (indent && indented) || text;

  const actions = text && (
    <>
      {mayBeJson && indented !== null && (
        <LinkButton size="small" onClick={() => setChoice(!indent)}>
          {t(indent ? "call-show-exact" : "call-show-indented")}
        </LinkButton>
      )}
      <CopyButton size="small" text={whole} />
    </>
  );
  return (
    <Card title={title} actions={actions}>
      {whole.length > limit && (
        <Hint>
          {t("call-text-cut", { shown: limit, total: whole.length })}{" "}
          <LinkButton size="small" onClick={() => setLimit(limit * 4)}>
            {t("call-text-more")}
          </LinkButton>
        </Hint>
      )}
      {text ? (
        <CodeEditor bare label={title} language={mayBeJson ? "json" : "plain"} value={whole.slice(0, limit)} />
      ) : (
        <span className="muted">{t("call-text-empty")}</span>
      )}
    </Card>
  );
}
