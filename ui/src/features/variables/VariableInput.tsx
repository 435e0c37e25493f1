import { type KeyboardEvent, type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { cx, TextArea, TextInput, useFieldControl } from "../../components";
import { type Cursor, useCompletion } from "./completion";
import { type Mark, useMarks } from "./marks";
import { summary } from "./meaning";
import styles from "./variables.module.css";

type Control = HTMLInputElement & HTMLTextAreaElement;

interface Props {
  value: string;
  onChange?: (value: string) => void;
  onFocused?: (isFocused: boolean) => void;
  /** It grows with its text, and keeps line breaks. */
  multiline?: boolean;
  /** The text is JSON, so a name outside a string is given quotes. */
  json?: boolean;
  /** Of the box round the control, which is what a layout places. */
  boxClassName?: string;
  className?: string;
  id?: string;
  title?: string;
  placeholder?: string;
  quiet?: boolean;
  readOnly?: boolean;
  autoFocus?: boolean;
  "aria-label"?: string;
  "aria-describedby"?: string;
}

const cursorOf = ({ value, selectionEnd }: Control): Cursor => ({ text: value, at: selectionEnd ?? value.length });

/** A monospaced field that completes `{{name}}`, marks each name and shows its value after the text. */
export function VariableInput({
  multiline,
  json = false,
  boxClassName,
  onChange,
  onFocused,
  ...rest
}: Props): ReactNode {
  const [control, mirror, id] = [useRef<Control>(null), useRef<HTMLDivElement>(null), useId()];
  const marks = useMarks(rest.value, json);
  const completion = useCompletion({
    marks,
    json,
    anchor: control,
    replace(from, to, text) {
      control.current?.setSelectionRange(from, to);
      // No newer call keeps the field's undo history.
      document.execCommand("insertText", false, text);
    },
  });
  const ofField = useFieldControl(rest["aria-label"])["aria-describedby"];
  const follow = (): void => void (control.current && mirror.current && fit(mirror.current, control.current));
  // The control scrolls to its cursor only after the event.
  const followSoon = (): void => void (mirror.current && requestAnimationFrame(follow));
  useLayoutEffect(() => {
    follow();
    followSoon();
  });

  const props = {
    ...rest,
    ...completion.aria,
    ...(marks.length > 0 && {
      title: summary(marks),
      "aria-describedby": cx(id, rest["aria-describedby"] ?? ofField),
    }),
    code: true,
    ref: control,
    onChange(text: string) {
      if (control.current) completion.onTyped(cursorOf(control.current));
      onChange?.(text);
    },
    onSelect: () => completion.onMoved(control.current && cursorOf(control.current)),
    onFocus: () => onFocused?.(true),
    onBlur: () => {
      onFocused?.(false);
      completion.onMoved(null);
      followSoon();
    },
    onKeyDown: (event: KeyboardEvent) => completion.onKey(event.nativeEvent) && event.preventDefault(),
    onScroll: follow,
    onWheel: followSoon,
  };
  return (
    <div className={cx(styles.box, boxClassName)}>
      {multiline ? <TextArea rows={1} {...props} /> : <TextInput {...props} />}
      {marks.length > 0 && (
        <div ref={mirror} aria-hidden className={cx(styles.mirror, multiline && styles.wrapped)}>
          <div>
            <span className={styles.copy}>{marked(rest.value, marks)}</span>
            <span id={id} className={cx(styles.values, marks.some((mark) => !mark.isDefined) && styles.warning)}>
              {summary(marks, rest.value)}
            </span>
          </div>
        </div>
      )}
      {completion.overlay}
    </div>
  );
}

/** Lays the unseen copy of the text exactly over the control's own. */
function fit(mirror: HTMLElement, control: Control): void {
  const { padding, borderWidth, lineHeight } = getComputedStyle(control);
  Object.assign(mirror.style, { padding, borderWidth, lineHeight });
  mirror.style.borderRightWidth = `${control.offsetWidth - control.clientWidth - control.clientLeft}px`;
  mirror.style.setProperty("--scrolled", `${-control.scrollTop}px 0 0 ${-control.scrollLeft}px`);
}

function marked(text: string, marks: readonly Mark[]): ReactNode[] {
  const parts = marks.flatMap(({ from, to, isDefined }, index) => [
    text.slice(marks[index - 1]?.to ?? 0, from),
    <span key={from} className={styles.name} data-defined={isDefined}>
      {text.slice(from, to)}
    </span>,
  ]);
  return [...parts, text.slice(marks.at(-1)?.to)];
}
