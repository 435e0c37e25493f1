import {
  type Bilingual,
  call,
  type FieldChange,
  type Merged,
  type TextRow,
  type Tool,
  type ToolsetId,
} from "../../api";
import { same } from "../../state/draft";
import type { Merge, Original } from "../../state/saving";
import { type Cells, cellKey, cellsOf, editsOf, FIELDS } from "./cells";

function textsIn(cells: Cells, id: number): Partial<Tool> {
  const text = (field: (typeof FIELDS)[number]): Bilingual => ({
    en: cells[cellKey(id, field, "en")] ?? "",
    ru: cells[cellKey(id, field, "ru")] ?? "",
  });
  return Object.fromEntries(FIELDS.map((field) => [field, text(field)]));
}

function keyPrefix({ id }: TextRow): string {
  return `${id} `;
}

export function toolOfConflict(rows: readonly TextRow[], { key }: FieldChange): string {
  return rows.find((row) => key.startsWith(keyPrefix(row)))?.name ?? "";
}

/** Merges each line that was saved anew as the tool that it is. */
function mergeLines(rows: readonly TextRow[]): Merge<Cells> {
  return async ({ base, draft, saved, choices }) => {
    const all: Merged<Cells> = { value: { ...draft }, base: { ...saved }, changes: [] };
    const blank = await call("blank_tool", { platform: null });
    for (const row of rows.filter(({ id }) => !same(textsIn(base, id), textsIn(saved, id)))) {
      const asTool = (cells: Cells): Tool => ({ ...blank, ...textsIn(cells, row.id) });
      const asCells = ({ title, description, response_description }: Tool): Cells =>
        cellsOf([{ ...row, title, description, response_description }]);
      // Two tools may have the same conflict, and each gets its own answer.
      const prefix = keyPrefix(row);
      const answers = Object.entries(choices).flatMap(([key, side]) =>
        key.startsWith(prefix) ? [[key.slice(prefix.length), side]] : [],
      );
      const sides = { base: asTool(base), draft: asTool(draft), saved: asTool(saved) };
      const line = await call("merge_tool_draft", { ...sides, choices: Object.fromEntries(answers) });
      Object.assign(all.value, asCells(line.value));
      Object.assign(all.base, asCells(line.base));
      all.changes.push(...line.changes.map((it) => ({ ...it, key: prefix + it.key })));
    }
    return all;
  };
}

export function originalTexts(toolset: ToolsetId, drawn: readonly TextRow[]): Original<Cells> {
  let rows = drawn;
  async function read(): Promise<{ saved: Cells; version: null }> {
    rows = await call("tool_texts", { toolset });
    return { saved: cellsOf(rows), version: null };
  }
  return {
    read,
    merge: (sides) => mergeLines(rows)(sides),
    async write(cells) {
      const here = cellsOf(rows);
      await call("save_texts", { edits: editsOf(rows, cells) });
      return { saved: (await read()).saved, notes: [], left: Object.keys(cells).filter((key) => !(key in here)) };
    },
  };
}
