/** The stretch of a text that was replaced, and how long its replacement is. */
export interface TextChange {
  from: number;
  to: number;
  length: number;
}

export function textChange(before: string, after: string): TextChange {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, length: after.length - start - end };
}

/** Where a cursor stands after the change: beside the same text, or as far into what replaced it. */
export function cursorAfter({ from, to, length }: TextChange, cursor: number): number {
  if (cursor <= from && cursor < to) return cursor;
  return cursor >= to ? cursor - (to - from) + length : Math.min(cursor, from + length);
}
