import { type ReactNode, useState } from "react";
import { type Finding, type ToolId, useCommand } from "../../api";
import { ErrorState, Findings, Hint, LinkButton } from "../../components";
import { t } from "../../i18n";
import { openTool, useToolset } from "../../state";
import styles from "./compatibility.module.css";

const AT_FIRST = 3;

/** What lint says of the open toolset's saved tools together. With a `tool`, only what names that one. */
export function ToolsetAdvice({ tool = null }: { tool?: ToolId | null }): ReactNode {
  const { data: all = [], error } = useCommand("toolset_advice", { toolset: useToolset().id, tool });
  const [showsAll, setShowsAll] = useState(false);
  if (error) return <ErrorState error={error} />;
  if (all.length === 0) return null;
  const shown = showsAll ? all : all.slice(0, AT_FIRST);
  const title = t(tool === null ? "compatibility-advice" : "compatibility-look-alikes");

  function links(finding: Finding): ReactNode {
    const others = all.find((it) => it.finding === finding)?.tools.filter(([id]) => id !== tool) ?? [];
    if (others.length === 0) return null;
    return (
      <span className={styles.links}>
        {others.map(([id, name]) => (
          <LinkButton key={id} size="small" onClick={() => openTool(id)}>
            {t("compatibility-open", { name })}
          </LinkButton>
        ))}
      </span>
    );
  }

  return (
    <section className={styles.advice} aria-label={title} data-advice>
      <h2>{title}</h2>
      <Findings findings={shown.map(({ finding }) => finding)} action={links} />
      {shown.length < all.length && (
        <span>
          <LinkButton onClick={() => setShowsAll(true)}>{t("compatibility-advice-all")}</LinkButton>
        </span>
      )}
      {tool !== null && <Hint>{t("compatibility-as-saved")}</Hint>}
    </section>
  );
}
