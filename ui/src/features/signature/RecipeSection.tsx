import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { type Finding, findingsIn, type Header, type Recipe, useCommand } from "../../api";
import {
  Callout,
  Columns,
  Field,
  Findings,
  Hint,
  IconButton,
  LinkButton,
  Loaded,
  Row,
  Section,
  Select,
  Stack,
  TextInput,
  useSteady,
} from "../../components";
import { useRowKeys } from "../../forms/rowKeys";
import { replaced } from "../../forms/rows";
import { t } from "../../i18n";
import { openView, usePlace, useToolsetDraft } from "../../state";
import { Assumed, CHOICES, choicesOf, onOneLine } from "./recipe";

export default function RecipeSection(): ReactNode {
  const { toolset, profile, edit } = useToolsetDraft();
  const editor = useCommand("recipe_editor", { toolset }, { pure: true, keepPrevious: true });
  const wasAssumed = useSteady((toolset.signing ?? editor.data?.recipe)?.assumed);
  // On plain HTTP a tool may be signed though its toolset is not, and its link leads here.
  const isAskedFor = usePlace((place) => place.viewArgument === "signing");
  const isUnsigned = profile.settings.includes("auth") && toolset.auth.type !== "signature";
  if (isUnsigned && !toolset.signing && !isAskedFor) return null;
  return (
    <Loaded query={editor}>
      {({ recipe: inForce, preset, presets, is_unpublished, findings }) => {
        // What was just typed is ahead of the engine's answer.
        const recipe = toolset.signing ?? inForce;
        const options = presets.map(([value]) => ({ value, label: t(`recipe-preset-${value}`) }));
        const other = { value: "", label: t(recipe ? "recipe-custom" : "recipe-choose"), disabled: true };
        const change = (patch: Partial<Recipe>): void =>
          edit({ signing: recipe && { ...recipe, ...patch, assumed: is_unpublished } });
        return (
          <Section title={t("form-signing")} actions={recipe?.assumed && <Assumed />} description={t("recipe-hint")}>
            {wasAssumed && <Unconfirmed />}
            <Field label={t("signature-label-preset")} name="signing">
              <Select<string>
                value={preset ?? ""}
                options={preset ? options : [other, ...options]}
                onChange={(chosen) => edit({ signing: presets.find(([name]) => name === chosen)?.[1] ?? null })}
              />
            </Field>
            {recipe && <RecipeFields recipe={recipe} findings={findings} onChange={change} />}
          </Section>
        );
      }}
    </Loaded>
  );
}

function Unconfirmed(): ReactNode {
  const toDiagnosis = <LinkButton onClick={() => openView("signature")}>{t("ui-open-doctor")}</LinkButton>;
  return (
    <Callout tone="warning" actions={toDiagnosis}>
      {t("recipe-unconfirmed")}
    </Callout>
  );
}

interface FieldsProps {
  recipe: Recipe;
  findings: Finding[];
  onChange: (patch: Partial<Recipe>) => void;
}

function RecipeFields({ recipe, findings, onChange }: FieldsProps): ReactNode {
  return (
    <>
      <Field
        label={t("signature-label-signed")}
        name="signing.signed"
        hint={t("recipe-signed-hint")}
        findings={findingsIn(findings, "signing.signed")}
      >
        <TextInput
          code
          value={onOneLine(recipe.signed)}
          onChange={(text) => onChange({ signed: text.replaceAll("\\n", "\n") })}
        />
      </Field>
      <Headers
        headers={recipe.headers}
        findings={findingsIn(findings, "signing.headers")}
        onChange={(headers) => onChange({ headers })}
      />
      <Columns min={170}>
        {choicesOf(recipe).map((choice) => (
          <Field key={choice} label={t(`signature-label-${choice}`)}>
            <Select<string>
              value={recipe[choice]}
              options={CHOICES[choice].map((value) => ({ value, label: t(`recipe-${choice}-${value}`) }))}
              onChange={(value) => onChange({ [choice]: value })}
            />
          </Field>
        ))}
      </Columns>
    </>
  );
}

interface HeadersProps {
  headers: Header[];
  findings: Finding[];
  onChange: (headers: Header[]) => void;
}

function Headers({ headers, findings, onChange }: HeadersProps): ReactNode {
  const keys = useRowKeys(headers.map(({ name }) => name));
  return (
    <Stack gap={6} role="group" aria-label={t("recipe-headers")} data-field="signing.headers">
      <span style={{ fontWeight: 500 }}>{t("recipe-headers")}</span>
      {headers.map((header, index) => (
        <Row key={keys[index]}>
          <TextInput
            code
            aria-label={t("recipe-header-name")}
            value={header.name}
            onChange={(name) => onChange(replaced(headers, index, { name }))}
          />
          <TextInput
            code
            aria-label={t("recipe-header-value")}
            value={header.value}
            onChange={(value) => onChange(replaced(headers, index, { value }))}
          />
          <IconButton
            icon={X}
            label={t("recipe-header-remove")}
            onClick={() => onChange(headers.filter((other) => other !== header))}
          />
        </Row>
      ))}
      <Findings findings={findings} compact />
      <Row spread wrap>
        <Hint>{t("recipe-headers-hint")}</Hint>
        <LinkButton icon={Plus} onClick={() => onChange([...headers, { name: "", value: "" }])}>
          {t("recipe-header-add")}
        </LinkButton>
      </Row>
    </Stack>
  );
}
