import type { ReactNode } from "react";
import { asFindings } from "../../api";
import { Callout, ErrorState, SettingLink } from "../../components";
import { say, t } from "../../i18n";
import { settingOf } from "../../state/settings";

/** Why a checkup or a handler cannot be made. */
export function Obstacle({ error }: { error: unknown }): ReactNode {
  const [finding] = asFindings(error);
  if (!finding || settingOf(finding)?.view !== "toolset") return <ErrorState error={error} />;
  return (
    <Callout tone="danger" title={t("checkup-mend-settings")} actions={<SettingLink about={finding} />}>
      {finding.pointer && <code>{finding.pointer} </code>}
      {say(finding.message)}
    </Callout>
  );
}
