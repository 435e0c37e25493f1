import { type ReactNode, useEffect, useEffectEvent } from "react";
import { Boundary, Loaded } from "../../components";
import { useToolset } from "../../state";
import { CostBars } from "../cost/CostBars";
import { Confusions, Languages } from "./Comparisons";
import { BLANK_TRIAL, useResults } from "./results";
import { SavedTrials } from "./SavedTrials";
import { trialRuns, useErrand, useScreen } from "./state";
import { TrialDialog } from "./TrialDialog";
import { TryBar } from "./TryBar";
import styles from "./trials.module.css";
import { Unsaved } from "./Unsaved";

export default function TrialsTab(): ReactNode {
  const [{ language, edited }, update] = useScreen();
  const results = useResults();
  const { progress } = trialRuns.useWork(String(useToolset().id));

  // The engine stores runs as they end, and then tells its progress.
  const { refetch } = results;
  useEffect(() => {
    if (progress) void refetch({ cancelRefetch: false });
  }, [progress, refetch]);

  const isBilingual = results.data?.is_bilingual;
  const arrive = useEffectEvent(update);
  useEffect(() => arrive({ mending: null }), []);
  useEffect(() => {
    if (isBilingual === false) arrive({ language: null });
  }, [isBilingual]);
  useErrand("new", true, () => update({ edited: BLANK_TRIAL }));

  return (
    <div className={styles.tab}>
      <TryBar />
      <Unsaved />
      <Loaded query={results}>
        {(loaded) => (
          <>
            <SavedTrials results={loaded} />
            <Confusions results={loaded} />
            {loaded.is_bilingual && loaded.trials.length > 0 && <Languages comparison={loaded.languages} />}
          </>
        )}
      </Loaded>
      <Boundary>
        <CostBars descriptions={language} />
      </Boundary>
      {edited && <TrialDialog start={edited} onClose={() => update({ edited: null })} />}
    </div>
  );
}
