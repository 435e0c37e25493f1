import { type ReactNode, useState } from "react";
import type { Finding, OAuth, ShownProfile } from "../../api";
import {
  Checkbox,
  Columns,
  CopyButton,
  Field,
  LinkButton,
  ParsedInput,
  Row,
  Stack,
  TextArea,
  TextInput,
} from "../../components";
import { t } from "../../i18n";
import { VariableInput } from "../variables/VariableInput";
import { discovers, grantOf } from "./grant";
import styles from "./oauth.module.css";

const FIXED_REDIRECT = "http://127.0.0.1:8976/callback";

interface Props {
  oauth: OAuth;
  profile: ShownProfile;
  onChange: (patch: Partial<OAuth>) => void;
  findings: readonly Finding[];
  /** The path of these settings in their form. */
  path: string;
}

type Parameters = OAuth["parameters"];

function readParameters(text: string): Parameters {
  const pairs = text.split("\n").map((line) => line.split(/=(.*)/).map((part) => part.trim()));
  return Object.fromEntries(pairs.filter(([name]) => name).map(([name, value]) => [name, value ?? ""]));
}

function writeParameters(parameters: Parameters): string {
  return Object.entries(parameters)
    .map(([name, value]) => `${name}=${value}`)
    .join("\n");
}

export function OAuthFields({ oauth, profile, onChange, findings, path }: Props): ReactNode {
  const grant = grantOf(oauth, profile);
  const isDiscovered = discovers(profile);
  const registers = isDiscovered && grant === "authorization_code";
  const parameters = writeParameters(oauth.parameters);
  const [typed, setTyped] = useState("");
  const hasHiddenUrls = isDiscovered && Boolean(oauth.token_url || oauth.authorize_url || oauth.redirect_url);
  const [startsOpen] = useState(hasHiddenUrls || Boolean(parameters) || oauth.client_in_body || oauth.token_in_query);
  const at = (key: keyof OAuth) => ({
    label: t(`oauth-field-${key}`),
    name: `${path}.${key}`,
    findings: findings.filter(({ field }) => field === `${path}.${key}`),
  });
  const input = (key: "redirect_url" | "client_id" | "username", example?: string) => (
    <TextInput code placeholder={example} value={oauth[key]} onChange={(text) => onChange({ [key]: text })} />
  );
  // On MCP a token URL alone means client credentials, and typing one must not change the grant.
  const url = (key: "token_url" | "authorize_url", path: string) => (
    <VariableInput
      placeholder={isDiscovered ? t("oauth-discovered") : `https://id.example.com/${path}`}
      value={oauth[key]}
      onChange={(text) => onChange({ [key]: text, ...(isDiscovered && key === "token_url" && { grant }) })}
    />
  );
  const aboutRedirect = oauth.redirect_url ? (
    <CopyButton size="small" className={styles.aside} text={oauth.redirect_url} />
  ) : (
    <LinkButton size="small" onClick={() => onChange({ redirect_url: FIXED_REDIRECT })}>
      {t("oauth-fix-port")}
    </LinkButton>
  );
  const urls = (
    <>
      {grant === "authorization_code" && <Field {...at("authorize_url")}>{url("authorize_url", "authorize")}</Field>}
      <Field {...at("token_url")} hint={t("oauth-token-url-hint")}>
        {url("token_url", "token")}
      </Field>
    </>
  );
  const redirect = grant === "authorization_code" && (
    <Field {...at("redirect_url")} aside={aboutRedirect} hint={t("oauth-redirect-hint")}>
      {input("redirect_url", t("oauth-any-port"))}
    </Field>
  );
  return (
    <>
      {!isDiscovered && urls}
      <Columns>
        {grant === "password" && <Field {...at("username")}>{input("username")}</Field>}
        <Field
          {...at("client_id")}
          note={(grant === "password" || registers) && t("form-optional")}
          hint={registers && t("oauth-client-id-hint")}
        >
          {input("client_id", registers ? t("oauth-registers") : undefined)}
        </Field>
        <Field {...at("scopes")} note={t("form-optional")}>
          <ParsedInput
            placeholder={isDiscovered ? t("oauth-scopes-discovered") : "orders:read orders:write"}
            value={oauth.scopes}
            write={(scopes) => scopes.join(" ")}
            read={(text) => text.split(/\s+/).filter(Boolean)}
            onChange={(scopes) => onChange({ scopes })}
          />
        </Field>
      </Columns>
      {!isDiscovered && redirect}
      <details className={styles.more} open={startsOpen}>
        <summary>{t("oauth-more")}</summary>
        <Stack>
          {isDiscovered && urls}
          {isDiscovered && redirect}
          <Field {...at("parameters")} hint={t("oauth-parameters-hint")}>
            <TextArea
              code
              placeholder="audience=https://api.example.com"
              // The text as typed, for as long as it says the same.
              value={writeParameters(readParameters(typed)) === parameters ? typed : parameters}
              onChange={(text) => {
                setTyped(text);
                onChange({ parameters: readParameters(text) });
              }}
            />
          </Field>
          <Row wrap gap={16}>
            {grant !== "password" && (
              <Checkbox
                label={t("oauth-field-client_in_body")}
                checked={oauth.client_in_body}
                onChange={(client_in_body) => onChange({ client_in_body })}
              />
            )}
            <Checkbox
              label={t("oauth-field-token_in_query")}
              checked={oauth.token_in_query}
              onChange={(token_in_query) => onChange({ token_in_query })}
            />
          </Row>
        </Stack>
      </details>
    </>
  );
}
