import { type ReactNode, useState } from "react";
import {
  asFindings,
  type BulkChange,
  type Mode,
  type RetryWindow,
  useAction,
  useCommand,
  useDebounced,
} from "../../api";
import { Button, Checkbox, Columns, Field, Row, Section, Select, TextInput, toast } from "../../components";
import { t } from "../../i18n";
import { usePlace, useToolset } from "../../state";

const MODES: readonly Mode[] = ["instant", "wait_result", "background"];
const RETRIES: readonly RetryWindow[] = ["5m", "3h", "1d"];

export default function BulkEditor(): ReactNode {
  const { id: toolset, profile } = useToolset();
  const ids = [...usePlace((place) => place.selection)];
  const [change, setChange] = useState<BulkChange>({});
  const edit = (patch: BulkChange): void => setChange({ ...change, ...patch });
  const url = useDebounced(change.url);
  const preview = useCommand("preview_bulk", { toolset, ids, change: { url } }, { keepPrevious: true });
  const apply = useAction("change_tools", {
    onError: toast.error,
    onSuccess: () => {
      toast(t("bulk-changed", { count: ids.length }));
      setChange({});
    },
  });
  const complex = preview.data?.with_complex_parameters ?? 0;

  return (
    <Section title={t("bulk-title")} description={t("bulk-about")}>
      <Field
        label={t("bulk-url")}
        findings={asFindings(preview.error)}
        hint={url && preview.data ? t("bulk-url-first", { url: preview.data.first_url }) : t("bulk-url-hint")}
      >
        <TextInput
          code
          value={change.url ?? ""}
          placeholder="https://example.com/tools/{name}"
          onChange={(typed) => edit({ url: typed || undefined })}
        />
      </Field>
      {profile.fields.includes("execution") && (
        <Columns min={150}>
          <Choice
            label={t("formats-sheet-mode")}
            value={change.mode}
            among={MODES}
            word={(mode) => t(`form-mode-${mode}`)}
            onChange={(mode) => edit({ mode })}
          />
          <Choice
            label={t("bulk-timeout")}
            value={change.timeout_s}
            among={profile.timeouts}
            word={(count) => t("formats-seconds", { count })}
            onChange={(timeout_s) => edit({ timeout_s })}
          />
          <Choice
            label={t("formats-sheet-retry")}
            value={change.retry}
            among={RETRIES}
            word={(retry) => t(`formats-retry-${retry}`)}
            onChange={(retry) => edit({ retry })}
          />
        </Columns>
      )}
      {complex > 0 && (
        <Checkbox
          checked={change.json_in_string ?? false}
          label={t("bulk-json-in-string")}
          hint={t("bulk-json-in-string-hint", { count: complex, platform: profile.label })}
          onChange={(checked) => edit({ json_in_string: checked || undefined })}
        />
      )}
      <Row wrap>
        <Button
          variant="primary"
          disabled={preview.isError || Object.values(change).every((value) => value === undefined)}
          busy={apply.pending}
          onClick={() => apply.run({ toolset, ids, change })}
        >
          {t("bulk-apply", { count: ids.length })}
        </Button>
      </Row>
    </Section>
  );
}

interface ChoiceProps<Value> {
  label: string;
  /** Undefined keeps what each tool has. */
  value: Value | undefined;
  among: readonly Value[];
  word: (value: Value) => string;
  onChange: (value: Value | undefined) => void;
}

function Choice<Value>({ label, value, among, word, onChange }: ChoiceProps<Value>): ReactNode {
  return (
    <Field label={label}>
      <Select
        value={String(value ?? "")}
        options={[
          { value: "", label: t("bulk-keep") },
          ...among.map((one) => ({ value: String(one), label: word(one) })),
        ]}
        onChange={(chosen) => onChange(among.find((one) => String(one) === chosen))}
      />
    </Field>
  );
}
