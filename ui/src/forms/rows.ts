export function replaced<Item>(items: readonly Item[], index: number, patch: Partial<Item>): Item[] {
  return items.map((item, position) => (position === index ? { ...item, ...patch } : item));
}

/** A key for a row that has no saved name yet. No name can equal it. */
export function newRowKey(): string {
  return `\n${Date.now()}${Math.random()}`;
}
