import { useEffect, useRef } from "react";
import {
  atMost,
  call,
  isProblem,
  type PlatformId,
  prefetch,
  queryClient,
  type Tool,
  type ToolId,
  type ToolsetId,
} from "../api";
import { type Opening, readForTool } from "../registry";
import { type OpenedTool, type OpenToolset, type Place, toolDraftAddress, usePlace, useToolset } from "../state";
import { restoreDraft } from "../state/edits";

/** Past this, the form is drawn and its slower parts follow. */
const LONGEST_WAIT_MS = 40;
const NEIGHBOURS_AFTER_MS = 150;
const POINTER_REST_MS = 30;
const FRAME_MS = 16;

/** Null where the tool has been deleted. */
async function readSaved(toolset: ToolsetId, platform: PlatformId, id: ToolId | null): Promise<OpenedTool | null> {
  if (id === null) return { toolset, id, version: null, saved: await call("blank_tool", { platform }) };
  try {
    const stored = await call("tool", { id });
    return stored.toolset === toolset ? { toolset, id, version: stored.version, saved: stored.entry.tool } : null;
  } catch (error) {
    if (isProblem(error) && error.message.code === "vault-tool-gone") return null;
    throw error;
  }
}

/** A change of branch may take the open tool away for a moment or a day. Its form stays, with the user's edits. */
async function whileDeleted(last: OpenedTool | null | undefined): Promise<OpenedTool | null> {
  if (!last || usePlace.getState().tool !== last.id) return null;
  const deleted = await call("deleted_tools", { toolset: last.toolset });
  return deleted.some(({ id }) => id === last.id) ? { ...last, isDeleted: true } : null;
}

/** Reads what the form and the test panel will ask for. */
function readParts(opening: Opening): Promise<unknown> {
  const { toolset, id, tool } = opening;
  return Promise.all([
    prefetch("check_tool", { toolset, id, tool }),
    prefetch("secret_states", { toolset, tool: id }),
    readForTool(opening),
  ]);
}

interface ToolQuery {
  queryKey: readonly unknown[];
  queryFn: () => Promise<OpenedTool | null>;
}

export function toolQuery({ id: toolset, toolset: settings, profile }: OpenToolset, wanted: Place["tool"]): ToolQuery {
  const queryKey = ["opened-tool", toolset, wanted];
  async function queryFn(): Promise<OpenedTool | null> {
    if (wanted === null) return null;
    const id = wanted === "new" ? null : wanted;
    const last = queryClient.getQueryData<OpenedTool | null>(queryKey);
    const [opened, changes] = await Promise.all([
      readSaved(toolset, profile.id, id),
      restoreDraft<Tool>(toolDraftAddress(toolset, id)),
    ]);
    if (opened && !last) {
      const tool = { ...opened.saved, ...changes };
      await atMost(LONGEST_WAIT_MS, readParts({ toolset, settings, id, tool }));
    }
    return opened ?? whileDeleted(last);
  }
  return { queryKey, queryFn };
}

interface ReadingAhead {
  /** Reads the tool if the pointer stops on it, so that a click finds it ready. */
  onPointerEnter: (id: ToolId) => void;
  /** Waiting for this draws the list's mark and the form in one frame. */
  briefly: (id: ToolId) => Promise<unknown>;
}

export function useReadingAhead(): ReadingAhead {
  const open = useToolset();
  const timer = useRef(0);
  const read = (id: ToolId): Promise<void> => queryClient.prefetchQuery(toolQuery(open, id));
  return {
    onPointerEnter(id) {
      clearTimeout(timer.current);
      timer.current = window.setTimeout(() => read(id), POINTER_REST_MS);
    },
    briefly: (id) => atMost(FRAME_MS, read(id)),
  };
}

/** Reads the tools that an arrow key would open, once the open one has been drawn. */
export function useNeighbours(above: ToolId | undefined, below: ToolId | undefined): void {
  const open = useToolset();
  useEffect(() => {
    const read = (id: ToolId | undefined): unknown =>
      id !== undefined && queryClient.prefetchQuery(toolQuery(open, id));
    const timer = setTimeout(() => [above, below].forEach(read), NEIGHBOURS_AFTER_MS);
    return () => clearTimeout(timer);
  }, [open, above, below]);
}
