import { type ReactNode, useState } from "react";
import { type Language, type ToolCost, useCommand } from "../../api";
import { ErrorState, Hint, LinkButton, Row, VirtualList } from "../../components";
import { language, t } from "../../i18n";
import { openTool, useToolset } from "../../state";
import styles from "./cost.module.css";
import { Tokens } from "./Tokens";

const ROW_HEIGHT = 28;
const ROWS_OF_ALL = 14;

interface Props {
  /** How many bars are shown until the user asks for all. */
  limit?: number;
  /** How many tools the model gets, if that is known, so that nothing moves when their counts come. */
  expected?: number;
  /** Their language, if not the one that the platform's model reads. */
  descriptions?: Language | null;
}

/** The open toolset's saved definitions, the costliest first. */
export function CostBars({ limit = 5, expected = 0, descriptions = null }: Props): ReactNode {
  const { data: cost, error } = useCommand("toolset_cost", { toolset: useToolset().id, language: descriptions });
  const [wantsAll, setWantsAll] = useState(false);
  const count = cost?.tools.length ?? expected;
  if (error) return <ErrorState error={error} />;
  if (cost && count === 0) return null;

  const showsAll = wantsAll && count > limit;
  const bar = (index: number): ReactNode => (
    <Bar key={index} tool={cost?.tools[index]} most={cost?.tools[0]?.tokens ?? 1} />
  );
  return (
    <section className={styles.bars} data-costs>
      <Row wrap align="baseline" style={{ rowGap: 0 }}>
        <h2>{t("cost-definitions")}</h2>
        <Tokens count={cost?.tokens} words="cost-in-prompt" className={styles.total} />
      </Row>
      {showsAll ? (
        <VirtualList
          role="group"
          aria-label={t("cost-definitions")}
          count={count}
          rowHeight={ROW_HEIGHT}
          style={{ maxHeight: ROWS_OF_ALL * ROW_HEIGHT, paddingRight: 8 }}
        >
          {bar}
        </VirtualList>
      ) : (
        <div>{Array.from({ length: Math.min(count, limit) }, (_, index) => bar(index))}</div>
      )}
      <Row spread align="baseline" gap={16}>
        <Hint>{t("cost-tokenizer")}</Hint>
        {count > limit && (
          <LinkButton size="small" className={styles.more} onClick={() => setWantsAll(!showsAll)}>
            {showsAll ? t("cost-show-costliest") : t("cost-show-all", { count })}
          </LinkButton>
        )}
      </Row>
    </section>
  );
}

function Bar({ tool, most }: { tool: ToolCost | undefined; most: number }): ReactNode {
  if (!tool) return <div style={{ height: ROW_HEIGHT }} />;
  const { id, name, tokens } = tool;
  return (
    <button
      type="button"
      className={styles.bar}
      style={{ height: ROW_HEIGHT }}
      title={`${name}: ${t("cost-about", { count: tokens })}`}
      onClick={() => id !== null && openTool(id, "definition")}
    >
      <code className="truncate" title={name}>
        {name}
      </code>
      <span className={styles.length} style={{ width: `${(100 * tokens) / most}%` }} />
      <span className={styles.figure}>{tokens.toLocaleString(language())}</span>
    </button>
  );
}
