import { say, t } from "../i18n";
import type { Finding, Problem } from "./generated";

export function isProblem(error: unknown): error is Problem {
  return typeof error === "object" && error !== null && "kind" in error && "message" in error;
}

export function isCancelled(error: unknown): boolean {
  return isProblem(error) ? error.kind === "cancelled" : error instanceof DOMException && error.name === "AbortError";
}

export function errorText(error: unknown): string {
  return isProblem(error) ? say(error.message) : t("ui-unexpected", { cause: String(error) });
}

/** An error as a list of one finding, to show beside a field. Without an error the list is empty. */
export function asFindings(error: unknown): Finding[] {
  if (!error) return [];
  const { message, field, pointer } = isProblem(error)
    ? error
    : { message: { code: "ui-unexpected", args: { cause: String(error) } }, field: null, pointer: null };
  return [{ severity: "error", message, field, pointer, tool: null, target: null }];
}

/** The findings about a field, or about anything inside it. */
export function findingsIn(findings: readonly Finding[], field: string): Finding[] {
  return findings.filter((finding) => finding.field === field || finding.field?.startsWith(`${field}.`));
}
