import type { VariableInScope } from "../../api";
import { t } from "../../i18n";

const LONGEST_VALUE = 120;

export interface Meaning {
  name: string;
  /** What stands for the name here, in words. */
  said: string;
  /** Otherwise it is sent as text. */
  isDefined: boolean;
}

/** The string that a JSON text is, if it is one. No other value is parsed, so digits stay as written. */
export function stringIn(json: string): string | undefined {
  try {
    return json.trimStart().startsWith('"') ? (JSON.parse(json) as string) : undefined;
  } catch {
    return undefined;
  }
}

function shortened(json: string): string {
  const text = stringIn(json) || json;
  return text.slice(0, LONGEST_VALUE).replace(/\s+/g, " ") + (text.length > LONGEST_VALUE ? "…" : "");
}

export function meaningOf(name: string, variable: VariableInScope | undefined): Meaning {
  if (!variable) return { name, said: t("names-undefined"), isDefined: false };
  const words = { value: shortened(variable.value ?? ""), from: variable.from.join(", ") };
  return { name, said: t(`names-${variable.set_by ?? "elsewhere"}`, words), isDefined: variable.set_by !== null };
}

/** One line about all the names in a text. A name that is the whole text is not repeated. */
export function summary(meanings: readonly Meaning[], text = ""): string {
  const isLone = meanings.length === 1 && text.startsWith("{{") && text.endsWith("}}");
  return [...new Set(meanings.map(({ name, said }) => (isLone ? said : `${name}: ${said}`)))].join(" · ");
}
