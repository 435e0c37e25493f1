import type { ReactNode } from "react";
import { type McpClient, type ServedTools, useCommand } from "../../api";
import {
  Button,
  Field,
  Findings,
  LinkButton,
  Loaded,
  NumberInput,
  Page,
  PORTS,
  Row,
  Section,
  Segmented,
  Select,
} from "../../components";
import { t } from "../../i18n";
import { openTool, openView, useToolset } from "../../state";
import { DestinationPicker } from "../call";
import { hasProgram } from "../programs/hasProgram";
import { ProgramConsent } from "../programs/ProgramConsent";
import { AllowedTools } from "./AllowedTools";
import { useChoices } from "./choices";
import { Setup } from "./Setup";
import styles from "./serve.module.css";

const CLIENTS: McpClient[] = ["claude_desktop", "claude_code", "cursor", "vs_code", "codex", "gemini_cli", "other"];
const TRANSPORTS = ["stdio", "http"] as const;

export default function ServeView(): ReactNode {
  const served = useCommand("served_tools", { toolset: useToolset().id });
  // In a large toolset they take seconds, and the setup does not wait for them.
  const needingApproval = served.data?.needing_approval ?? [];
  const { loaded } = useChoices();
  return (
    <Page title={t("serving-title")} description={t("serving-about")}>
      {loaded && (
        <>
          <ClientChoices />
          <ProgramConsent forAgent />
          {needingApproval.length > 0 && <AllowedTools tools={needingApproval} />}
          <Setup />
          <Loaded query={served}>{(tools) => <Offer {...tools} />}</Loaded>
        </>
      )}
    </Page>
  );
}

function ClientChoices(): ReactNode {
  const { value, edit } = useChoices();
  const open = useToolset();
  return (
    <Row wrap gap={16} align="end">
      <Field label={t("serving-client")}>
        <Select
          value={value.client}
          options={CLIENTS.map((value) => ({ value, label: t(`serving-client-${value}`) }))}
          onChange={(client) => edit({ client })}
        />
      </Field>
      <Field label={t("serving-transport")}>
        <Segmented
          value={value.transport}
          options={TRANSPORTS.map((value) => ({ value, label: t(`serving-transport-${value}`) }))}
          onChange={(transport) => edit({ transport })}
        />
      </Field>
      {value.transport === "http" && (
        <Field label={t("serving-port")} className={styles.port}>
          <NumberInput value={value.port} range={PORTS} onChange={(port) => edit({ port })} />
        </Field>
      )}
      {!hasProgram(open) && (
        <Field label={t("call-environment")}>
          <DestinationPicker />
        </Field>
      )}
    </Row>
  );
}

function Offer({ listed, left_out, without_output_schema }: ServedTools): ReactNode {
  const groups = [
    ["serving-left-out", left_out],
    ["serving-without-output", without_output_schema],
  ] as const;
  const watch = <Button onClick={() => openView("history")}>{t("serving-watch")}</Button>;
  return (
    <>
      <Section title={t("serving-offer")} note={t("serving-listed", { count: listed })} actions={watch}>
        <p>{t("serving-calls")}</p>
      </Section>
      {groups.map(
        ([title, reasons]) =>
          reasons.length > 0 && (
            <Section key={title} title={t(title)} note={reasons.length}>
              <Findings
                showTool
                findings={reasons.map(({ why }) => why)}
                action={(finding) => {
                  const tool = reasons.find(({ why }) => why === finding)?.tool ?? null;
                  return tool !== null && <LinkButton onClick={() => openTool(tool)}>{t("serving-open")}</LinkButton>;
                }}
              />
            </Section>
          ),
      )}
    </>
  );
}
