import { ExternalLink } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Auth, findingsIn, openUrl, type Recipe, useCommand } from "../api";
import { Callout, Columns, Field, LinkButton, Section, Select, TextArea, TextInput, toast } from "../components";
import { grantOf } from "../features/oauth/grant";
import { ToolsetToken } from "../features/oauth/ToolsetToken";
import { hasProgram } from "../features/programs/hasProgram";
import { ProgramFields } from "../features/programs/ProgramFields";
import { ServerChoice } from "../features/programs/ServerChoice";
import { VariableInput } from "../features/variables/VariableInput";
import { VariableRows } from "../features/variables/VariableRows";
import { StoredSecretField } from "../forms/StoredSecretField";
import { UnusedSecrets } from "../forms/UnusedSecrets";
import { LANGUAGE_NAMES, LANGUAGES, optionalText, t } from "../i18n";
import type { Part } from "../registry";
import { PlatformField } from "../shell/ToolsetDialogs";
import { useToolset, useToolsetDraft } from "../state";
import { same } from "../state/draft";
import { AuthChoice } from "./AuthFields";
import { Environments } from "./Environments";

function General(): ReactNode {
  const { toolset, profile, findings, edit } = useToolsetDraft();
  const platformChanged = useToolset().toolset.platform !== toolset.platform;
  const hidesOwnRecipe = toolset.signing && profile.settings.includes("signing") && profile.presets.length === 0;
  const fixed = profile.model_language;
  return (
    <Section title={t("toolset-general")}>
      <Columns min={220}>
        <Field label={t("toolset-name")} name="name" findings={findingsIn(findings, "name")}>
          <TextInput value={toolset.name} onChange={(name) => edit({ name })} />
        </Field>
        <PlatformField value={toolset.platform} onChange={(platform) => edit({ platform })} />
        <Field
          label={t("form-language")}
          hint={fixed ? t("toolset-language-fixed", { platform: profile.label }) : t("toolset-language-hint")}
        >
          <Select
            disabled={fixed !== null}
            value={fixed ?? toolset.language}
            options={LANGUAGES.map((value) => ({ value, label: LANGUAGE_NAMES[value] }))}
            onChange={(language) => edit({ language })}
          />
        </Field>
      </Columns>
      {platformChanged && (
        <Callout tone="accent">
          {t("toolset-platform-changed")} {hidesOwnRecipe && t("toolset-recipe-kept", { platform: profile.label })}
        </Callout>
      )}
    </Section>
  );
}

function Connection(): ReactNode {
  const draft = useToolsetDraft();
  const { settings } = draft.profile;
  const connects = settings.includes("base_url") || settings.includes("auth");
  return (
    <Section title={t(connects ? "toolset-connection" : "toolset-secret")}>
      <ServerChoice />
      {hasProgram(draft) ? <ProgramFields /> : <UrlFields />}
    </Section>
  );
}

function UrlFields(): ReactNode {
  const draft = useToolsetDraft();
  const { toolset, profile, check, findings, edit } = draft;
  const recipes = useCommand("recipe_editor", { toolset: useToolset().toolset }, { pure: true }).data?.presets;
  // A signature brings a recipe with it. Without one, a preset that nobody has edited has no more use.
  function recipeFor({ type }: Auth): Recipe | null {
    if (type === "signature")
      return toolset.signing ?? recipes?.find(([name]) => name === profile.presets[0])?.[1] ?? null;
    return profile.webhook && recipes?.some(([, recipe]) => same(recipe, toolset.signing)) ? null : toolset.signing;
  }
  const signsIn = toolset.auth.type === "oauth2" && grantOf(toolset.auth, profile) === "authorization_code";
  const openDashboard = toolset.dashboard_url && (
    <LinkButton icon={ExternalLink} onClick={() => openUrl(toolset.dashboard_url).catch(toast.error)}>
      {t("toolset-open-dashboard")}
    </LinkButton>
  );
  return (
    <>
      {profile.settings.includes("base_url") && (
        <Field
          label={optionalText(`form-base_url-${profile.id}`) ?? t("form-base_url")}
          hint={optionalText(`toolset-base-url-hint-${profile.id}`)}
          name="base_url"
          findings={findingsIn(findings, "base_url")}
        >
          <VariableInput placeholder="https://" value={toolset.base_url} onChange={(base_url) => edit({ base_url })} />
        </Field>
      )}
      {profile.settings.includes("dashboard_url") && (
        <Field
          label={t("form-dashboard_url")}
          note={t("form-optional")}
          hint={t("toolset-dashboard-hint")}
          name="dashboard_url"
          aside={openDashboard}
          findings={findingsIn(findings, "dashboard_url")}
        >
          <TextInput
            code
            placeholder="https://"
            value={toolset.dashboard_url}
            onChange={(dashboard_url) => edit({ dashboard_url })}
          />
        </Field>
      )}
      {profile.settings.includes("auth") && (
        <AuthChoice
          auth={toolset.auth}
          onChange={(auth) => auth && edit({ auth, signing: recipeFor(auth) })}
          findings={findingsIn(findings, "auth")}
          profile={profile}
        />
      )}
      {check?.secret_kind && (
        <StoredSecretField
          form={draft}
          owner={{ type: "toolset" }}
          kind={check.secret_kind}
          name="secret"
          note={profile.secret_scope === "tool" ? t("form-stays") : t("form-shared")}
          hint={profile.secret_scope === "tool" ? t("toolset-secret-fallback") : signsIn && t("oauth-public-client")}
        />
      )}
      <ToolsetToken destination={{ type: "own" }} />
    </>
  );
}

function Variables(): ReactNode {
  const { toolset, findings, edit } = useToolsetDraft();
  return (
    <Section title={t("form-variables")} description={t("names-hint")}>
      <VariableRows
        variables={toolset.variables}
        path="variables"
        findings={findings}
        onChange={(variables) => edit({ variables })}
      />
    </Section>
  );
}

function EnvelopeIds(): ReactNode {
  const { toolset, profile, findings, edit } = useToolsetDraft();
  if (profile.ids.length === 0) return null;
  return (
    <Section title={t("form-ids")} description={t("toolset-ids-hint")}>
      <Columns min={280}>
        {profile.ids.map(({ key, optional }) => (
          <Field
            key={key}
            name={`ids.${key}`}
            label={<code>{key}</code>}
            note={optional && t("toolset-id-optional")}
            findings={findingsIn(findings, `ids.${key}`)}
          >
            <VariableInput
              placeholder={optional ? undefined : t("toolset-id-generated")}
              value={toolset.ids[key] ?? ""}
              onChange={(value) => edit({ ids: { ...toolset.ids, [key]: value } })}
            />
          </Field>
        ))}
      </Columns>
    </Section>
  );
}

function ReservedNames(): ReactNode {
  const { toolset, profile, edit } = useToolsetDraft();
  const [typed, setTyped] = useState("");
  if (!profile.settings.includes("reserved_names")) return null;
  const namesIn = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);
  const names = toolset.reserved_names.join("\n");
  return (
    <Section name="reserved_names" title={t("toolset-virtual-mcp")}>
      <Field label={t("form-reserved_names")} note={t("form-stays")} hint={t("toolset-reserved-hint")}>
        <TextArea
          code
          // The text as typed, with its spare line ends, for as long as it says the same.
          value={namesIn(typed).join("\n") === names ? typed : names}
          onChange={(text) => {
            setTyped(text);
            edit({ reserved_names: namesIn(text) });
          }}
        />
      </Field>
    </Section>
  );
}

export const TOOLSET_SECTIONS: readonly Part[] = [
  { id: "general", order: 10, component: General },
  { id: "connection", order: 20, component: Connection },
  { id: "environments", order: 35, component: Environments },
  { id: "variables", order: 45, component: Variables },
  { id: "ids", order: 60, component: EnvelopeIds },
  { id: "reserved-names", order: 70, component: ReservedNames },
  { id: "unused-secrets", order: 75, component: () => <UnusedSecrets tool={null} /> },
];
