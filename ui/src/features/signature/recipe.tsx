import type { ReactNode } from "react";
import type { Recipe } from "../../api";
import { Badge, Facts, Row } from "../../components";
import { t } from "../../i18n";

/** The recipe's settings that are a choice, with their values. */
export const CHOICES = {
  algorithm: ["hmac-sha256", "hmac-sha384", "hmac-sha512", "hmac-sha1"],
  encoding: ["hex", "hex-upper", "base64", "base64-url"],
  key: ["text", "base64", "hex"],
  timestamp: ["seconds", "milliseconds", "iso8601"],
} as const satisfies { [Setting in keyof Recipe]?: readonly Recipe[Setting][] };

export type Choice = keyof typeof CHOICES;

/** A timestamp's form matters only where one is sent. */
export function choicesOf(recipe: Recipe): Choice[] {
  const sendsTime = recipe.headers.some(({ value }) => value.includes("{timestamp}"));
  return (Object.keys(CHOICES) as Choice[]).filter((choice) => choice !== "timestamp" || sendsTime);
}

/** A line break in the signed text is shown, and typed, as \n. */
export function onOneLine(signed: string): string {
  return signed.replaceAll("\n", "\\n");
}

export function Assumed(): ReactNode {
  return <Badge tone="warning">{t("recipe-assumed")}</Badge>;
}

function factsOf(recipe: Recipe): [label: string, text: string, isTemplate: boolean][] {
  const fact = (label: string, text: string, isTemplate = false): [string, string, boolean] => [
    t(`signature-label-${label}`),
    text,
    isTemplate,
  ];
  return [
    ...recipe.headers.map(({ name, value }) => fact("header", `${name}: ${value}`, true)),
    fact("signed", onOneLine(recipe.signed), true),
    ...choicesOf(recipe).map((choice) => fact(choice, t(`recipe-${choice}-${recipe[choice]}`))),
  ];
}

/** With `against`, each line that the other recipe lacks is marked. */
export function RecipeFacts({ recipe, against }: { recipe: Recipe; against?: Recipe | null }): ReactNode {
  const known = against && new Set(factsOf(against).map(String));
  const items = factsOf(recipe).map((fact): [string, ReactNode] => {
    const [label, text, isTemplate] = fact;
    return [
      label,
      <Row key={text} wrap>
        {isTemplate ? <code>{text}</code> : text}
        {known && !known.has(String(fact)) && <Badge tone="accent">{t("recipe-differs")}</Badge>}
      </Row>,
    ];
  });
  return <Facts items={items} />;
}
