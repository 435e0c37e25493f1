import { Stethoscope } from "lucide-react";
import type { ReactNode } from "react";
import { type HealthCheck, type HealthResult, useAction } from "../../api";
import { Badge, Button, ErrorState, Row, Section, Table, type Tone } from "../../components";
import { say, t } from "../../i18n";
import { openVaultDialog } from "./dialogs";

const TONES: Record<HealthResult, Tone> = { pass: "success", warn: "warning", fail: "danger" };

export default function HealthSection(): ReactNode {
  const health = useAction("check_health");
  const needs = (topic: HealthCheck["id"]): boolean =>
    health.data?.some(({ id, result }) => id === topic && result !== "pass") ?? false;
  return (
    <Section title={t("vault-ui-health")} description={t("vault-ui-health-about")}>
      <Row wrap>
        <Button icon={Stethoscope} busy={health.pending} onClick={() => health.run({ fix: false })}>
          {t("vault-ui-health-run")}
        </Button>
        {needs("secrets") && <Button onClick={() => openVaultDialog("lostSecrets")}>{t("vault-ui-lost-title")}</Button>}
        {needs("orphans") && <Button onClick={() => health.run({ fix: true })}>{t("vault-ui-health-fix")}</Button>}
      </Row>
      <ErrorState error={health.error} />
      {health.data && (
        <Table aria-label={t("vault-ui-health")}>
          <tbody>
            {health.data.map(({ result, message }, index) => (
              <tr key={index}>
                <td>
                  <Badge tone={TONES[result]}>{t(`health-result-${result}`)}</Badge>
                </td>
                <td>{say(message)}</td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
    </Section>
  );
}
