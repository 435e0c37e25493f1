/** The table's texts as one flat record, so that a draft holds only the cells that were edited. */
import type { Language, TextEdit, TextField, TextRow } from "../../api";
import { LANGUAGES } from "../../i18n";

export type Cells = Record<string, string>;

export const FIELDS: readonly TextField[] = ["title", "description", "response_description"];

export function cellKey(id: number, field: TextField, language: Language): string {
  return `${id} ${field} ${language}`;
}

function everyCell(rows: readonly TextRow[]): TextEdit[] {
  return rows.flatMap((row) =>
    FIELDS.flatMap((field) =>
      LANGUAGES.map((language) => ({ id: row.id, field, language, text: row[field][language] })),
    ),
  );
}

export function cellsOf(rows: readonly TextRow[]): Cells {
  return Object.fromEntries(
    everyCell(rows).map(({ id, field, language, text }) => [cellKey(id, field, language), text]),
  );
}

/** In the order of the rows. A draft's cells for a tool that is gone are left out. */
export function editsOf(rows: readonly TextRow[], cells: Cells): TextEdit[] {
  return everyCell(rows).flatMap((saved) => {
    const text = cells[cellKey(saved.id, saved.field, saved.language)] ?? saved.text;
    return text === saved.text ? [] : [{ ...saved, text }];
  });
}
