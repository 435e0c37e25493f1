import type { ReactNode } from "react";
import { asFindings, type Finding } from "../../api";
import { Callout, ErrorState, LinkButton } from "../../components";
import { say, t } from "../../i18n";
import { openView } from "../../state";

const SETTINGS = ["envelope", "envelope_variant", "signing", "auth", "ids"];

/** A link to the toolset's settings, for a finding about one of them. */
export function settingsLink({ field }: Finding): ReactNode {
  if (!SETTINGS.includes(field?.split(".")[0] ?? "")) return null;
  return <LinkButton onClick={() => openView("toolset")}>{t("checkup-open-settings")}</LinkButton>;
}

/** Why a checkup or a handler cannot be made. */
export function Obstacle({ error }: { error: unknown }): ReactNode {
  const [finding] = asFindings(error);
  const link = finding && settingsLink(finding);
  if (!link) return <ErrorState error={error} />;
  return (
    <Callout tone="danger" title={t("checkup-mend-settings")} actions={link}>
      {finding.pointer && <code>{finding.pointer} </code>}
      {say(finding.message)}
    </Callout>
  );
}
