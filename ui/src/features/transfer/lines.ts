/** The rows of an import's preview, and what the user's ticks and answers make of each. */
import type { FieldChange, ImportChange, ImportReport, ImportRow, SkippedEntry } from "../../api";
import { isQuestion, type Tone } from "../../components";
import { t } from "../../i18n";
import type { ImportChoices } from "./store";

interface LineOf<Type> {
  type: Type;
  /** The same for this row in the next preview of the file. */
  id: string;
  report: ImportReport;
  name: string;
  fields: FieldChange[];
}

export interface ToolLine extends LineOf<"tool"> {
  row: ImportRow;
  /** The toolset has met this source before. */
  isKnownSource: boolean;
}

export type Line =
  ToolLine | LineOf<"toolset" | "settings" | "credentials" | "absent"> | (LineOf<"skipped"> & SkippedEntry);

export type Decisions = Pick<ImportChoices, "ticks" | "choices" | "prune">;

/** What needs the closest look comes first. */
const RANKS: Record<ImportChange, number> = { changed: 1, restored: 2, new: 3, unchanged: 4, left_out: 5 };

function rank(row: ImportRow): number {
  return row.fields.some(isQuestion) ? 0 : RANKS[row.change];
}

export function linesOf(reports: readonly ImportReport[]): Line[] {
  return reports.flatMap((report, index): Line[] => {
    function line<Type extends Line["type"]>(type: Type, name: string, key = name): LineOf<Type> {
      return { type, id: `${index}/${type}/${key}`, report, name, fields: [] };
    }
    const isKnownSource = report.tools.some(({ change }) => change !== "new");
    const tools = [...report.tools]
      .sort((one, other) => rank(one) - rank(other))
      .map((row) => ({ ...line("tool", row.name, row.key), fields: row.fields, row, isKnownSource }));
    const settingsDiffer = report.settings.length > 0 || report.settings_diff.length > 0;
    return [
      ...(reports.length > 1 ? [line("toolset", report.toolset)] : []),
      ...(settingsDiffer ? [{ ...line("settings", t("transfer-settings"), ""), fields: report.settings }] : []),
      ...(report.credentials.length > 0 ? [line("credentials", t("transfer-credentials"), "")] : []),
      ...tools.filter(({ row }) => row.change !== "left_out"),
      ...report.skipped.map((entry, place) => ({ ...line("skipped", entry.name, String(place)), ...entry })),
      ...report.absent.map((name) => line("absent", name)),
      ...tools.filter(({ row }) => row.change === "left_out"),
    ];
  });
}

export function isTool(line: Line): line is ToolLine {
  return line.type === "tool";
}

/** Its name is the file's, and not one of the window's own words. */
export function isNamedByUser({ type }: Line): boolean {
  return type !== "settings" && type !== "toolset" && type !== "credentials";
}

export function isTicked({ id, row, report }: ToolLine, ticks: Decisions["ticks"]): boolean {
  return ticks.get(id) ?? !(row.change === "left_out" || (row.change === "new" && report.is_curated));
}

/** The questions that the import would meet in this row. */
export function questionsOf(line: Line, { ticks }: Decisions): FieldChange[] {
  return isTool(line) && !isTicked(line, ticks) ? [] : line.fields.filter(isQuestion);
}

export function needsChoice(line: Line, decisions: Decisions): boolean {
  return questionsOf(line, decisions).some(({ key }) => !decisions.choices[key]);
}

/** Whether the import would add or change this tool, or these settings. */
export function willChange(line: Line, decisions: Decisions): boolean {
  if (questionsOf(line, decisions).some(({ key }) => decisions.choices[key] === "theirs")) return true;
  if (isTool(line)) return isTicked(line, decisions.ticks) && line.row.change !== "unchanged";
  return line.type === "settings" && line.report.settings_diff.length > 0;
}

/** The row's badge. */
export function statusOf(line: Line, decisions: Decisions): { text: string; tone: Tone } {
  const count = line.fields.filter(({ kind }) => kind !== "kept").length;
  const status = (name: string, tone: Tone): { text: string; tone: Tone } => ({
    text: t(`transfer-status-${name}`, { count }),
    tone,
  });
  if (line.type === "skipped") return status("skipped", "danger");
  if (line.type === "credentials") {
    const found = line.report.credentials.filter(({ fate }) => fate !== "ordinary");
    const tone = found.some(({ fate }) => fate === "stays") ? "warning" : found.length > 0 ? "success" : "neutral";
    return { text: t("transfer-status-credentials", { count: found.length }), tone };
  }
  if (line.type === "absent") return decisions.prune ? status("pruned", "danger") : status("absent", "neutral");
  if (line.type === "toolset") {
    if (line.report.doubt) return status("doubt", "warning");
    return line.report.toolset_id === null ? status("new-toolset", "success") : status("stored-toolset", "neutral");
  }
  if (needsChoice(line, decisions)) return status("question", "danger");
  if (isTool(line)) {
    const { change } = line.row;
    if (change === "new") return line.isKnownSource ? status("new-in-source", "accent") : status("new", "success");
    if (change === "restored") return status("restored", "success");
    if (change === "left_out") {
      return isTicked(line, decisions.ticks) ? status("new", "success") : status("left-out", "neutral");
    }
    if (change === "changed") return status("changes", "warning");
  }
  if (willChange(line, decisions)) return status("changes", "warning");
  return status(count > 0 ? "yours" : "unchanged", "neutral");
}

/** The row in the detail pane. Showing a conflict answers it, so one among other rows waits to be asked for. */
export function shownLine(lines: readonly Line[], shown: string | null): Line | undefined {
  const rows = lines.filter(({ type }) => type !== "credentials");
  const [first] = rows;
  const mayOpen = rows.length === 1 || !first?.fields.some(({ kind }) => kind === "conflict");
  return (shown === null ? undefined : lines.find(({ id }) => id === shown)) ?? (mayOpen ? first : undefined);
}
