import type { FieldChange } from "../api";
import { optionalText, t } from "../i18n";

const SWITCHES = [
  "enabled",
  "destructive",
  "hints",
  "configurable",
  "allow_multiple",
  "app",
  "synced",
  "strict",
  "arguments_at_root",
];

export interface FieldName {
  /** In the form's words. */
  label: string;
  /** The part of the field, where it is a name of the user's own, such as a parameter's. */
  item: string;
}

export function fieldName({ field, item }: FieldChange): FieldName {
  const label = optionalText(`ui-field-${field}`) ?? optionalText(`form-${field}`) ?? field;
  const [part, ...rest] = item.split(".");
  const known = optionalText(`ui-field-${field}-${part}`);
  if (known) return { label: known, item: rest.join(".") };
  const isLanguage = ["title", "description", "response_description"].includes(field);
  return isLanguage ? { label: `${label} (${t(`form-language-${item}`)})`, item: "" } : { label, item };
}

/** A choice from a list is worded as the form words it. Any other value is undefined. */
export function choiceName({ field, item }: FieldChange, value: string): string | undefined {
  const list = field === "execution" ? item : field;
  if (["permission", "operation", "mode"].includes(list)) return optionalText(`form-${list}-${value}`);
  return SWITCHES.includes(field) && (value === "true" || value === "false") ? t(`ui-value-${value}`) : undefined;
}
