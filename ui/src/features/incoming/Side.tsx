import { Fragment, type ReactNode, useState } from "react";
import type { Header, HeldText, Stretch } from "../../api";
import { Card, HIDDEN_SECRET, LinkButton, MaskedText, Scroll } from "../../components";
import { t } from "../../i18n";
import { TextCard } from "../reply/TextCard";
import styles from "./incoming.module.css";

interface Props {
  title: string;
  /** The request line, or the status. */
  first: ReactNode;
  headers: readonly Header[];
  /** These are shown from the start, and `marked` ones stand out. */
  isTelling: (header: Header) => boolean;
  marked?: readonly string[];
  body: string;
  held?: HeldText;
  /** Null where the body is too long for it. */
  laidOut: readonly Stretch[] | null;
}

/** A string, with the colon after it if it is a key. */
const STRING = /("(?:[^"\\]|\\.)*"(?:: )?)/;

/** A signature's start is enough to know it by. */
function shortened(value: string): string {
  return value.replace(/([\w+/-]{12})[\w+/-]{20,}=*/g, "$1…");
}

function Coloured({ text }: { text: string }): ReactNode {
  return text.split(STRING).map((part, index) => (
    <span key={index} className={index % 2 ? (part.endsWith(": ") ? styles.key : styles.string) : undefined}>
      <MaskedText text={part.replace(`"${HIDDEN_SECRET}"`, HIDDEN_SECRET)} />
    </span>
  ));
}

/** One side of an exchange, as it crossed the network. */
export function Side({ title, first, headers, isTelling, marked = [], body, held, laidOut }: Props): ReactNode {
  const [showsAll, showAll] = useState(false);
  const isMarked = ({ name }: Header): boolean => marked.some((one) => one.toLowerCase() === name.toLowerCase());
  const telling = headers.filter((header) => isMarked(header) || isTelling(header));
  const hasMore = telling.length < headers.length || headers.some(({ value }) => shortened(value) !== value);
  const toggle = hasMore && (
    <LinkButton size="small" onClick={() => showAll(!showsAll)}>
      {showsAll ? t("incoming-fewer-headers") : t("incoming-all-headers", { count: headers.length })}
    </LinkButton>
  );
  const isJson = /^\s*[[{]/.test(body);
  return (
    <Card role="group" aria-label={title} title={title} actions={toggle}>
      <Scroll className={styles.side}>
        <pre className={styles.wire}>
          {first}
          {(showsAll ? headers : telling).map((header, index) => (
            <Fragment key={index}>
              {"\n"}
              <span className={styles.key}>{header.name}</span>:{" "}
              <span className={isMarked(header) ? styles.marked : undefined}>
                <MaskedText text={showsAll ? header.value : shortened(header.value)} />
              </span>
            </Fragment>
          ))}
          {body && laidOut && "\n\n"}
          {laidOut?.map(({ text, marked }, index) => (
            <span key={index} data-marked={marked || undefined} className={marked ? styles.marked : undefined}>
              {isJson ? <Coloured text={text} /> : <MaskedText text={text} />}
            </span>
          ))}
        </pre>
      </Scroll>
      {!laidOut && <TextCard title={t("incoming-body")} text={body} held={held} />}
    </Card>
  );
}
