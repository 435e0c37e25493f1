import { say, t } from "../i18n";
import type { Finding, Message, Problem } from "./generated";

export function isProblem(error: unknown): error is Problem {
  return typeof error === "object" && error !== null && "kind" in error && "message" in error;
}

export function isCancelled(error: unknown): boolean {
  return isProblem(error) ? error.kind === "cancelled" : error instanceof DOMException && error.name === "AbortError";
}

export function errorText(error: unknown): string {
  return isProblem(error) ? say(error.message) : t("ui-unexpected", { cause: String(error) });
}

export function errorFinding(message: Message): Finding {
  return { severity: "error", message, field: null, pointer: null, tool: null, target: null };
}

/** An error as a list of one finding, to show beside a field. Without an error the list is empty. */
export function asFindings(error: unknown): Finding[] {
  if (!error) return [];
  if (!isProblem(error)) return [errorFinding({ code: "ui-unexpected", args: { cause: String(error) } })];
  return [{ ...errorFinding(error.message), field: error.field, pointer: error.pointer }];
}

/** The findings about a field, or about anything inside it. */
export function findingsIn(findings: readonly Finding[], field: string): Finding[] {
  return findings.filter((finding) => finding.field === field || finding.field?.startsWith(`${field}.`));
}
