import { type ReactNode, useId, useLayoutEffect, useRef, useState } from "react";
import { t } from "../i18n";
import { TextInput, type TextInputProps } from "./inputs";
import styles from "./inputs.module.css";
import { ANY_COUNT, type Range, type Spelling, wholeNumber } from "./numbers";
import { Floating } from "./overlays";

interface Props<Value> extends Omit<TextInputProps, "value" | "onChange"> {
  value: Value;
  onChange: (value: Value) => void;
}

interface Typed<Value> {
  text: string;
  /** What the field held when the typing began. */
  before: Value;
}

/**
 * Shows the text as it is typed. One that is no value stays, with the `refusal` under it, and `focusRefused` finds it.
 * Meanwhile the value is what it was before the typing, so the "0" of "0.5" is never left behind.
 */
export function ParsedInput<Value>({
  value,
  onChange,
  write,
  read,
  refusal = "",
  ...rest
}: Props<Value> & Spelling<Value> & { refusal?: string }): ReactNode {
  const [input, id] = [useRef<HTMLInputElement>(null), useId()];
  const [typed, setTyped] = useState<Typed<Value>>();
  const [explains, setExplains] = useState(false);
  const held = ({ text, before }: Typed<Value>): Value => {
    const meant = read(text);
    return meant === undefined ? before : meant;
  };
  // A change from elsewhere, such as Discard, replaces what was typed.
  const current = typed && write(held(typed)) === write(value) ? typed : undefined;
  const isRefused = current !== undefined && read(current.text) === undefined;
  useLayoutEffect(() => input.current?.setCustomValidity(isRefused ? refusal : ""), [isRefused, refusal]);
  return (
    <>
      <TextInput
        code
        {...rest}
        {...(isRefused && { "aria-invalid": true, title: refusal })}
        {...(isRefused && explains && { "aria-describedby": id })}
        ref={input}
        value={current?.text ?? write(value)}
        onFocus={() => setExplains(true)}
        onBlur={() => {
          setExplains(false);
          if (!isRefused) setTyped(undefined);
        }}
        onChange={(text) => {
          const next = { text, before: current ? current.before : value };
          setTyped(next);
          setExplains(true);
          onChange(held(next));
        }}
      />
      {isRefused && explains && (
        <Floating
          under={input}
          id={id}
          role="alert"
          passive
          className={styles.refusal}
          onEscape={() => setExplains(false)}
        >
          {refusal}
        </Floating>
      )}
    </>
  );
}

type NumberProps = { range?: Range } & (
  | (Props<number> & { optional?: false })
  | (Props<number | null> & { optional: true })
);

/** A whole number. An `optional` one is null while the field is empty. */
export function NumberInput({ range = ANY_COUNT, optional, ...props }: NumberProps): ReactNode {
  return (
    <ParsedInput
      inputMode="numeric"
      write={(number) => String(number ?? "")}
      read={(text) => (optional && !text.trim() ? null : wholeNumber(text, range))}
      refusal={t(range === ANY_COUNT ? "ui-count-refused" : "ui-number-refused", {
        min: String(range.min),
        max: String(range.max),
      })}
      {...(props as Props<number | null>)}
    />
  );
}
