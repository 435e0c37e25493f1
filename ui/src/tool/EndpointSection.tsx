import type { ReactNode } from "react";
import type { SecretKind, SecretScope } from "../api";
import { Field, LinkButton, Row, Section, Select } from "../components";
import { discovers } from "../features/oauth/grant";
import { CommandLine } from "../features/programs/CommandLine";
import { hasProgram } from "../features/programs/hasProgram";
import { VariableInput } from "../features/variables/VariableInput";
import { StoredSecretField, useSecretStates } from "../forms/StoredSecretField";
import { optionalText, t } from "../i18n";
import { openSetting } from "../state";
import { AuthLine } from "./AuthLine";
import { useToolForm } from "./form";
import { NameField } from "./NameField";
import styles from "./tool.module.css";

export function EndpointSection(): ReactNode {
  const { tool, check, edit, open, has, word, at } = useToolForm();
  const toSettings = (
    <LinkButton onClick={() => openSetting(hasProgram(open) ? "command" : "base_url")}>
      {t("form-change-in-settings")}
    </LinkButton>
  );
  // Such a client seldom has a secret, and what matters here is the sign-in.
  const hasServerOauth = discovers(open.profile) && open.toolset.auth.type === "oauth2" && !hasProgram(open);
  return (
    <Section title={word("endpoint")}>
      <Row wrap align="start" style={{ gap: "10px 16px" }}>
        {has("second_language") && <NameField className={styles.narrow} />}
        {has("method") && (
          <Field label={t("http-method")} {...at("http.method")}>
            <Select
              value={tool.http.method}
              options={[...new Set([...open.profile.methods, tool.http.method])].map((value) => ({
                value,
                label: value,
              }))}
              onChange={(method) => edit({ http: { ...tool.http, method } })}
            />
          </Field>
        )}
        {has("url") ? (
          <Field
            label={word("url")}
            hint={optionalText(`form-url-hint-${open.profile.id}`)}
            className={styles.broad}
            {...at("url")}
          >
            <VariableInput
              placeholder="https://api.example.com/tools/lookup-order"
              value={tool.url}
              onChange={(url) => edit({ url })}
            />
          </Field>
        ) : (
          <Field
            label={hasProgram(open) ? t("programs-command") : word("base_url")}
            note={t("form-shared")}
            aside={toSettings}
            className={styles.broad}
            {...at("url")}
          >
            {hasProgram(open) ? (
              <CommandLine command={open.toolset.command} />
            ) : (
              <VariableInput readOnly placeholder={t("ui-secret-not-set")} value={open.toolset.base_url} />
            )}
          </Field>
        )}
      </Row>
      {check?.secret_kind && !hasServerOauth && <Secrets kind={check.secret_kind} scope={check.secret_scope} />}
      {(hasServerOauth || (open.profile.webhook && open.profile.settings.includes("auth"))) && <AuthLine />}
    </Section>
  );
}

/** The secret that the platform's console has here, and the other one too where it is set. */
export function Secrets({ kind, scope }: { kind: SecretKind; scope: SecretScope }): ReactNode {
  const form = useToolForm();
  const stateOf = useSecretStates(form);
  const perTool = scope === "tool";
  // Its own authentication never falls back on the toolset's secret.
  const hasOwnAuth = scope !== form.open.profile.secret_scope;
  const hasOwn = stateOf(null, kind) !== "not_set";
  const hasShared = stateOf({ type: "toolset" }, kind) !== "not_set";
  const fallback = t(hasShared ? "form-secret-falls-back" : "form-secret-optional");
  return (
    <>
      {(perTool || hasOwn) && (
        <StoredSecretField
          form={form}
          owner={null}
          kind={kind}
          name="secret"
          note={hasOwnAuth ? t("form-secret-only-own") : !perTool && t("form-secret-own")}
          hint={!hasOwnAuth && !hasOwn && !form.secrets.length && fallback}
        />
      )}
      {!perTool && (
        <StoredSecretField form={form} owner={{ type: "toolset" }} kind={kind} name="secret" note={t("form-shared")} />
      )}
    </>
  );
}
