/** Reads what an import would do, into the toolset that the user has chosen or else the likeliest one. */

import { useMemo, useState } from "react";
import {
  type CommandArgs,
  type ImportInput,
  type ImportReport,
  type ToolsetRow,
  useCommand,
  useDebounced,
} from "../../api";
import { useTranslations } from "../../i18n";
import { useOptionalToolset, useToolsets } from "../../state";
import { type Line, linesOf, tokensByLine } from "./lines";
import { useTransfer } from "./store";

const PASTE_DELAY_MS = 250;

export interface Preview {
  request: CommandArgs<"preview_import">;
  /** One for each toolset. There are none while it loads, or after a failure. */
  reports: ImportReport[];
  lines: Line[];
  /** The tokens of each tool's definition, by its line's id. They come after the lines. */
  tokens: ReadonlyMap<string, number> | undefined;
  /** The reports match what is on screen. */
  current: boolean;
  /** The report for the file's own toolset name, where its doubt has sent the import to a new toolset. */
  avoided: ImportReport | undefined;
  error: unknown;
  retry: () => void;
}

function freeName(name: string, toolsets: readonly ToolsetRow[]): string {
  let number = 2;
  while (toolsets.some((toolset) => toolset.name === `${name}-${number}`)) number++;
  return `${name}-${number}`;
}

/** Null until there is something to import. */
export function usePreview(enabled: boolean): Preview | null {
  const { paths, pasted, fetched, refreshing, into, creating, platform, language, prune, theirs, credentials } =
    useTransfer();
  const toolsets = useToolsets();
  const download = fetched?.id;
  const text = useDebounced(pasted, PASTE_DELAY_MS);
  const settledInto = useDebounced(into);
  const hasText = pasted.trim() !== "" && text.trim() !== "";
  const input = useMemo((): ImportInput | null => {
    if (!enabled) return null;
    if (paths.length > 0) return { type: "paths", paths };
    if (download) return { type: "download", id: download };
    return hasText ? { type: "text", text } : null;
  }, [enabled, paths, download, hasText, text]);

  // Read with no options, so that none of them can move the import to another toolset. Until the user sets one, this is
  // the same request as the one below, and is made once.
  const plain = { into: null, refresh: false, platform: null, prune: false, theirs: false, credentials: {} };
  const refreshed = toolsets.find(({ id }) => id === refreshing?.toolset)?.name;
  const chosen = refreshed ?? settledInto?.trim();
  const unguided = useCommand("preview_import", input && !chosen ? { input, language, options: plain } : null);
  const only = unguided.data?.length === 1 ? unguided.data[0] : undefined;
  const open = useOptionalToolset();
  const awaitsConnect =
    open?.profile.settings.includes("command") && (open.toolset.command.length > 0 || open.toolset.base_url !== "");
  const openId = awaitsConnect ? undefined : open?.id;
  // Someone who has just made a toolset means to fill it. A server brings no tools, and has a toolset of its own.
  const fills = !creating && (only ? !only.server : unguided.isError);
  const empty = toolsets.find(({ id, tools }) => fills && id === openId && tools === 0);
  const avoided = !empty && only?.doubt ? only : undefined;

  const options = { into: chosen || empty?.name || (avoided ? freeName(avoided.toolset, toolsets) : null) };
  const refresh = refreshed !== undefined;
  const request = input && { input, language, options: { ...options, refresh, platform, prune, theirs, credentials } };
  // Not `isPending`: a refused text is pending again once the query below asks for it, and the two would take turns.
  const isAimed = Boolean(chosen) || unguided.isFetched;
  const query = useCommand("preview_import", isAimed ? request : null, { keepPrevious: true });

  // The last reports stay on screen while the options or the text change, but never stand for other files.
  const source = input && (input.type === "paths" ? input.paths : (download ?? input.type));
  const [readFrom, setReadFrom] = useState<typeof source>(null);
  if (readFrom !== source && (source === null || (query.data && !query.isPlaceholderData))) setReadFrom(source);
  const data = query.error || readFrom !== source ? undefined : query.data;
  const translations = useTranslations();
  const lines = useMemo(() => linesOf(data ?? []), [data, translations]);
  const counted = useCommand("import_tokens", data && !query.isPlaceholderData ? request : null).data;
  const tokens = useMemo(() => counted && tokensByLine(counted), [counted]);
  if (!request) return null;

  const isSettled = settledInto === into && (input?.type !== "text" || text === pasted);
  const current = isSettled && isAimed && !query.isPlaceholderData;
  return { request, reports: data ?? [], lines, tokens, current, avoided, error: query.error, retry: query.refetch };
}
