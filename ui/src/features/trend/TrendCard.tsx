import type { ReactNode } from "react";
import { type TrendPoint, useCommand } from "../../api";
import { Card, cx, Row } from "../../components";
import { formatDuration, formatTime, t } from "../../i18n";
import { useShownRun } from "../call";
import styles from "./trend.module.css";

function describe({ started_at, duration_ms, failed }: TrendPoint): string {
  return [formatTime(started_at), formatDuration(duration_ms), failed && t("trend-failed")].filter(Boolean).join(" · ");
}

/** The latency and failures of the shown run's tool: one bar for each of its latest calls. */
export default function TrendCard(): ReactNode {
  const { run, tool } = useShownRun();
  const trend = useCommand("trend", tool === null ? null : { tool }).data;
  const [first, last] = [trend?.points[0], trend?.points.at(-1)];
  if (!trend || !first || !last) return null;

  const { points, failures, median_ms, p95_ms } = trend;
  // One timeout would flatten every other bar, so the scale ends a little above the usual calls.
  const top = Math.min(Math.max(...points.map((point) => point.duration_ms)), 2 * (p95_ms ?? Infinity)) || 1;
  const facts = [
    t("trend-failures", { failures, count: points.length }),
    median_ms !== null && t("trend-median", { time: formatDuration(median_ms) }),
    p95_ms !== null && t("trend-p95", { time: formatDuration(p95_ms) }),
  ]
    .filter(Boolean)
    .join(" · ");
  return (
    <Card title={t("trend-title", { tool: run.calls[0]?.tool ?? "" })} data-trend>
      <div>{facts}</div>
      <div className={styles.chart} role="img" aria-label={facts}>
        <span className={styles.scale}>{formatDuration(top)}</span>
        {points.map((point) => (
          <span
            key={point.run}
            className={cx(styles.call, point.failed && styles.failed, point.run === run.id && styles.shown)}
            title={describe(point)}
          >
            <span style={{ height: `${Math.min(100, (100 * point.duration_ms) / top)}%` }} />
          </span>
        ))}
      </div>
      <Row spread className="muted small">
        <span>{formatTime(first.started_at)}</span>
        <span>{formatTime(last.started_at)}</span>
      </Row>
    </Card>
  );
}
