import type { ReactNode } from "react";
import { type ToolsetId, useCommand } from "../../api";
import { Badge } from "../../components";
import { t } from "../../i18n";
import { openToolset, openView, usePlace, useToolset } from "../../state";

export function IncomingCount(): ReactNode {
  const count = useCommand("incoming_count", { toolset: useToolset().id }).data;
  return count ? <Badge>{count}</Badge> : null;
}

function openIncoming(toolset: ToolsetId | null): void {
  if (usePlace.getState().toolset !== toolset) openToolset(toolset);
  openView("incoming");
}

/** Each open port, whichever toolset is shown. */
export function ListeningOn(): ReactNode {
  const listeners = useCommand("listeners", {}).data?.filter(({ listening }) => listening);
  return listeners?.map(({ toolset, port }) => (
    <button key={port} type="button" onClick={() => openIncoming(toolset)}>
      {t("incoming-listening-on", { port: String(port) })}
    </button>
  ));
}
