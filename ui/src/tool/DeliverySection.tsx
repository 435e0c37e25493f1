import type { ReactNode } from "react";
import { Checkbox, Hint, Section } from "../components";
import { formatDuration, language, t } from "../i18n";
import { useToolForm } from "./form";
import { RetryFields } from "./RetryFields";

/** Execution, on a platform whose console has switches and numbers in place of modes. */
export function DeliverySection(): ReactNode {
  const { tool, check, edit, has, word } = useToolForm();
  const waits = check?.retry_waits_s.map((seconds) => formatDuration(seconds * 1000)) ?? [];
  return (
    <Section title={t("form-execution")}>
      {has("async") && (
        <Checkbox
          label={word("async")}
          hint={word("async-hint")}
          checked={tool.execution.mode === "background"}
          onChange={(on) => edit({ execution: { ...tool.execution, mode: on ? "background" : "instant" } })}
        />
      )}
      {(["strict", "arguments_at_root"] as const).filter(has).map((key) => (
        <Checkbox
          key={key}
          label={word(key)}
          hint={word(`${key}-hint`)}
          checked={tool[key]}
          onChange={(on) => edit({ [key]: on })}
        />
      ))}
      <RetryFields />
      {waits.length > 0 && <Hint>{word("retry-waits", { times: new Intl.ListFormat(language()).format(waits) })}</Hint>}
    </Section>
  );
}
