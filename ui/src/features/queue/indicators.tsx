import type { ReactNode } from "react";
import { useCommand } from "../../api";
import { Badge } from "../../components";
import { t } from "../../i18n";
import { openView } from "../../state";
import { useCountdown } from "../call";

export function QueueBadge(): ReactNode {
  const count = useCommand("queue", {}).data?.length;
  return count ? <Badge tone="warning">{count}</Badge> : null;
}

export function NextRetry(): ReactNode {
  const soonest = useCommand("queue", {}).data?.[0];
  const time = useCountdown(soonest?.due_at);
  if (!soonest) return null;
  return (
    <button type="button" onClick={() => openView("queue")}>
      {time ? t("queue-next-retry", { time }) : t("queue-retrying")}
    </button>
  );
}
