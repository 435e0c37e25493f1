import { type ReactNode, useId } from "react";
import { findingsIn, useCommand } from "../../api";
import { Callout, Columns, Field, Findings, LinkButton, Section, TextInput } from "../../components";
import { t } from "../../i18n";
import { openView, useDraft } from "../../state";

const PLUGIN = "drupal.tool_id";
const MOST_SUGGESTIONS = 50;

export default function ConfigSection(): ReactNode {
  const { tool, check, edit, findings } = useDraft();
  const suggestionsId = useId();
  const typed = tool.drupal.tool_id.toLowerCase();
  const suggestions = useCommand("known_plugins", {}).data?.filter((id) => id.toLowerCase().includes(typed)) ?? [];
  return (
    <Section title={t("drupal-config")}>
      <Columns min={260}>
        <Field
          label={t("drupal-plugin")}
          note="tool_id"
          hint={t("drupal-plugin-hint")}
          name={PLUGIN}
          findings={findingsIn(findings, PLUGIN)}
        >
          <TextInput
            code
            list={suggestionsId}
            placeholder="tool_belt:entity_save"
            value={tool.drupal.tool_id}
            onChange={(tool_id) => edit({ drupal: { ...tool.drupal, tool_id } })}
          />
          <datalist id={suggestionsId}>
            {suggestions.slice(0, MOST_SUGGESTIONS).map((id) => (
              <option key={id} value={id} />
            ))}
          </datalist>
        </Field>
        <Field label={t("drupal-wire-name")} hint={t("drupal-wire-name-hint")}>
          <TextInput code readOnly value={(tool.name && check?.wire_name) || ""} />
        </Field>
      </Columns>
      <Findings findings={findingsIn(findings, "drupal").filter(({ field }) => field !== PLUGIN)} />
      {tool.enabled && <Callout tone="warning">{t("drupal-listed-to-all")}</Callout>}
      {!tool.synced && (
        <Callout actions={<LinkButton onClick={() => openView("sync")}>{t("drupal-open-sync")}</LinkButton>}>
          {t("drupal-not-synced")}
        </Callout>
      )}
    </Section>
  );
}
