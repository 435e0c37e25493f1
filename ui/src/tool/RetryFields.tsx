import type { ReactNode } from "react";
import type { Backoff, RetryPlan } from "../api";
import { Columns, Field, NumberInput, ParsedInput, Select, STATUS_LIST } from "../components";
import { t } from "../i18n";
import { useToolForm } from "./form";

const BACKOFFS: readonly Backoff[] = ["fixed", "exponential"];

/** A free timeout and counted retries, on the platforms that have them. */
export function RetryFields(): ReactNode {
  const { tool, edit, has, at, word } = useToolForm();
  const { retries, execution } = tool;
  const set = (patch: Partial<RetryPlan>): void => edit({ retries: { ...retries, ...patch } });
  return (
    <Columns min={150} style={{ gridTemplateColumns: "repeat(auto-fill, minmax(150px, 1fr))" }}>
      <Field label={word("timeout")} note={t("form-in-seconds")} {...at("execution.timeout_s")}>
        <NumberInput
          value={execution.timeout_s}
          onChange={(timeout_s) => edit({ execution: { ...execution, timeout_s } })}
        />
      </Field>
      {has("retry_count") && (
        <Field label={word("retries-count")} {...at("retries.count")}>
          <NumberInput value={retries.count} onChange={(count) => set({ count })} />
        </Field>
      )}
      {has("backoff") && retries.count > 0 && (
        <>
          <Field label={word("retries-delay_s")} note={t("form-in-seconds")}>
            <NumberInput value={retries.delay_s} onChange={(delay_s) => set({ delay_s })} />
          </Field>
          <Field label={word("retries-backoff")}>
            <Select
              value={retries.backoff}
              options={BACKOFFS.map((value) => ({ value, label: t(`form-backoff-${value}`) }))}
              onChange={(backoff) => set({ backoff })}
            />
          </Field>
          <Field label={word("retries-except_statuses")}>
            <ParsedInput
              {...STATUS_LIST}
              refusal={t("ui-statuses-refused")}
              value={retries.except_statuses}
              onChange={(except_statuses) => set({ except_statuses })}
            />
          </Field>
        </>
      )}
    </Columns>
  );
}
