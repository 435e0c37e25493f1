import type { ReactNode } from "react";
import { asFindings, findingsIn } from "../../api";
import { Button, Callout, ErrorState, Findings } from "../../components";
import { t } from "../../i18n";
import { openView } from "../../state";

const SETTINGS = ["envelope", "envelope_variant", "signing", "auth"];

/** Why a checkup or a handler cannot be made. One that lies in the toolset's settings leads there. */
export function Obstacle({ error }: { error: unknown }): ReactNode {
  const findings = SETTINGS.flatMap((field) => findingsIn(asFindings(error), field));
  if (findings.length === 0) return <ErrorState error={error} />;
  const open = (
    <Button size="small" onClick={() => openView("toolset")}>
      {t("checkup-open-settings")}
    </Button>
  );
  return (
    <Callout tone="warning" title={t("checkup-mend-settings")} actions={open}>
      <Findings findings={findings} compact />
    </Callout>
  );
}
