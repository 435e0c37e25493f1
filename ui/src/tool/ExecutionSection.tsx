import type { ReactNode } from "react";
import type { Execution, Mode, RetryWindow } from "../api";
import { Field, Hint, Row, Section, Segmented, Select } from "../components";
import { formatDuration, language, t } from "../i18n";
import { useToolForm } from "./form";

const MODES: readonly Mode[] = ["instant", "wait_result", "background"];
const WINDOWS: readonly RetryWindow[] = ["5m", "3h", "1d"];

/** The values on offer, and the present one if an import brought one that is not. */
function including<Value>(offered: readonly Value[], present: Value): readonly Value[] {
  return offered.includes(present) ? offered : [present, ...offered];
}

function schedule(offsets: readonly number[]): string {
  const later = offsets.slice(1).map((seconds) => formatDuration(seconds * 1000));
  return t("form-schedule", { count: offsets.length, times: new Intl.ListFormat(language()).format(later) });
}

export function ExecutionSection(): ReactNode {
  const { tool, check, edit, open, has, at, word, staysUnless } = useToolForm();
  const { mode, timeout_s, retry } = tool.execution;
  const set = (patch: Partial<Execution>): void => edit({ execution: { ...tool.execution, ...patch } });
  const hasModes = has("execution");
  const queued = hasModes && mode !== "instant";
  const offsets = (queued && check?.attempt_offsets) || [];
  return (
    <Section title={t("form-execution")}>
      <Row wrap align="start" style={{ gap: "10px 16px" }}>
        {hasModes && (
          <Field label={t("form-mode")} {...at("execution.mode")}>
            <Segmented
              value={mode}
              options={MODES.map((value) => ({ value, label: t(`form-mode-${value}`) }))}
              onChange={(next) => set({ mode: next, retry: next !== "instant" && retry === "none" ? "5m" : retry })}
            />
          </Field>
        )}
        <Field label={word("timeout")} note={staysUnless(hasModes)} {...at("execution.timeout_s")}>
          <Select
            value={String(timeout_s)}
            options={including(open.profile.timeouts, timeout_s).map((value) => ({
              value: String(value),
              label: t("unit-s", { value }),
            }))}
            onChange={(seconds) => set({ timeout_s: Number(seconds) })}
          />
        </Field>
        {queued && (
          <Field label={t("form-retry")} {...at("execution.retry")}>
            <Select
              value={retry}
              options={including(WINDOWS, retry).map((value) => ({ value, label: t(`form-retry-${value}`) }))}
              onChange={(window) => set({ retry: window })}
            />
          </Field>
        )}
      </Row>
      {hasModes && (
        <Hint>
          {t(`form-mode-${mode}-hint`)} {offsets.length > 1 && schedule(offsets)}
        </Hint>
      )}
    </Section>
  );
}
