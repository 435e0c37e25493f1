/** The rows of an import's preview, and what the user's ticks and answers make of each. */
import type {
  CommandResult,
  FieldChange,
  ImportChange,
  ImportReport,
  ImportRow,
  ServerRow,
  SkippedEntry,
} from "../../api";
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
}

/** A server of a client's configuration. It stands for its whole toolset. */
export interface ServerLine extends LineOf<"server"> {
  row: ServerRow;
}

/** A row with a tick. */
export type PickLine = ToolLine | ServerLine;

/** A tag or a folder. Its members follow it in the list. */
export interface GroupLine extends LineOf<"group"> {
  members: Line[];
}

export type Line =
  PickLine | GroupLine | LineOf<"toolset" | "settings" | "credentials" | "absent"> | (LineOf<"skipped"> & SkippedEntry);

export type Decisions = Pick<ImportChoices, "ticks" | "choices" | "prune">;

/** Where there are no groups, what needs the closest look comes first. */
const RANKS: Record<ImportChange, number> = { changed: 1, restored: 2, new: 3, unchanged: 4, left_out: 5 };

function rank(row: ImportRow): number {
  return row.fields.some(isQuestion) ? 0 : RANKS[row.is_new_in_source ? "new" : row.change];
}

const lineId = (report: number, type: Line["type"], key: string): string => `${report}/${type}/${key}`;

export function tokensByLine(reports: CommandResult<"import_tokens">): Map<string, number> {
  return new Map(
    reports.flatMap((counts, index) =>
      Object.entries(counts).map(([key, count]) => [lineId(index, "tool", key), count ?? 0] as const),
    ),
  );
}

export function linesOf(reports: readonly ImportReport[]): Line[] {
  return reports.flatMap((report, index): Line[] => {
    function line<Type extends Line["type"]>(type: Type, name: string, key = name): LineOf<Type> {
      return { type, id: lineId(index, type, key), report, name, fields: [] };
    }
    const group = (name: string, key: string, members: Line[]): Line[] =>
      members.length > 0 ? [{ ...line("group", name, key), members }, ...members] : [];

    const tools = report.tools.map((row) => ({ ...line("tool", row.name, row.key), fields: row.fields, row }));
    const skipped = report.skipped.map((entry, place) => ({ ...line("skipped", entry.name, String(place)), ...entry }));
    const { server } = report;
    if (server)
      return [{ ...line("server", report.toolset, server.key), fields: report.settings, row: server }, ...skipped];
    const absent = report.absent.map((name) => line("absent", name));
    const settingsDiffer = report.settings.length > 0 || report.settings_diff.length > 0;
    const first = [
      ...(reports.length > 1 ? [line("toolset", report.toolset)] : []),
      ...(settingsDiffer ? [{ ...line("settings", t("transfer-settings"), ""), fields: report.settings }] : []),
      ...(report.credentials.length > 0 ? [line("credentials", t("transfer-credentials"), "")] : []),
    ];
    if (tools.every(({ row }) => row.group === "")) {
      tools.sort((one, other) => rank(one.row) - rank(other.row));
      const isLast = ({ row }: ToolLine): boolean => rank(row) === RANKS.left_out;
      return [...first, ...tools.filter((it) => !isLast(it)), ...skipped, ...absent, ...tools.filter(isLast)];
    }

    const byGroup = new Map<string, Line[]>();
    for (const tool of tools) {
      if (!byGroup.has(tool.row.group)) byGroup.set(tool.row.group, []);
      byGroup.get(tool.row.group)?.push(tool);
    }
    return [
      ...first,
      ...group(t("transfer-group-absent"), "absent", absent),
      ...[...byGroup].flatMap(([name, members]) => (name === "" ? [] : group(name, `tag/${name}`, members))),
      ...group(t("transfer-group-untagged"), "untagged", byGroup.get("") ?? []),
      ...group(t("transfer-group-skipped"), "skipped", skipped),
    ];
  });
}

/** The rows that a row's tick is for. */
export function picksOf(line: Line): PickLine[] {
  return (line.type === "group" ? line.members : [line]).filter(isPick);
}

/** The user has not decided on it before. */
export function isNew({ row }: ToolLine): boolean {
  return row.change === "new" || row.is_new_in_source;
}

export function isTool(line: Line): line is ToolLine {
  return line.type === "tool";
}

export function isPick(line: Line): line is PickLine {
  return line.type === "tool" || line.type === "server";
}

/** Its name is the file's, and not one of the window's own words. */
export function isNamedByUser({ type }: Line): boolean {
  return type !== "settings" && type !== "toolset" && type !== "credentials" && type !== "group";
}

export function isTicked({ id, row, report }: PickLine, ticks: Decisions["ticks"]): boolean {
  return ticks.get(id) ?? !(row.change === "left_out" || (row.change === "new" && report.is_curated));
}

/** The questions that the import would meet in this row. */
export function questionsOf(line: Line, { ticks }: Decisions): FieldChange[] {
  return isPick(line) && !isTicked(line, ticks) ? [] : line.fields.filter(isQuestion);
}

export function needsChoice(line: Line, decisions: Decisions): boolean {
  return questionsOf(line, decisions).some(({ key }) => !decisions.choices[key]);
}

/** Whether the source has news of it, taken or not. */
export function isChanged(line: Line): boolean {
  if (line.fields.some(({ kind }) => kind !== "kept")) return true;
  if (line.type === "server") return line.row.change === "new" || line.row.change === "changed";
  if (isTool(line)) return line.row.is_new_in_source || !["unchanged", "left_out"].includes(line.row.change);
  return line.type === "absent" || (line.type === "settings" && line.report.settings_diff.length > 0);
}

/** Whether the import would add or change this tool, or these settings. */
export function willChange(line: Line, decisions: Decisions): boolean {
  if (questionsOf(line, decisions).some(({ key }) => decisions.choices[key] === "theirs")) return true;
  if (isPick(line)) return isTicked(line, decisions.ticks) && line.row.change !== "unchanged";
  return line.type === "settings" && line.report.settings_diff.length > 0;
}

/** The row's badge. In a new toolset every tool is new, which needs no saying. */
export function statusOf(line: Line, decisions: Decisions): { text: string; tone: Tone } | undefined {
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
  if (line.type === "server") {
    if (!isTicked(line, decisions.ticks)) return status(line.row.is_disabled ? "disabled" : "left-out", "neutral");
    if (line.report.doubt) return status("doubt", "warning");
    if (line.report.toolset_id === null) return status("new-toolset", "success");
  }
  if (isTool(line)) {
    const { change } = line.row;
    if (line.row.is_new_in_source) return status("new-in-source", "accent");
    if (change === "new") return line.report.toolset_id === null ? undefined : status("new", "success");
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
  const rows = lines.filter(({ type }) => type !== "credentials" && type !== "group");
  const first = rows.find(isChanged) ?? rows[0];
  const mayOpen = rows.length === 1 || !first?.fields.some(({ kind }) => kind === "conflict");
  return (shown === null ? undefined : lines.find(({ id }) => id === shown)) ?? (mayOpen ? first : undefined);
}
