import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type LintVerdict, useCommand, useDebounced } from "../../api";
import { Badge, useSteady } from "../../components";
import { t } from "../../i18n";
import { useDraft } from "../../state";

export function useVerdicts(delay: number): UseQueryResult<LintVerdict[], unknown> {
  const { toolset, tool } = useDraft();
  return useCommand("compatibility", { toolset, tool: useDebounced(tool, delay) }, { keepPrevious: true });
}

/** How many would refuse the tool even on export. A new form is not judged before it has a name. */
export function RefusalCount(): ReactNode {
  const { name } = useDraft().tool;
  const verdicts = useVerdicts(400).data ?? [];
  const refusals = useSteady(name ? verdicts.filter(({ standing }) => standing === "refused") : []);
  if (refusals.length === 0) return null;
  return (
    <Badge
      tone={refusals.some(({ target }) => target === null) ? "danger" : "warning"}
      title={t("compatibility-refused-by", { names: refusals.map(({ label }) => label).join(", ") })}
    >
      {refusals.length}
    </Badge>
  );
}
