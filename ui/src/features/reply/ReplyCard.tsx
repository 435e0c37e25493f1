import { type ReactNode, useState } from "react";
import { type Run, useCommand } from "../../api";
import { Card, Loading, Row, Segmented } from "../../components";
import { t } from "../../i18n";
import { Tokens } from "../cost/Tokens";
import { firstRows, mayBeJson, type ShownText, useHeld, useTokens } from "./heldText";
import styles from "./reply.module.css";
import { TextCard, TextParts } from "./TextCard";
import { ValueTree } from "./ValueTree";

type View = "tree" | "text";

interface Props extends ShownText {
  title: string;
  /** The model reads it, so its tokens are counted even if it has no tree. `kept` where History may have cut it. */
  read?: "whole" | "kept";
  /** A third view, whose state is kept outside. */
  fields?: { isOpen: boolean; setOpen: (isOpen: boolean) => void; content: ReactNode };
}

export function howRead({ findings }: Run): Props["read"] {
  return findings.some(({ message }) => message.code === "history-cut") ? "kept" : "whole";
}

/** The next reply opens as the last one was read. */
let lastView: View = "tree";

/** A reply or a result: JSON as a tree, with its text one click away, and anything else as text. */
export function ReplyCard({ title, text, held: given, read, fields }: Props): ReactNode {
  const [chosen, setChosen] = useState(lastView);
  const { held, error } = useHeld({ text, held: given }, read !== undefined);
  const rows = useCommand("value_rows", firstRows({ text, held }), { pure: true, keepPrevious: true });
  const isTextOnly = !mayBeJson(text) || rows.data === null || Boolean(error ?? rows.error);
  const isCounted = (read !== undefined || !isTextOnly) && text !== "" && !error;
  // The rows come first: a count would compete with them for the processor.
  const tokens = useTokens(isCounted && (isTextOnly || rows.data) ? held : null);
  const cost = isCounted && (
    <Row className={styles.cost}>
      <Tokens count={tokens} words={read === "kept" ? "cost-in-history" : undefined} />
    </Row>
  );
  if (isTextOnly && !fields) return <TextCard title={title} text={text} held={given} above={cost} />;

  const view = fields?.isOpen ? "fields" : isTextOnly ? "text" : chosen;
  const options = [
    { value: "tree", label: t("reply-view-tree"), disabled: isTextOnly },
    { value: "text", label: t("reply-view-text") },
    ...(fields ? [{ value: "fields", label: t("reply-choose-fields") } as const] : []),
  ] as const;

  function open(next: View | "fields"): void {
    fields?.setOpen(next === "fields");
    if (next === "fields") return;
    lastView = next;
    setChosen(next);
  }

  const views = (
    <Segmented className={styles.views} aria-label={t("reply-views")} value={view} options={options} onChange={open} />
  );
  return (
    <Card title={title} actions={views} data-reply={view}>
      {view === "fields" ? fields?.content : cost}
      {view === "tree" && (held && rows.data ? <ValueTree key={held.id} title={title} held={held} /> : <Loading />)}
      {view === "text" && (
        <TextParts exact title={title} text={text} held={given}>
          {(actions, body) => (
            <>
              <Row style={{ justifyContent: "end" }}>{actions}</Row>
              {body}
            </>
          )}
        </TextParts>
      )}
    </Card>
  );
}
