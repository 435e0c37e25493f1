import type { ReactNode } from "react";
import type { Fit, IncomingRow } from "../../api";
import { Badge, cx, MaskedText, Row, type Tone } from "../../components";
import { t } from "../../i18n";
import history from "../history/history.module.css";
import { type Choosing, RowList } from "../history/RowList";
import styles from "./incoming.module.css";

const TONES: Record<Fit, Tone> = {
  not_call: "neutral",
  wrong_signature: "danger",
  wrong_key: "danger",
  unknown_tool: "warning",
  differs: "warning",
  bad_arguments: "warning",
  unverified: "neutral",
  matches: "success",
};

export function toolNames(tools: readonly string[]): string {
  return tools.filter(Boolean).join(", ");
}

function outcomeOf({ status, unanswered, arrival }: IncomingRow): string {
  if (status !== null) return String(status);
  return t(unanswered ? "incoming-row-unanswered" : arrival === "pasted" ? "incoming-row-pasted" : "incoming-row-kept");
}

export function IncomingList(props: Choosing<IncomingRow>): ReactNode {
  return (
    <RowList label={t("incoming-requests")} {...props}>
      {(row, time) => {
        const [names, line] = [toolNames(row.tools), `${row.method} ${row.path}`];
        return (
          <>
            <Row spread>
              <span className={cx(history.name, "truncate")}>
                <MaskedText text={names || line} />
              </span>
              <Badge tone={TONES[row.fit]}>{t("incoming-fit", { fit: row.fit })}</Badge>
            </Row>
            <Row gap={4} className="muted">
              {names && (
                <span className="truncate">
                  <MaskedText text={line} />
                </span>
              )}
              <span className={styles.outcome}>{`${names && "· "}${outcomeOf(row)}`}</span>
              <span className={history.figure}>{time}</span>
            </Row>
          </>
        );
      }}
    </RowList>
  );
}
