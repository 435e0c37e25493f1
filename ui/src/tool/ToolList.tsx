import { Plus } from "lucide-react";
import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  type RefObject,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
} from "react";
import { call, type ToolId, useCommand } from "../api";
import { cx, ErrorState, LinkButton, toast, VirtualList } from "../components";
import { language, t } from "../i18n";
import { contributions } from "../registry";
import { Parts } from "../shell/Parts";
import { openTool, select, toolDraftAddress, usePlace, useToolset } from "../state";
import { DRAFT_NOTE, restoreDraft, useHasEdits } from "../state/edits";
import { deleteTools } from "./actions";
import { useListing } from "./listing";
import styles from "./ToolList.module.css";
import { ToolListRow } from "./ToolListRow";

const ROW_HEIGHT = 50;
const ROWS_IN_A_JUMP = 10;

interface Props {
  search: string;
  searchInput: RefObject<HTMLInputElement | null>;
}

export function ToolList({ search, searchInput }: Props): ReactNode {
  const { id: toolset, profile } = useToolset();
  const { tool, view, selection } = usePlace();
  const listing = useListing(toolset, search);
  const total = listing.total ?? 0;
  const selected = useMemo(() => new Set(selection), [selection]);
  const drafts = useCommand("tools_with_note", { toolset, key: DRAFT_NOTE }).data;
  const queued = useCommand("queue", {}).data;
  const list = useRef<HTMLDivElement>(null);

  /** Where a range began and where the keyboard is, for as long as this search lasts and this tool is open. */
  const [moved, setMoved] = useState<{ search: string; tool: unknown; anchor: number; cursor: number }>();
  const found = listing.indexOf(tool);
  const { anchor, cursor } =
    moved?.search === search && moved.tool === tool && (found < 0 || found === moved.anchor)
      ? moved
      : { anchor: found, cursor: found };

  async function moveTo(index: number, extend: boolean): Promise<void> {
    const from = extend && anchor >= 0 ? anchor : index;
    const ids = await listing.idsBetween(from, index);
    if (ids.length > 1) select(ids);
    else if (ids[0] !== undefined) openTool(ids[0]);
    setMoved({ search, tool: usePlace.getState().tool, anchor: from, cursor: index });
  }

  function onRowClick(event: MouseEvent, index: number, id: ToolId): void {
    if (!event.ctrlKey && !event.metaKey) return void moveTo(index, event.shiftKey).catch(toast.error);
    const picked = selection.length > 0 ? selection : typeof tool === "number" ? [tool] : [];
    const toggled = picked.includes(id) ? picked.filter((other) => other !== id) : [...picked, id];
    if (toggled.length > 1) select(toggled);
    else openTool(toggled[0] ?? id);
  }

  function actionFor({ key, code, shiftKey, ctrlKey, metaKey }: KeyboardEvent): Promise<void> | undefined {
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: ROWS_IN_A_JUMP,
      PageUp: -ROWS_IN_A_JUMP,
      End: total,
      Home: -total,
    };
    const step = steps[key];
    if (step !== undefined) return moveTo(Math.max(0, Math.min(total - 1, cursor + step)), shiftKey);
    if (ctrlKey || metaKey)
      return code === "KeyA"
        ? listing.idsBetween(0, total - 1).then((ids) => (ids.length > 1 ? select(ids) : undefined))
        : undefined;
    if (key === "Enter" || key === " " || key === "Escape") return moveTo(Math.max(0, cursor), false);
    if (key === "Delete") return deleteTools(selection.length > 0 ? selection : typeof tool === "number" ? [tool] : []);
    return undefined;
  }

  // From the search field, Enter or the down arrow goes to the first match.
  const onSearchKey = useEffectEvent((event: globalThis.KeyboardEvent): void => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    list.current?.querySelector<HTMLElement>("[role=listbox]")?.focus();
    moveTo(0, false).catch(toast.error);
  });
  useEffect(() => {
    const input = searchInput.current;
    input?.addEventListener("keydown", onSearchKey);
    return () => input?.removeEventListener("keydown", onSearchKey);
  }, [searchInput]);

  const reveal = usePlaceOfOpenTool(search, cursor, listing.total);
  const active = listing.rowAt(cursor);
  return (
    <div ref={list} className={styles.tools}>
      <div className={styles.heading}>
        <h2>
          {t("tools-heading")} · {total.toLocaleString(language())}
        </h2>
        <LinkButton icon={Plus} aria-label={t("menu-new-tool")} onClick={() => openTool("new", "definition")}>
          {t("tools-new")}
        </LinkButton>
      </div>
      <div className={styles.actions}>
        <Parts parts={contributions("sidebarActions", profile)} />
        <ErrorState error={listing.error} />
        <NewToolRow />
      </div>
      {listing.total === 0 && <p className={styles.nothing}>{t(search ? "tools-no-match" : "tools-none")}</p>}
      {total > 0 && (
        <VirtualList
          key={search ? "found" : "all"}
          role="listbox"
          aria-label={t("tools-heading")}
          aria-multiselectable
          aria-activedescendant={active && `tool-row-${active.id}`}
          className={styles.list}
          count={total}
          rowHeight={ROW_HEIGHT}
          reveal={reveal}
          onRange={listing.showRange}
          onKeyDown={(event) => actionFor(event)?.catch(toast.error) && event.preventDefault()}
        >
          {(index) => {
            const row = listing.rowAt(index);
            return (
              row && (
                <ToolListRow
                  row={row}
                  position={index + 1}
                  total={total}
                  badges={listing.badgesOf(row.id)}
                  selected={view === null && (selected.size > 0 ? selected.has(row.id) : row.id === tool)}
                  active={index === Math.max(0, cursor)}
                  hasNote={drafts?.includes(row.id) ?? false}
                  retrying={queued?.some((delivery) => delivery.tool === row.id) ?? false}
                  onClick={(event) => onRowClick(event, index, row.id)}
                />
              )
            );
          }}
        </VirtualList>
      )}
    </div>
  );
}

/** The row to scroll to. A tool that was opened from elsewhere, far down the list, is looked up. */
function usePlaceOfOpenTool(search: string, cursor: number, total: number | undefined): number | undefined {
  const toolset = useToolset().id;
  const tool = usePlace((place) => place.tool);
  const [reveal, setReveal] = useState<number>();
  const look = useEffectEvent(async (): Promise<void> => {
    if (cursor >= 0 || search || typeof tool !== "number" || !total) return;
    // Tools are listed in the order of their ids.
    let [low, high] = [0, total - 1];
    while (low < high && usePlace.getState().tool === tool) {
      const middle = Math.floor((low + high) / 2);
      const [row] = (await call("tools", { toolset, search, offset: middle, limit: 1 })).rows;
      [low, high] = row && row.id < tool ? [middle + 1, high] : [low, middle];
    }
    if (low === high) setReveal(low);
  });
  useEffect(() => void look().catch(toast.error), [tool, search, total === undefined]);
  useEffect(() => {
    if (cursor >= 0 || search) setReveal(Math.max(0, cursor));
  }, [cursor, search]);
  return reveal;
}

/** The tool that has not been saved yet, while it is open or has edits. */
function NewToolRow(): ReactNode {
  const toolset = useToolset().id;
  const open = usePlace((place) => place.tool === "new" && place.view === null);
  const hasEdits = useHasEdits(toolDraftAddress(toolset, null));
  useEffect(() => void restoreDraft(toolDraftAddress(toolset, null)).catch(toast.error), [toolset]);
  if (!open && !hasEdits) return null;
  return (
    <button
      type="button"
      className={cx(styles.row, open && styles.selected)}
      onClick={() => openTool("new", "definition")}
    >
      {t("tools-unsaved-new")}
    </button>
  );
}
