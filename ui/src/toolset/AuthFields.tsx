import type { ReactNode } from "react";
import type { Auth, Finding, ShownProfile } from "../api";
import { Columns, Field, type Option, Select, TextInput } from "../components";
import { GRANTS, grantOf } from "../features/oauth/grant";
import { OAuthFields } from "../features/oauth/OAuthFields";
import { optionalText, t } from "../i18n";

const BLANK: Record<Auth["type"], Auth> = {
  none: { type: "none" },
  bearer: { type: "bearer" },
  basic: { type: "basic", username: "" },
  api_key_header: { type: "api_key_header", name: "X-API-Key" },
  api_key_query: { type: "api_key_query", name: "api_key" },
  signature: { type: "signature" },
  oauth2: {
    type: "oauth2",
    grant: null,
    token_url: "",
    authorize_url: "",
    redirect_url: "",
    username: "",
    client_id: "",
    scopes: [],
    parameters: {},
    client_in_body: false,
    token_in_query: false,
  },
};

interface Props {
  auth: Auth | undefined;
  onChange: (auth: Auth | undefined) => void;
  findings: Finding[];
  profile: ShownProfile;
  /** What applies while `auth` is undefined. It is then the first choice. */
  inherited?: Auth;
  /** Leaves OAuth's details to the settings. */
  brief?: boolean;
  /** Further fields in its row. */
  before?: ReactNode;
  children?: ReactNode;
}

export function AuthChoice({
  auth,
  onChange,
  findings,
  profile,
  inherited,
  brief,
  before,
  children,
}: Props): ReactNode {
  const path = inherited ? "http.auth" : "auth";
  const isOffered = (type: Auth["type"]): boolean =>
    (type !== "signature" || profile.settings.includes("signing")) &&
    (type !== "oauth2" || profile.settings.includes("oauth"));
  const oauth = auth?.type === "oauth2" && isOffered(auth.type) && auth;
  const header = optionalText(`toolset-key-header-${profile.id}`);
  const blank = (type: Auth["type"]): Auth =>
    type === "api_key_header" && header ? { type, name: header } : BLANK[type];
  const options: Option<Auth["type"] | "inherited">[] = Object.values(BLANK)
    .filter(({ type }) => isOffered(type) || auth?.type === type)
    .map(({ type }) => ({ value: type, label: t(`toolset-auth-${type}`) }));
  if (inherited) {
    options.unshift({
      value: "inherited",
      label: t("http-auth-inherited", { name: t(`toolset-auth-${inherited.type}`) }),
    });
  }
  const choice = (
    <Columns>
      {before}
      <Field label={t("form-auth")} name={path} findings={findings.filter(({ field }) => !oauth || field === path)}>
        <Select
          value={auth?.type ?? "inherited"}
          options={options}
          onChange={(type) => onChange(type === "inherited" ? undefined : blank(type))}
        />
      </Field>
      {oauth && (
        <Field label={t("oauth-field-grant")}>
          <Select
            value={grantOf(oauth, profile)}
            options={GRANTS.map((value) => ({ value, label: t(`oauth-grant-${value}`) }))}
            onChange={(grant) => onChange({ ...oauth, grant })}
          />
        </Field>
      )}
      {auth?.type === "basic" && (
        <Field label={t("toolset-auth-username")}>
          <TextInput code value={auth.username} onChange={(username) => onChange({ ...auth, username })} />
        </Field>
      )}
      {auth && "name" in auth && (
        <Field label={t(`toolset-auth-${auth.type}-name`)}>
          <TextInput code value={auth.name} onChange={(name) => onChange({ ...auth, name })} />
        </Field>
      )}
      {children}
    </Columns>
  );
  return (
    <>
      {choice}
      {oauth && !brief && (
        <OAuthFields
          oauth={oauth}
          profile={profile}
          path={path}
          findings={findings}
          onChange={(patch) => onChange({ ...oauth, ...patch })}
        />
      )}
    </>
  );
}
