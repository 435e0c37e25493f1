import type { ReactNode } from "react";
import { change, type ToolId, type UnusedSecret, useCommand } from "../api";
import { confirm, LinkButton, Row, Section, Stack, toast } from "../components";
import { say, t } from "../i18n";
import { useToolset } from "../state";

/** The secrets that no field shows any more: a tool's, or with null the toolset's. */
export function UnusedSecrets({ tool }: { tool: ToolId | null }): ReactNode {
  const toolset = useToolset().id;
  const unused = useCommand("unused_secrets", { toolset, tool }).data ?? [];
  if (unused.length === 0) return null;

  async function remove({ slot, message }: UnusedSecret): Promise<void> {
    const question = { title: t("secret-remove-title"), body: `${say(message)}. ${t("secret-remove-body")}` };
    if (!(await confirm({ ...question, action: t("secret-remove"), danger: true }))) return;
    await change("change_secrets", { toolset, secrets: [{ ...slot, value: null }] });
  }

  return (
    <Section
      title={t("secrets-unused")}
      description={t(tool === null ? "secrets-unused-of-toolset" : "secrets-unused-of-tool")}
    >
      <Stack gap={8} data-unused-secrets>
        {unused.map((secret) => (
          <Row key={JSON.stringify(secret.slot)} spread>
            <span>{say(secret.message)}</span>
            <LinkButton
              aria-label={t("secrets-unused-remove", { name: say(secret.message) })}
              onClick={() => remove(secret).catch(toast.error)}
            >
              {t("ui-remove")}
            </LinkButton>
          </Row>
        ))}
      </Stack>
    </Section>
  );
}
