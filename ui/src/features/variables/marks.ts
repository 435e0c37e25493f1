import { useMemo } from "react";
import { useCommand } from "../../api";
import { t } from "../../i18n";
import { type Meaning, meaningOf } from "./meaning";
import { useVariables } from "./scope";

export interface Mark extends Meaning {
  from: number;
  to: number;
}

/** Whether the engine need be asked about a text at all. */
export function mayHaveNames(text: string): boolean {
  return text.includes("{{");
}

/** Each `{{name}}` in a text, in order. They are looked up by spelling, so they keep up with typing. */
export function useMarks(text: string, json = false): Mark[] {
  const variables = useVariables(mayHaveNames(text));
  const spellings = useCommand("names_in_text", variables ? { text, json } : null, {
    pure: true,
    keepPrevious: true,
  }).data;
  const inKey = t("names-in-key");
  return useMemo(() => {
    const marks: Mark[] = [];
    for (const { written, name, in_key } of (variables && spellings) ?? []) {
      const meaning = meaningOf(
        name,
        variables?.find((known) => known.name === name),
      );
      const asKey = { name, said: inKey, isDefined: false };
      for (let from = text.indexOf(written), count = 0; from >= 0; from = text.indexOf(written, from + 1)) {
        marks.push({ ...(in_key[count++] ? asKey : meaning), from, to: from + written.length });
      }
    }
    return marks.sort((first, second) => first.from - second.from);
  }, [text, variables, spellings, inKey]);
}
