import { Eye } from "lucide-react";
import type { ReactNode } from "react";
import { type LeftOutTool, type ToolId, useCommand, type ModelView as View } from "../../api";
import { Card, CodeEditor, Empty, Hint, LinkButton, Loaded, Page, Row, VirtualList } from "../../components";
import { language, say, t } from "../../i18n";
import { openTool, openView, useToolset } from "../../state";
import styles from "./model-view.module.css";

export default function ModelView(): ReactNode {
  const { id, profile } = useToolset();
  const view = useCommand("model_view", { toolset: id });
  const reserved = profile.settings.includes("reserved_names") && (
    <LinkButton onClick={() => openView("toolset")}>{t("model-view-reserved")}</LinkButton>
  );
  return (
    <Page
      fill
      title={t("model-view-title")}
      description={t("model-view-about", { platform: profile.label })}
      actions={reserved}
    >
      <Loaded query={view}>{(loaded) => <Lines view={loaded} />}</Loaded>
    </Page>
  );
}

/** The tools left out come first: they are few, and they are the surprise. */
function Lines({ view: { loaded, left_out, characters } }: { view: View }): ReactNode {
  if (loaded.length + left_out.length === 0) {
    return (
      <Empty icon={Eye} title={t("model-view-empty")}>
        {t("model-view-empty-next")}
      </Empty>
    );
  }
  const firstLoaded = left_out.length > 0 ? left_out.length + 2 : 1;
  const size = t("model-view-size", { count: characters, shown: characters.toLocaleString(language()) });

  function line(index: number): ReactNode {
    const [tool, absent] = [loaded[index - firstLoaded], left_out[index - 1]];
    if (tool !== undefined) return <Seen id={tool} />;
    if (absent) return <LeftOut tool={absent} />;
    if (index < firstLoaded - 1) return <h2>{t("model-view-left-out", { count: left_out.length })}</h2>;
    return (
      <h2 className={index > 0 ? styles.second : undefined}>
        {t("model-view-loaded", { count: loaded.length })} <span className={styles.size}>· {size}</span>
      </h2>
    );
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
  const seen = useCommand("seen_tool", { toolset: useToolset().id, id }).data;
  if (!seen) return <div className={styles.waiting} />;
  return (
    <Card title={<ToolLink id={id} name={seen.name} />} data-seen={seen.name}>
      {seen.description ? (
        <p className={styles.description}>{seen.description}</p>
      ) : (
        <Hint>{t("model-view-no-description")}</Hint>
      )}
      <CodeEditor bare value={seen.schema} label={t("model-view-schema", { name: seen.name })} maxHeight={4000} />
    </Card>
  );
}
