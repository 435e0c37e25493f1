import { ListRestart } from "lucide-react";
import type { ReactNode } from "react";
import { type RunId, useCommand } from "../../api";
import { Button, Card, Empty, Findings, LinkButton, Loaded, Row, VirtualList } from "../../components";
import { formatTime, t } from "../../i18n";
import { openView, useToolsets } from "../../state";
import { DeliveryControls, destinationName, NextAttempt, RunBadge, useStoredRun } from "../call";
import { Attempts } from "../call/Attempts";
import styles from "./queue.module.css";

const CARD_HEIGHT = 170;

function Delivery({ id }: { id: RunId }): ReactNode {
  const stored = useStoredRun(id).data;
  const toolset = useToolsets().find((row) => row.id === stored?.toolset);
  if (!stored) return <div style={{ height: CARD_HEIGHT }} />;
  const { run } = stored;
  const [call] = run.calls;
  const facts = [toolset?.name, destinationName(run.destination), formatTime(run.started_at)];
  return (
    <Card className={styles.delivery} data-delivery={id}>
      <Row spread wrap>
        <Row wrap>
          <h2 className={styles.tool}>{call?.tool}</h2>
          <RunBadge state={run.state} />
          <span className="muted">{facts.filter(Boolean).join(" · ")}</span>
        </Row>
        <LinkButton onClick={() => openView("history", { run: id })}>{t("queue-details")}</LinkButton>
      </Row>
      <div className="muted small">
        {t("queue-event")} <code>{call?.id}</code>
      </div>
      <Attempts exchanges={run.exchanges} />
      <Findings compact findings={run.findings.filter(({ severity }) => severity !== "note")} />
      <Row spread wrap>
        <strong>
          <NextAttempt run={run} />
        </strong>
        <DeliveryControls id={id} run={run} />
      </Row>
    </Card>
  );
}

export default function QueueView(): ReactNode {
  const queue = useCommand("queue", {});
  return (
    <>
      {Boolean(queue.data?.length) && <p className="muted">{t("queue-about")}</p>}
      <Loaded query={queue}>
        {(rows) => {
          // By age, not by due time, so that a card does not move from under the pointer.
          const ids = rows.map(({ run }) => run).sort((first, second) => first - second);
          return ids.length === 0 ? (
            <Empty
              icon={ListRestart}
              title={t("queue-empty-title")}
              actions={<Button onClick={() => openView("history")}>{t("queue-open-history")}</Button>}
            >
              {t("queue-empty")}
            </Empty>
          ) : (
            <VirtualList measure aria-label={t("queue-title")} role="region" count={ids.length} rowHeight={CARD_HEIGHT}>
              {(index) => ids[index] !== undefined && <Delivery key={ids[index]} id={ids[index]} />}
            </VirtualList>
          );
        }}
      </Loaded>
    </>
  );
}
