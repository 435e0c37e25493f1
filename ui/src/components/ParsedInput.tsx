import { type ReactNode, useState } from "react";
import { TextInput, type TextInputProps } from "./inputs";

interface Props<Value> extends Omit<TextInputProps, "value" | "onChange"> {
  value: Value;
  onChange: (value: Value) => void;
}

interface Spelling<Value> {
  write: (value: Value) => string;
  /** Undefined for a text that is no value. */
  read: (text: string) => Value | undefined;
}

/** Shows the text as it is typed. One that is no value is marked, and gives way to the last value on leaving. */
export function ParsedInput<Value>({
  value,
  onChange,
  write,
  read,
  ...rest
}: Props<Value> & Spelling<Value>): ReactNode {
  const [typed, setTyped] = useState<string>();
  const typedValue = typed === undefined ? value : read(typed);
  // A change from elsewhere, such as Discard, replaces what was typed.
  const isCurrent = typedValue === undefined || write(typedValue) === write(value);
  return (
    <TextInput
      code
      {...rest}
      {...(typedValue === undefined && { "aria-invalid": true })}
      value={(isCurrent ? typed : undefined) ?? write(value)}
      onBlur={() => setTyped(undefined)}
      onChange={(text) => {
        setTyped(text);
        const next = read(text);
        if (next !== undefined) onChange(next);
      }}
    />
  );
}

export function wholeNumber(text: string): number | undefined {
  return /^\s*\d{1,9}\s*$/.test(text) ? Number(text) : undefined;
}

export function httpStatus(text: string): number | undefined {
  return /^\s*[1-5]\d\d\s*$/.test(text) ? Number(text) : undefined;
}

export function NumberInput(props: Props<number>): ReactNode {
  return <ParsedInput inputMode="numeric" write={String} read={wholeNumber} {...props} />;
}

/** Items apart by commas or spaces. */
export function ListInput<Item>({
  readItem,
  ...props
}: Props<Item[]> & { readItem: (text: string) => Item | undefined }): ReactNode {
  function read(text: string): Item[] | undefined {
    const items = text
      .split(/[\s,]+/)
      .filter(Boolean)
      .map(readItem);
    return items.every((item) => item !== undefined) ? items : undefined;
  }
  return <ParsedInput write={(items) => items.join(", ")} read={read} {...props} />;
}
