import { useState } from "react";

export interface KeyedRows {
  names: readonly string[];
  keys: readonly number[];
  /** The next key to give. */
  unused: number;
}

export const NO_ROWS: KeyedRows = { names: [], keys: [], unused: 0 };

/** A row keeps its key by its name. A new name in the place of one that has gone is that row, renamed. */
export function rekeyed(before: KeyedRows, names: readonly string[]): KeyedRows {
  const free = new Map(before.names.map((name, index) => [name, before.keys[index]]));
  const byName = names.map((name) => {
    const key = free.get(name);
    free.delete(name);
    return key;
  });
  const taken = new Set(byName);
  let { unused } = before;
  const keys = byName.map((key, index) => {
    const here = before.keys[index];
    return key ?? (here === undefined || taken.has(here) ? unused++ : here);
  });
  return { names, keys, unused };
}

/** React keys that stay with their rows, and so does the focus, through a rename and when rows come or go above. */
export function useRowKeys(names: readonly string[]): readonly number[] {
  const [rows, setRows] = useState(() => rekeyed(NO_ROWS, names));
  if (rows.names.length === names.length && rows.names.every((name, index) => name === names[index])) return rows.keys;
  const next = rekeyed(rows, names);
  setRows(next);
  return next.keys;
}
