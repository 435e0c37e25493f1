import type { ReactNode } from "react";
import { type Auth, findingsIn } from "../api";
import { Columns, Field, Select, TextInput } from "../components";
import { t } from "../i18n";
import { useToolsetDraft } from "../state";

const BLANK: Record<Auth["type"], Auth> = {
  none: { type: "none" },
  bearer: { type: "bearer" },
  basic: { type: "basic", username: "" },
  api_key_header: { type: "api_key_header", name: "X-API-Key" },
  api_key_query: { type: "api_key_query", name: "api_key" },
  signature: { type: "signature" },
};

export function AuthFields(): ReactNode {
  const { toolset, profile, findings, edit } = useToolsetDraft();
  const { auth } = toolset;
  const canSign = profile.settings.includes("signing") || auth.type === "signature";
  const types = Object.values(BLANK).filter(({ type }) => type !== "signature" || canSign);
  return (
    <Columns>
      <Field label={t("form-auth")} findings={findingsIn(findings, "auth")}>
        <Select
          value={auth.type}
          options={types.map(({ type }) => ({ value: type, label: t(`toolset-auth-${type}`) }))}
          onChange={(type) => edit({ auth: BLANK[type] })}
        />
      </Field>
      {"username" in auth && (
        <Field label={t("toolset-auth-username")}>
          <TextInput code value={auth.username} onChange={(username) => edit({ auth: { ...auth, username } })} />
        </Field>
      )}
      {"name" in auth && (
        <Field label={t(`toolset-auth-${auth.type}-name`)}>
          <TextInput code value={auth.name} onChange={(name) => edit({ auth: { ...auth, name } })} />
        </Field>
      )}
    </Columns>
  );
}
