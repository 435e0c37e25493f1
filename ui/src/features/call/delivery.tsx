import { FastForward, RotateCw, X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { type Run, type RunId, useAction } from "../../api";
import { Button, Row, toast } from "../../components";
import { t } from "../../i18n";

/** The time left until then, in words that tick. Null once it has come. */
export function useCountdown(until: number | null | undefined): string | null {
  const [, tick] = useState(0);
  const left = (until ?? 0) - Date.now();
  useEffect(() => {
    if (left <= 0) return;
    const timer = setTimeout(() => tick((count) => count + 1), left % 1000 || 1000);
    return () => clearTimeout(timer);
  });
  if (left <= 0) return null;

  const seconds = Math.ceil(left / 1000);
  const parts = { h: Math.floor(seconds / 3600), min: Math.floor(seconds / 60) % 60, s: seconds % 60 };
  const units = Object.entries(parts).slice(parts.h > 0 ? 0 : parts.min > 0 ? 1 : 2);
  return units
    .slice(0, 2)
    .map(([unit, value]) => t(`unit-${unit}`, { value }))
    .join(" ");
}

export function NextAttempt({ run }: { run: Run }): ReactNode {
  const time = useCountdown(run.state === "queued" ? run.next_attempt_at : null);
  const number = run.exchanges.length + (run.state === "queued" ? 1 : 0);
  const numbers = { number, total: Math.max(number, run.attempts_allowed) };
  return <span role="timer">{time ? t("call-attempt-in", { ...numbers, time }) : t("call-attempt-now", numbers)}</span>;
}

export function DeliveryControls({ id, run }: { id: RunId; run: Run }): ReactNode {
  const retry = useAction("retry_now", { onError: toast.error });
  const forward = useAction("fast_forward", { onError: toast.error });
  const cancel = useAction("cancel_delivery", { onError: toast.error });
  return (
    <Row wrap gap={6}>
      <Button
        size="small"
        icon={RotateCw}
        busy={retry.pending}
        disabled={forward.pending || (run.state === "running" && !retry.pending)}
        onClick={() => retry.run({ id })}
      >
        {t("call-retry-now")}
      </Button>
      <Button
        size="small"
        icon={FastForward}
        title={t("call-fast-forward-hint")}
        busy={forward.pending}
        onClick={() => forward.run({ id })}
      >
        {t("call-fast-forward")}
      </Button>
      <Button size="small" icon={X} busy={cancel.pending} onClick={() => cancel.run({ id })}>
        {t("call-cancel-delivery")}
      </Button>
    </Row>
  );
}
