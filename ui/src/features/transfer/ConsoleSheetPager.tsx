import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ConsoleSheet, SheetRow } from "../../api";
import { CopyButton, IconButton, Section, Select, Table } from "../../components";
import { say, t } from "../../i18n";
import styles from "./transfer.module.css";

const LONGEST_SHOWN = 4000;

/** One tool at a time, field by field, as the console's form is filled in. */
export function ConsoleSheetPager({ sheets }: { sheets: ConsoleSheet[] }): ReactNode {
  const [wanted, setWanted] = useState(0);
  const index = Math.min(wanted, sheets.length - 1);
  const sheet = sheets[index];
  if (!sheet) return null;
  const pager = (
    <>
      <IconButton
        icon={ChevronLeft}
        label={t("transfer-previous")}
        disabled={index === 0}
        onClick={() => setWanted(index - 1)}
      />
      <Select
        aria-label={t("transfer-sheet-tool")}
        className={styles.sheetTool}
        value={String(index)}
        options={sheets.map(({ tool }, place) => ({ value: String(place), label: tool }))}
        onChange={(place) => setWanted(Number(place))}
      />
      <IconButton
        icon={ChevronRight}
        label={t("transfer-next")}
        disabled={index === sheets.length - 1}
        onClick={() => setWanted(index + 1)}
      />
    </>
  );
  return (
    <Section
      title={t("transfer-sheet")}
      note={t("ui-progress", { done: index + 1, total: sheets.length })}
      actions={pager}
    >
      <Table key={sheet.tool} className={styles.sheet}>
        <tbody>
          {sheet.rows.map((row, place) => (
            <Line key={place} row={row} />
          ))}
        </tbody>
      </Table>
    </Section>
  );
}

function Line({ row: { label, value } }: { row: SheetRow }): ReactNode {
  const name = say(label);
  const text = value.type === "text" ? value.text : "";
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>
        {value.type === "choice" && say(value.choice)}
        {value.type === "text" && !text && <span className="muted">{t("transfer-sheet-empty")}</span>}
        {text && <pre>{text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text}</pre>}
      </td>
      <td>{text && <CopyButton text={text} aria-label={t("transfer-copy-field", { name })} />}</td>
    </tr>
  );
}
