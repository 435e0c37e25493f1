import { type ReactNode, useDeferredValue, useEffect, useState } from "react";
import { call } from "../../api";
import { Card, CodeEditor, CopyButton, Hint, LinkButton, Row, toast } from "../../components";
import { t } from "../../i18n";

/** Past this many characters a text is indented only on request. */
const LONGEST_INDENTED = 1_000_000;
/** How many characters are shown at first. The editor draws only the lines in sight, but must lay out much of a long one. */
const PART = 100_000;
const PART_OF_LONG_LINE = 5000;
const LONG_LINE = new RegExp(`^.{${PART_OF_LONG_LINE}}`, "m");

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
  const [parts, setParts] = useState(1);
  const indent = mayBeJson && (choice ?? (!exact && text.length <= LONGEST_INDENTED));
  const indented = useIndented(text, indent);
  const awaited = indent && indented === undefined && choice === undefined;
  const whole = awaited ? "" : (indent && indented) || text;
  const hasLongLine = LONG_LINE.test(whole.slice(0, PART));
  const limit = parts * (hasLongLine ? PART_OF_LONG_LINE : PART);
  // The card is drawn first and its text after, since each can take several frames.
  const shown = useDeferredValue(whole.slice(0, limit), "");

  const actions = text && (
    <Row gap={16}>
      {mayBeJson && indented !== null && (
        <LinkButton size="small" onClick={() => setChoice(!indent)}>
          {t(indent ? "call-show-exact" : "call-show-indented")}
        </LinkButton>
      )}
      <CopyButton size="small" text={whole} />
    </Row>
  );
  return (
    <Card title={title} actions={actions}>
      {whole.length > limit && (
        <Hint>
          {t("call-text-cut", { shown: limit, total: whole.length })}{" "}
          <LinkButton size="small" onClick={() => setParts(parts * 10)}>
            {t("call-text-more")}
          </LinkButton>
        </Hint>
      )}
      {text ? (
        <CodeEditor bare label={title} language={mayBeJson && !hasLongLine ? "json" : "plain"} value={shown} />
      ) : (
        <span className="muted">{t("call-text-empty")}</span>
      )}
    </Card>
  );
}
