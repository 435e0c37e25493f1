import type { Case, CaseReport, ToolId } from "../../api";

const results = new Map<string, { ran: string; report: CaseReport }>();

/** What a result depends on. */
function substance(one: Case): string {
  return JSON.stringify({ ...one, name: undefined });
}

/** A case's latest result, for as long as it sends and expects what it did then. */
export function resultOf(tool: ToolId, one: Case): CaseReport | undefined {
  const result = results.get(`${tool}/${one.uid}`);
  return result?.ran === substance(one) ? result.report : undefined;
}

/** A case that has no report here is left without a result. */
export function setResults(tool: ToolId, cases: readonly Case[], reports: readonly CaseReport[]): void {
  const byUid = new Map(reports.map((report) => [report.uid, report]));
  for (const one of cases) {
    const report = byUid.get(one.uid);
    if (report) results.set(`${tool}/${one.uid}`, { ran: substance(one), report });
    else results.delete(`${tool}/${one.uid}`);
  }
}
