import type { ReactNode } from "react";
import { useAction } from "../../api";
import { Button, Callout, ErrorState, Findings, Progress, Section } from "../../components";
import { t } from "../../i18n";
import { useDraft, useToolset } from "../../state";
import { useDestination } from "../call";
import { AppSource } from "./AppSource";

export default function ResourceSection(): ReactNode {
  const { id: toolset } = useToolset();
  const uri = useDraft().tool.app.resource_uri;
  const [destination, , destinationLoaded] = useDestination();
  const read = useAction("read_app");
  if (!uri) return null;
  const resource = read.data?.uri === uri ? read.data : undefined;
  const button = (
    <Button
      size="small"
      disabled={read.pending || !destinationLoaded}
      onClick={() => read.run({ toolset, destination, uri })}
    >
      {t("apps-read")}
    </Button>
  );
  return (
    <Section title={t("apps-resource")} description={t("apps-resource-hint")} actions={button}>
      {read.pending && <Progress label={t("apps-reading")} onCancel={read.cancel} />}
      <ErrorState error={read.error} />
      {resource?.findings.length === 0 && <Callout tone="success">{t("apps-resource-fine")}</Callout>}
      {resource && <Findings findings={resource.findings} />}
      {resource && <AppSource resource={resource} />}
    </Section>
  );
}
