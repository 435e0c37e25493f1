import type { ReactNode } from "react";
import styles from "./preview.module.css";

/** A request's method, in its colour, and its path. */
export function RequestLine({ request: [method, url] }: { request: [string, string] }): ReactNode {
  return (
    <code className={styles.request} title={url}>
      <span data-method={method}>{method}</span> {url}
    </code>
  );
}
