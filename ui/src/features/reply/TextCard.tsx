import { type ReactNode, useDeferredValue, useEffect, useState } from "react";
import { call, useCommand } from "../../api";
import { Card, CodeEditor, CopyButton, ErrorState, Hint, LinkButton, Row, toast } from "../../components";
import { t } from "../../i18n";
import { mayBeJson, type ShownText } from "./heldText";

/** Past this many characters a text is indented only on request. */
const LONGEST_INDENTED = 1_000_000;
/** How many characters are shown at first. The editor draws only the lines in sight, but must lay out much of a long one. */
const PART = 100_000;
const PART_OF_LONG_LINE = 5000;
const LONG_LINE = new RegExp(`^.{${PART_OF_LONG_LINE}}`, "m");

interface Props extends ShownText {
  title: string;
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

export async function wholeText({ text, held }: ShownText, indented = false): Promise<string> {
  return held ? ((await call("text_part", { id: held.id, indented, characters: null }))?.text ?? text) : text;
}

/** Draws nothing itself: `children` lays its two parts out. */
export function TextParts({
  title,
  text,
  held,
  exact,
  children,
}: Props & { children: (actions: ReactNode, body: ReactNode) => ReactNode }): ReactNode {
  const [choice, setChoice] = useState<boolean>();
  const [parts, setParts] = useState(1);
  const isJson = mayBeJson(text);
  const indent = isJson && (choice ?? (!exact && !held && text.length <= LONGEST_INDENTED));
  const indented = useIndented(text, indent && !held);
  const characters = parts * (!indent && LONG_LINE.test(text) ? PART_OF_LONG_LINE : PART);
  const wanted = held ? { id: held.id, indented: indent, characters } : null;
  const part = useCommand("text_part", wanted, { pure: true, keepPrevious: true });
  const canIndent = isJson && (held ? part.data : indented) !== null;

  const awaited = indent && indented === undefined && choice === undefined;
  const known = held ? (part.data?.text ?? text) : awaited ? "" : (indent && indented) || text;
  const total = held ? (part.data ?? held).characters : known.length;
  const hasLongLine = LONG_LINE.test(known.slice(0, PART));
  const limit = parts * (hasLongLine ? PART_OF_LONG_LINE : PART);
  // The card is drawn first and its text after, since each can take several frames.
  const shown = useDeferredValue(known.slice(0, limit), "");
  const isRefused = indent && held && part.data === null;
  useEffect(() => {
    if (!isRefused) return;
    toast(t("reply-not-indented"));
    setChoice(false);
  }, [isRefused]);

  const actions = text && (
    <Row gap={16}>
      {canIndent && (
        <LinkButton size="small" onClick={() => setChoice(!indent)}>
          {t(indent ? "reply-show-exact" : "reply-show-indented")}
        </LinkButton>
      )}
      <CopyButton size="small" text={() => wholeText({ text: known, held }, indent)} />
    </Row>
  );
  const body = (
    <>
      <ErrorState error={part.error} />
      {total > limit && (
        <Hint>
          {t("reply-text-cut", { shown: limit, total })}{" "}
          <LinkButton size="small" onClick={() => setParts(parts * 10)}>
            {t("reply-text-more")}
          </LinkButton>
        </Hint>
      )}
      {text ? (
        <CodeEditor bare label={title} language={isJson && !hasLongLine ? "json" : "plain"} value={shown} />
      ) : (
        <span className="muted">{t("reply-text-empty")}</span>
      )}
    </>
  );
  return children(actions, body);
}

/** A body or a result of any size, always as text. */
export function TextCard({ above, ...props }: Props & { above?: ReactNode }): ReactNode {
  return (
    <TextParts {...props}>
      {(actions, body) => (
        <Card title={props.title} actions={actions}>
          {above}
          {body}
        </Card>
      )}
    </TextParts>
  );
}
