import type { ReactNode } from "react";
import { Field, TextInput } from "../components";
import { optionalText, t } from "../i18n";
import { useToolForm } from "./form";

export function NameField({ className }: { className?: string }): ReactNode {
  const { id, tool, check, edit, open, at, word } = useToolForm();
  const renamed =
    check && tool.name && !check.wire_name.startsWith(tool.name) && !tool.name.startsWith(check.wire_name);
  const hint = renamed
    ? t("form-wire-name", { name: check.wire_name })
    : optionalText(`form-name-hint-${open.profile.id}`);
  return (
    <Field label={word("name")} hint={hint} className={className} {...at("name")}>
      <TextInput
        code
        autoFocus={id === null && !tool.name}
        readOnly={tool.synced}
        placeholder="lookup_order"
        value={tool.name}
        onChange={(name) => edit({ name })}
      />
    </Field>
  );
}
