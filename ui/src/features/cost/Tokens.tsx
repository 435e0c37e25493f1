import type { ReactNode } from "react";
import { cx } from "../../components";
import { language, t } from "../../i18n";
import styles from "./cost.module.css";

interface Props {
  /** Undefined until it is counted. */
  count: number | undefined;
  /** Its catalogue entry. */
  words?: string;
  className?: string;
}

/** A count in words, on one line whatever it says. */
export function Tokens({ count, words = "cost-about", className }: Props): ReactNode {
  return (
    <span className={cx(styles.words, className)} title={t("cost-tokenizer")} data-tokens={count}>
      {count === undefined ? t("cost-counting") : t(words, { count })}
    </span>
  );
}

/** A count at the end of a row. Its room is kept while it is counted, and it is no part of the row's text. */
export function RowTokens({ count }: { count: number | undefined }): ReactNode {
  if (!count) return <span className={styles.figure} />;
  return (
    <span
      className={styles.figure}
      title={`${t("cost-about", { count })}\n${t("cost-tokenizer")}`}
      data-figure={`≈${count.toLocaleString(language())}`}
    />
  );
}
