import { type ReactNode, useState } from "react";
import type { Block, Call } from "../../api";
import { LinkButton, Row } from "../../components";
import { t } from "../../i18n";
import styles from "./call.module.css";
import { ImageCard } from "./ImageCard";
import { RunBadge } from "./status";
import { TextCard } from "./TextCard";

const BLOCKS_AT_ONCE = 10;

function BlockCard({ block }: { block: Block }): ReactNode {
  const title = t(`call-block-${block.type}`);
  if (block.type !== "image") return <TextCard title={title} text={block.type === "text" ? block.text : block.json} />;
  return <ImageCard title={title} mimeType={block.mime_type} base64={block.base64} />;
}

/** What the model reads of one call, then the result's parts. */
export function CallResult({ call: { id, tool, result }, named }: { call: Call; named: boolean }): ReactNode {
  const [shown, setShown] = useState(BLOCKS_AT_ONCE);
  const text = result?.model_text ?? null;
  const blocks = result?.blocks.filter((block) => block.type !== "text" || block.text !== text) ?? [];
  return (
    <>
      {named && (
        <Row data-call={tool}>
          <strong className={styles.toolName}>{tool}</strong>
          {result && <RunBadge state={result.ok ? "succeeded" : "failed"} />}
          <code className="muted truncate">{id}</code>
        </Row>
      )}
      {text !== null && <TextCard title={t("call-model-reads")} text={text} />}
      {blocks.slice(0, shown).map((block, index) => (
        <BlockCard key={index} block={block} />
      ))}
      {blocks.length > shown && (
        <LinkButton onClick={() => setShown(shown + BLOCKS_AT_ONCE)}>
          {t("ui-show-more", { count: blocks.length - shown })}
        </LinkButton>
      )}
    </>
  );
}
