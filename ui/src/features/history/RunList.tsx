import type { ReactNode } from "react";
import type { RunRow } from "../../api";
import { cx, MaskedText, Row } from "../../components";
import { formatDuration, t } from "../../i18n";
import { RunBadge } from "../call";
import styles from "./history.module.css";
import { type Choosing, RowList } from "./RowList";

export function RunList(props: Choosing<RunRow>): ReactNode {
  return (
    <RowList label={t("history-calls")} {...props}>
      {(row, time) => (
        <>
          <Row>
            <strong className={cx(styles.name, "truncate")}>{row.tools}</strong>
            <RunBadge state={row.state} status={row.status} />
            <span className={styles.figure}>{row.duration_ms ? formatDuration(row.duration_ms) : null}</span>
          </Row>
          <Row>
            <code className="muted truncate">
              <MaskedText text={row.arguments} />
            </code>
            <span className={styles.figure}>{time}</span>
          </Row>
        </>
      )}
    </RowList>
  );
}
