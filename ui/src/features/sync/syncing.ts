import { create } from "zustand";
import {
  call,
  type Destination,
  isCancelled,
  refresh,
  type SyncMode,
  type SyncReport,
  type ToolsetId,
} from "../../api";

/** A toolset's latest sync. It outlives the view, so that the user can open a tool and come back. */
export interface Syncing {
  running?: { mode: SyncMode; cancel: () => void };
  report?: SyncReport;
  error?: unknown;
}

const NONE: Syncing = {};
const useAll = create<Record<ToolsetId, Syncing>>(() => ({}));

export function useSyncing(toolset: ToolsetId): Syncing {
  return useAll((all) => all[toolset] ?? NONE);
}

export async function startSync(toolset: ToolsetId, destination: Destination, mode: SyncMode): Promise<void> {
  if (useAll.getState()[toolset]?.running) return;
  const show = (syncing: Syncing): void => useAll.setState({ [toolset]: syncing });
  const controller = new AbortController();
  show({ running: { mode, cancel: () => controller.abort() } });
  try {
    show({
      report: await call("sync", { toolset, destination, mode }, { signal: controller.signal }).finally(refresh),
    });
  } catch (error) {
    show(isCancelled(error) ? NONE : { error });
  }
}
