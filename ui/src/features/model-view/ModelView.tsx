import { Eye } from "lucide-react";
import type { ReactNode } from "react";
import { type LeftOutTool, type ToolId, useCommand, type ModelView as View } from "../../api";
import { Card, CodeEditor, Empty, Hint, LinkButton, Loaded, Row, VirtualList } from "../../components";
import { say, t } from "../../i18n";
import { openSetting, openTool, useToolset } from "../../state";
import { ToolsetAdvice } from "../compatibility/ToolsetAdvice";
import { CostBars } from "../cost/CostBars";
import { Tokens } from "../cost/Tokens";
import styles from "./model-view.module.css";

export default function ModelView(): ReactNode {
  const { id, profile } = useToolset();
  const view = useCommand("model_view", { toolset: id });
  const reserved = profile.settings.includes("reserved_names") && (
    <LinkButton onClick={() => openSetting("reserved_names")}>{t("model-view-reserved")}</LinkButton>
  );
  return (
    <>
      <Row spread wrap className={styles.about}>
        <p className="muted">{t("model-view-about", { platform: profile.label })}</p>
        {reserved}
      </Row>
      <Loaded query={view}>{(loaded) => <Lines view={loaded} />}</Loaded>
    </>
  );
}

/** The tools left out come before the loaded ones: they are few, and they are the surprise. */
function Lines({ view: { loaded, left_out } }: { view: View }): ReactNode {
  if (loaded.length + left_out.length === 0) {
    return (
      <Empty icon={Eye} title={t("model-view-empty")}>
        {t("model-view-empty-next")}
      </Empty>
    );
  }
  const firstLoaded = left_out.length > 0 ? left_out.length + 3 : 2;

  function line(index: number): ReactNode {
    const [tool, absent] = [loaded[index - firstLoaded], left_out[index - 2]];
    if (tool !== undefined) return <Seen id={tool} />;
    if (absent) return <LeftOut tool={absent} />;
    if (index === 0) {
      return (
        loaded.length > 0 && (
          <>
            <CostBars expected={loaded.length} />
            <ToolsetAdvice />
          </>
        )
      );
    }
    const [heading, { length }] =
      index < firstLoaded - 1 ? ["model-view-left-out", left_out] : ["model-view-loaded", loaded];
    return <h2 className={styles.heading}>{t(heading, { count: length })}</h2>;
  }

  return (
    <VirtualList
      role="group"
      aria-label={t("model-view-title")}
      count={firstLoaded + loaded.length}
      rowHeight={320}
      measure
    >
      {(index) => <div className={styles.line}>{line(index)}</div>}
    </VirtualList>
  );
}

function ToolLink({ id, name }: { id: ToolId; name: string }): ReactNode {
  return (
    <LinkButton className={styles.name} onClick={() => openTool(id)}>
      <code>{name}</code>
    </LinkButton>
  );
}

function LeftOut({ tool }: { tool: LeftOutTool }): ReactNode {
  return (
    <Row align="baseline" gap={12} data-left-out={tool.name}>
      <ToolLink id={tool.id} name={tool.name} />
      <span>{say(tool.reason)}</span>
    </Row>
  );
}

function Seen({ id }: { id: ToolId }): ReactNode {
  const toolset = useToolset().id;
  const seen = useCommand("seen_tool", { toolset, id }).data;
  const cost = useCommand("toolset_cost", { toolset, language: null }).data?.tools.find((tool) => tool.id === id);
  if (!seen) return <div className={styles.waiting} />;
  return (
    <Card
      title={<ToolLink id={id} name={seen.name} />}
      actions={cost && <Tokens count={cost.tokens} />}
      data-seen={seen.name}
    >
      {seen.description ? (
        <p className={styles.description}>{seen.description}</p>
      ) : (
        <Hint>{t("model-view-no-description")}</Hint>
      )}
      <CodeEditor bare value={seen.schema} label={t("model-view-schema", { name: seen.name })} maxHeight={4000} />
    </Card>
  );
}
