import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { useCommand } from "../api";
import { LinkButton, Row } from "../components";
import { TokenLine } from "../features/oauth/TokenLine";
import { useToolToken } from "../features/oauth/toolToken";
import { t } from "../i18n";
import { openSetting, useToolset } from "../state";
import { focusField } from "../state/form";

/** How the toolset's calls prove who sent them, where the user chooses that. */
export function AuthLine(): ReactNode {
  const { toolset } = useToolset();
  const { type } = toolset.auth;
  const editor = useCommand("recipe_editor", type === "signature" ? { toolset } : null, { pure: true }).data;
  const token = useToolToken();
  const header = editor?.recipe?.headers.find(({ value }) => value.includes("{signature}"))?.name;
  const words = [t(`toolset-auth-${type}`), editor?.preset && t(`recipe-preset-${editor.preset}`), header];
  if (token) {
    return (
      <TokenLine {...token}>
        <LinkButton size="small" onClick={() => (token.isOwn ? focusField("http.auth") : openSetting("auth"))}>
          {t("form-change-in-settings")}
        </LinkButton>
      </TokenLine>
    );
  }
  return (
    <Row className="muted small">
      <KeyRound aria-hidden />
      <span className="truncate">
        {t("form-auth")}: {words.filter(Boolean).join(" · ")}
      </span>
      <LinkButton size="small" onClick={() => openSetting("auth")}>
        {t("form-change-in-settings")}
      </LinkButton>
    </Row>
  );
}
