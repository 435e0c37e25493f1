import type { ReactNode } from "react";
import { Field, TextInput } from "../components";
import { optionalText } from "../i18n";
import { useToolForm } from "./form";

export function NameField({ className }: { className?: string }): ReactNode {
  const { id, tool, edit, open, at, word } = useToolForm();
  const hint = optionalText(`form-name-hint-${open.profile.id}`);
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
