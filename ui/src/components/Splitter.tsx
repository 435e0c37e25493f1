import type { KeyboardEvent, PointerEvent, ReactNode } from "react";
import styles from "./layout.module.css";

const KEY_STEPS: Record<string, number> = { ArrowLeft: 2, ArrowRight: -2 };

interface SplitterProps {
  label: string;
  /** The width of the pane on its right, in percent of the window's. */
  value: number;
  min: number;
  max: number;
  onChange: (value: number) => void;
}

/** The left edge of a pane that ends at the window's right edge. It moves by dragging and by the arrow keys. */
export function Splitter({ label, value, min, max, onChange }: SplitterProps): ReactNode {
  const set = (wanted: number): void => onChange(Math.max(min, Math.min(max, wanted)));

  function grab(event: PointerEvent): void {
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
  }

  function drag({ currentTarget, pointerId, clientX }: PointerEvent): void {
    if (currentTarget.hasPointerCapture(pointerId)) set(100 - (100 * clientX) / window.innerWidth);
  }

  return (
    <hr
      className={styles.splitter}
      tabIndex={0}
      aria-label={label}
      aria-orientation="vertical"
      aria-valuenow={Math.round(value)}
      aria-valuemin={min}
      aria-valuemax={max}
      onPointerDown={grab}
      onPointerMove={drag}
      onKeyDown={({ key }: KeyboardEvent) => set(value + (KEY_STEPS[key] ?? 0))}
    />
  );
}
