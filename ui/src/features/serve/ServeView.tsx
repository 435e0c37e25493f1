import type { ReactNode } from "react";
import { useCommand } from "../../api";
import { Button, Callout, CodeEditor, CopyButton, Findings, Loaded, Page, Row, Section } from "../../components";
import { t } from "../../i18n";
import { openView, useToolset } from "../../state";
import { DestinationPicker, useDestination } from "../call";

export default function ServeView(): ReactNode {
  const { id: toolset } = useToolset();
  const [destination, , destinationLoaded] = useDestination();
  const setup = useCommand("client_setup", destinationLoaded ? { toolset, destination } : null, { keepPrevious: true });
  const actions = (
    <>
      <DestinationPicker />
      {setup.isSuccess && <CopyButton variant="primary" text={setup.data.configuration} label={t("serving-copy")} />}
    </>
  );
  return (
    <Page title={t("serving-title")} description={t("serving-about")}>
      <Section title={t("serving-configuration")} description={t("serving-configuration-hint")} actions={actions}>
        <Loaded query={setup}>
          {({ configuration, found }) => (
            <>
              <CodeEditor label={t("serving-configuration")} language="json" value={configuration} />
              {!found && <Callout tone="warning">{t("serving-not-found")}</Callout>}
            </>
          )}
        </Loaded>
      </Section>
      {(["error", "warning"] as const).map((severity) => {
        const findings = setup.data?.problems.filter((problem) => problem.severity === severity) ?? [];
        return (
          findings.length > 0 && (
            <Section key={severity} title={t(`serving-problems-${severity}`)}>
              <Findings showTool findings={findings} />
            </Section>
          )
        );
      })}
      <Section title={t("serving-then")}>
        <p>{t("serving-then-list")}</p>
        <p>{t("serving-then-calls")}</p>
        <Row wrap>
          <Button onClick={() => openView("history")}>{t("serving-watch")}</Button>
        </Row>
      </Section>
    </Page>
  );
}
