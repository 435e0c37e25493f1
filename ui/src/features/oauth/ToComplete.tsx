import type { ReactNode } from "react";
import type { Finding, ImportReport } from "../../api";
import { Findings, LinkButton, Row } from "../../components";
import { t } from "../../i18n";
import { openSetting, openToolset, useOptionalToolset } from "../../state";

/** After an import: what OAuth still lacks, each with the way to its field. */
export function ToComplete({ report }: { report: ImportReport }): ReactNode {
  const open = useOptionalToolset();
  const toolset = report.toolset_id;
  function go({ tool, field }: Finding): void {
    const id = report.tools.find(({ name }) => name === tool)?.id;
    if (toolset !== null && (id || open?.id !== toolset)) openToolset(toolset, id ?? undefined);
    if (!id) openSetting(field ?? "auth");
  }
  return (
    <Findings
      showTool
      findings={report.findings.filter(({ message, field }) => field && message.code.startsWith("oauth-"))}
      action={(finding) => (
        <Row>
          <LinkButton onClick={() => go(finding)}>{t("ui-open-setting")}</LinkButton>
        </Row>
      )}
    />
  );
}
