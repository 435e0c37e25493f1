import type { Finding } from "../../api";

/** Violations of the schema are found again at each edit, so those of an earlier call would only go stale. */
export function otherThanViolations(findings: readonly Finding[] = []): Finding[] {
  return findings.filter(({ message }) => !/^(schema-value|json)-/.test(message.code));
}

/** Gives each finding to the nearest of `pointers` at or above its own, or else to the root. */
export function byNearestPointer(findings: readonly Finding[], pointers: ReadonlySet<string>): Map<string, Finding[]> {
  const placed = new Map<string, Finding[]>();
  for (const finding of findings) {
    let pointer = finding.pointer ?? "";
    while (pointer && !pointers.has(pointer)) pointer = pointer.slice(0, Math.max(0, pointer.lastIndexOf("/")));
    const rest = finding.pointer?.slice(pointer.length) || null;
    placed.set(pointer, [...(placed.get(pointer) ?? []), { ...finding, pointer: rest }]);
  }
  return placed;
}
