/** How typed text is read as a value. A text that could mean something else is refused, never guessed at. */
export interface Spelling<Value> {
  write: (value: Value) => string;
  /** Undefined for a text that is no value. */
  read: (text: string) => Value | undefined;
}

export interface Range {
  min: number;
  max: number;
}

export const ANY_COUNT: Range = { min: 0, max: 999_999_999 };
export const PORTS: Range = { min: 1, max: 65_535 };
export const STATUSES: Range = { min: 100, max: 599 };

/** Digits, which may be in threes with spaces between. A comma or a point means different things in different places. */
export function wholeNumber(text: string, { min, max }: Range = ANY_COUNT): number | undefined {
  if (!/^(\d+|[1-9]\d{0,2}(\s\d{3})+)$/.test(text.trim())) return undefined;
  const number = Number(text.replace(/\s/g, ""));
  return number >= min && number <= max ? number : undefined;
}

function listOf<Item>(separator: RegExp, readItem: (text: string) => Item | undefined): Spelling<Item[]> {
  function read(text: string): Item[] | undefined {
    const items = text.trim().split(separator).filter(Boolean).map(readItem);
    return items.every((item) => item !== undefined) ? items : undefined;
  }
  return { write: (items) => items.join(", "), read };
}

/** Only a comma with a space after it parts two numbers: "0,5" and "1 000" are each one. */
export const NUMBER_LIST = listOf(/,(?:\s+|$)/, (text) => wholeNumber(text));

export const STATUS_LIST = listOf(/[\s,]+/, (text) => wholeNumber(text, STATUSES));

/** Statuses that are no success, and whole classes of them such as "5xx". */
export const FAILURE_LIST = listOf<number | string>(/[\s,]+/, (text) =>
  /^[3-5]xx$/i.test(text) ? text.toLowerCase() : wholeNumber(text, { ...STATUSES, min: 300 }),
);
