import { Plus } from "lucide-react";
import { type ReactNode, type RefObject, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { useCommand } from "../api";
import { cx, ErrorState, LinkButton, toast, VirtualList } from "../components";
import { language, t } from "../i18n";
import { contributions } from "../registry";
import { Parts } from "../shell/Parts";
import { openTool, toolDraftAddress, usePlace, useToolset } from "../state";
import { DRAFT_NOTE, restoreDraft, useHasEdits } from "../state/edits";
import { useListCursor } from "./listCursor";
import { useListing } from "./listing";
import { useNeighbours, useReadingAhead } from "./readTool";
import styles from "./ToolList.module.css";
import { ToolListRow } from "./ToolListRow";
import { type MenuTarget, ToolMenu } from "./ToolMenu";

const ROW_HEIGHT = 50;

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
  const [menu, setMenu] = useState<MenuTarget>();
  const list = useRef<HTMLDivElement>(null);

  const readAhead = useReadingAhead();
  const { cursor, reveal, letScroll, moveTo, onKeyDown, onRowClick } = useListCursor(
    listing,
    search,
    readAhead.briefly,
  );

  useNeighbours(listing.rowAt(cursor - 1)?.id, listing.rowAt(cursor + 1)?.id);

  // From the search field, Enter or the down arrow goes to the first match.
  const onSearchKey = useEffectEvent((event: KeyboardEvent): void => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    list.current?.querySelector<HTMLElement>("[role=listbox]")?.focus();
    moveTo(0);
  });
  useEffect(() => {
    const input = searchInput.current;
    input?.addEventListener("keydown", onSearchKey);
    return () => input?.removeEventListener("keydown", onSearchKey);
  }, [searchInput]);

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
      {listing.total === 0 && search && <p className={styles.nothing}>{t("tools-no-match")}</p>}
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
          onKeyDown={onKeyDown}
          onWheel={letScroll}
          onPointerDown={letScroll}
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
                  onPointerEnter={() => readAhead.onPointerEnter(row.id)}
                  onContextMenu={({ clientX: x, clientY: y }) => setMenu({ row, x, y })}
                />
              )
            );
          }}
        </VirtualList>
      )}
      <Parts parts={contributions("sidebarNotes", profile)} />
      {menu && <ToolMenu key={`${menu.x}/${menu.y}`} target={menu} onClose={() => setMenu(undefined)} />}
    </div>
  );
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
