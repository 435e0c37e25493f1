export function replaced<Item>(items: readonly Item[], index: number, patch: Partial<Item>): Item[] {
  return items.map((item, position) => (position === index ? { ...item, ...patch } : item));
}

/** The id of a row that has not been saved yet. */
export function newRowId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}
