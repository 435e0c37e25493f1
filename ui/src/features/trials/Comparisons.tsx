import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Confusion, LanguageComparison, Score, TrialResults } from "../../api";
import { Button, LinkButton, Section, Table } from "../../components";
import { LANGUAGES, say, t } from "../../i18n";
import { useRunner } from "./results";
import { Said } from "./Said";
import { useScreen } from "./state";
import styles from "./trials.module.css";

const AT_FIRST = 5;
const MORE = 50;

/** The first few of a list, and the link that shows more. */
function useFirst<Item>(items: readonly Item[]): [Item[], ReactNode] {
  const [count, setCount] = useState(AT_FIRST);
  const more = items.length > count && (
    <LinkButton onClick={() => setCount(count + MORE)}>{t("ui-show-more", { count: items.length - count })}</LinkButton>
  );
  return [items.slice(0, count), more];
}

export function pairOf({ expected, chosen }: Confusion): string {
  return JSON.stringify([expected?.name, chosen?.name]);
}

/** Which tools are taken for which. Each opens a trial where it happened. */
export function Confusions({ results: { confusions, trials } }: { results: TrialResults }): ReactNode {
  const [, update] = useScreen();
  const [first, more] = useFirst(confusions);
  if (confusions.length === 0) return null;

  function open(pair: string): void {
    const trial = trials.find((each) => !each.outdated && each.confusions.some((own) => pairOf(own) === pair));
    if (trial) update({ shown: { type: "trial", id: trial.id } });
  }

  return (
    <Section title={t("trials-ui-confusions")}>
      <div data-confusions>
        {first.map((confusion) => (
          <button
            key={pairOf(confusion)}
            type="button"
            className={styles.confusion}
            onClick={() => open(pairOf(confusion))}
          >
            <span>
              <Said message={confusion.message} />
            </span>
            <ChevronRight aria-hidden />
          </button>
        ))}
      </div>
      {more}
    </Section>
  );
}

const scoreText = ({ right, judged }: Score): string => t("ui-progress", { done: right, total: judged });

export function Languages({ comparison }: { comparison: LanguageComparison | null }): ReactNode {
  const { ready, isRunning, run } = useRunner();
  const [, update] = useScreen();
  const differing = comparison?.trials.filter(({ en, ru }) => en.right * ru.judged !== ru.right * en.judged);
  const [first, more] = useFirst(differing ?? []);
  const compare = (
    <Button size="small" disabled={!ready || isRunning} onClick={() => run({ languages: [...LANGUAGES] })}>
      {t("trials-ui-run-both")}
    </Button>
  );
  return (
    <Section title={t("trials-ui-languages")} actions={compare}>
      <p className={comparison ? undefined : "muted"}>
        {comparison ? say(comparison.message) : t("trials-ui-languages-about")}
      </p>
      {first.length > 0 && (
        <Table className={styles.languages} data-languages>
          <thead>
            <tr>
              <th>{t("trials-ui-differing")}</th>
              {LANGUAGES.map((language) => (
                <th key={language}>{t(`trials-ui-in-${language}`)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {first.map((trial) => (
              <tr key={trial.id}>
                <td className="truncate">{trial.prompt.slice(0, 400)}</td>
                {LANGUAGES.map((language) => (
                  <td key={language}>
                    <LinkButton onClick={() => update({ language, shown: { type: "trial", id: trial.id } })}>
                      {scoreText(trial[language])}
                    </LinkButton>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </Table>
      )}
      {more}
    </Section>
  );
}
