import { type ReactNode, useMemo, useState } from "react";
import {
  asFindings,
  findingsIn,
  type Model,
  type ModelApi,
  type ModelEntry,
  type StartingPoint,
  useAction,
  useCommand,
  useDebounced,
} from "../../api";
import {
  Button,
  Callout,
  Columns,
  Dialog,
  ErrorState,
  Field,
  Row,
  SecretField,
  Select,
  TextInput,
} from "../../components";
import { t } from "../../i18n";
import styles from "./models.module.css";
import { whatGoesTo } from "./picker";
import { editModel, useModelEditor } from "./place";

const APIS: readonly ModelApi[] = ["openai", "anthropic", "gemini"];
const BLANK: ModelEntry = { label: "", api: "openai", base_url: "", name: "", key: null };

const onClose = (): void => editModel(null);
const onSaved = (): void => useModelEditor.setState(({ saves }) => ({ open: null, saves: saves + 1 }));

export default function ModelDialog({ saved }: { saved: Model | null }): ReactNode {
  const id = saved?.id ?? null;
  const [entry, setEntry] = useState<ModelEntry>({ ...BLANK, ...saved });
  const [removesKey, setRemovesKey] = useState(false);
  const form = useMemo(() => ({ id, entry, remove_key: removesKey }), [id, entry, removesKey]);

  const points = useCommand("model_starting_points", {}, { pure: true }).data ?? [];
  const keyState = useCommand("model_key_state", id === null ? null : { id }).data ?? "not_set";
  const check = useCommand("check_model", { form: useDebounced(form) }, { keepPrevious: true }).data;
  const save = useAction("save_model", { onSuccess: onSaved });

  const errors = asFindings(save.error);
  const findings = [...errors, ...(check?.findings ?? [])];
  const point = points.find(({ api, base_url }) => api === entry.api && base_url === entry.base_url);

  function edit(patch: Partial<ModelEntry>): void {
    setEntry({ ...entry, ...patch });
    if (save.error) save.reset();
  }

  function startFrom({ api, base_url, label }: StartingPoint): void {
    const hasOwnLabel = entry.label !== "" && !points.some((other) => other.label === entry.label);
    // A key that was typed for one vendor must not go to the next.
    const key = entry.base_url === "" || entry.base_url === base_url ? entry.key : null;
    edit({ api, base_url, key, label: hasOwnLabel ? entry.label : label });
  }

  return (
    <Dialog
      title={saved ? t("models-ui-edit", { label: saved.label }) : t("models-ui-add")}
      onClose={onClose}
      onSubmit={() => save.pending || save.run({ form })}
      footer={
        <>
          <Button onClick={onClose}>{t("ui-cancel")}</Button>
          <Button type="submit" variant="primary" busy={save.pending}>
            {t("ui-save")}
          </Button>
        </>
      }
    >
      {!saved && (
        <Row wrap gap={6} role="group" aria-label={t("models-ui-start-from")} className={styles.points}>
          {points.map((one) => (
            <Button key={one.label} size="small" aria-pressed={one === point} onClick={() => startFrom(one)}>
              {one.label}
            </Button>
          ))}
        </Row>
      )}
      <Columns min={180}>
        <Field label={t("models-ui-label")} findings={findingsIn(findings, "label")}>
          <TextInput
            autoFocus
            value={entry.label}
            placeholder={check?.listed?.model.name}
            onChange={(label) => edit({ label })}
          />
        </Field>
        <Field label={t("models-ui-api")}>
          <Select
            value={entry.api}
            options={APIS.map((value) => ({ value, label: t(`models-ui-api-${value}`) }))}
            onChange={(api) => edit({ api })}
          />
        </Field>
      </Columns>
      <Field label={t("models-ui-url")} findings={findingsIn(findings, "base_url")}>
        <TextInput
          code
          value={entry.base_url}
          placeholder={points.find(({ api }) => api === entry.api)?.base_url}
          onChange={(base_url) => edit({ base_url })}
        />
      </Field>
      <Field
        label={t("models-ui-name")}
        hint={t(point ? "models-ui-name-like" : "models-ui-name-hint", { example: point?.example_name ?? "" })}
        findings={findingsIn(findings, "name")}
      >
        <TextInput code value={entry.name} onChange={(name) => edit({ name })} />
      </Field>
      <SecretField
        label={t("models-ui-key")}
        note={t("models-ui-key-optional")}
        findings={findingsIn(findings, "key")}
        state={removesKey || check?.drops_key ? "not_set" : keyState}
        value={entry.key ?? undefined}
        onChange={(key) => edit({ key: key ?? null })}
        onRemove={() => setRemovesKey(true)}
      />
      <Callout>
        {t("models-ui-nothing-yet")} {check?.listed ? whatGoesTo(check.listed) : t("models-ui-goes-unknown")}
      </Callout>
      <ErrorState error={errors.some(({ field }) => field === null) ? save.error : undefined} />
    </Dialog>
  );
}
