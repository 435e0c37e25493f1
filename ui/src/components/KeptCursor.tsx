import { Component, type ReactNode } from "react";
import { cursorAfter, textChange } from "./textChange";

interface Props {
  value: string;
  children: ReactNode;
}

interface Cursor {
  field: HTMLInputElement | HTMLTextAreaElement;
  start: number;
  end: number;
}

/** A field that is given a new value puts its cursor at the end. This puts it back beside the same text. */
export class KeptCursor extends Component<Props> {
  getSnapshotBeforeUpdate(before: Props): Cursor | null {
    if (before.value === this.props.value) return null;
    const field = document.activeElement;
    const isField = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
    // What the user types is in the field already.
    if (!isField || field.value !== before.value || field.selectionStart === null) return null;
    return { field, start: field.selectionStart, end: field.selectionEnd ?? field.selectionStart };
  }

  componentDidUpdate(before: Props, _state: unknown, cursor: Cursor | null): void {
    if (cursor?.field.value !== this.props.value || cursor.field !== document.activeElement) return;
    const change = textChange(before.value, this.props.value);
    cursor.field.setSelectionRange(cursorAfter(change, cursor.start), cursorAfter(change, cursor.end));
  }

  render(): ReactNode {
    return this.props.children;
  }
}
