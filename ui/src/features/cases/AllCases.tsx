import { ListChecks, Play } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { Button, Empty, ErrorState, Findings, Page, VirtualList } from "../../components";
import { t } from "../../i18n";
import { useToolset } from "../../state";
import { DestinationPicker } from "../call";
import { worstFirst } from "../checkup/grades";
import styles from "../checkup/results.module.css";
import { WorkStatus } from "../checkup/work";
import { CaseLine, caseRuns, Summary, ToolLink, useCaseResults, useRunOptions } from "./running";

export default function AllCases(): ReactNode {
  const [options, controls] = useRunOptions();
  const key = String(useToolset().id);
  const work = caseRuns.useWork(key);
  const { data: results, error } = useCaseResults(null);
  const failedFirst = useMemo(
    () => worstFirst(results?.cases.map((one) => ({ ...one, result: one.report?.result ?? "skip" })) ?? []),
    [results],
  );
  const isEmpty = results?.cases.length === 0;

  const run = (): unknown => options && caseRuns.start(key, { request: { ...options, form: null, only: null } });
  const actions = (
    <>
      <DestinationPicker />
      <Button variant="primary" icon={Play} disabled={!options || isEmpty} busy={Boolean(work.cancel)} onClick={run}>
        {t("cases-run-all")}
      </Button>
    </>
  );
  return (
    <Page fill title={t("cases-all-title")} description={t("cases-all-about")} actions={actions}>
      {!isEmpty && controls}
      <WorkStatus work={work} />
      <ErrorState error={error} />
      {!work.error && <Findings findings={results?.problems ?? []} />}
      {!work.cancel && <Summary results={results} />}
      {isEmpty && (
        <Empty icon={ListChecks} title={t("cases-empty-title")}>
          {t("cases-none")}
        </Empty>
      )}
      {failedFirst.length > 0 && (
        <VirtualList
          className={styles.list}
          measure
          count={failedFirst.length}
          rowHeight={56}
          aria-label={t("cases-results")}
          role="group"
        >
          {(index) => {
            const one = failedFirst[index];
            return (
              one && (
                <CaseLine
                  key={`${one.tool_id} ${one.uid}`}
                  name={one.name}
                  detail={<ToolLink of={one} />}
                  latest={one}
                />
              )
            );
          }}
        </VirtualList>
      )}
    </Page>
  );
}
