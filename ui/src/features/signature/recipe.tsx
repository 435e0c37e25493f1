import type { ReactNode } from "react";
import type { Recipe } from "../../api";
import { Badge, Facts } from "../../components";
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

export function RecipeFacts({ recipe }: { recipe: Recipe }): ReactNode {
  const headers = recipe.headers.map(({ name, value }) => [t("signature-label-header"), `${name}: ${value}`]);
  const templates = [...headers, [t("signature-label-signed"), onOneLine(recipe.signed)]];
  return (
    <Facts
      items={[
        ...templates.map(([label, text]) => [label, <code key={text}>{text}</code>] as const),
        ...choicesOf(recipe).map(
          (choice) => [t(`signature-label-${choice}`), t(`recipe-${choice}-${recipe[choice]}`)] as const,
        ),
      ]}
    />
  );
}
