import { GripVertical } from "lucide-react";
import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef } from "react";
import { IconButton } from "../../components";
import { t } from "../../i18n";
import { childPath, focusControl, useRow } from "./context";
import styles from "./list.module.css";

const STEPS: Partial<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1 };

interface HandleProps {
  parent: string;
  index: number;
  name: string;
}

/** The rows of the same list that are drawn now. */
function siblingRows(handle: HTMLElement): HTMLElement[] {
  return [...(handle.closest("[data-rows]")?.querySelectorAll<HTMLElement>(":scope > * > [data-index]") ?? [])];
}

/** Moves its row by dragging or by the arrow keys. The window takes HTML's own drag events for dropped files. */
export function Handle({ parent, index, name }: HandleProps): ReactNode {
  const path = childPath(parent, index);
  const { change } = useRow(path);
  const over = useRef<{ row: Element; index: number }>(null);

  async function moveTo(target: number): Promise<void> {
    await change({ move_to: target });
    focusControl(childPath(parent, target), "handle");
  }

  function press(event: KeyboardEvent<HTMLElement>): void {
    const target = index + (STEPS[event.key] ?? 0);
    if (target === index) return;
    event.preventDefault();
    if (siblingRows(event.currentTarget).some((row) => Number(row.dataset.index) === target)) void moveTo(target);
  }

  function forget(): void {
    over.current?.row.removeAttribute("data-drop");
    over.current = null;
  }

  function drag({ currentTarget, pointerId, clientY }: PointerEvent<HTMLElement>): void {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    forget();
    const rows = siblingRows(currentTarget);
    const row = rows.findLast((one) => one.getBoundingClientRect().top < clientY) ?? rows[0];
    const target = Number(row?.dataset.index);
    if (!row || target === index) return;
    row.setAttribute("data-drop", target < index ? "before" : "after");
    over.current = { row, index: target };
  }

  return (
    <IconButton
      icon={GripVertical}
      size="small"
      className={styles.handle}
      label={t("parameters-move", { name })}
      data-control={`${path}/handle`}
      onKeyDown={press}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
      onPointerUp={() => {
        if (over.current) void moveTo(over.current.index);
        forget();
      }}
      onPointerCancel={forget}
    />
  );
}
