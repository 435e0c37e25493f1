import { type ReactNode, useState } from "react";
import type { Block, Call, HeldText, Run } from "../../api";
import { LinkButton, Row } from "../../components";
import { t } from "../../i18n";
import type { ShownText } from "../reply";
import { ChoosingCard } from "../reply/ChoosingCard";
import { howRead, ReplyCard } from "../reply/ReplyCard";
import styles from "./call.module.css";
import { ImageCard } from "./ImageCard";
import { RunBadge } from "./status";

const BLOCKS_AT_ONCE = 10;

function BlockCard({ block, held }: { block: Block; held?: HeldText }): ReactNode {
  const title = t(`call-block-${block.type}`);
  if (block.type !== "image")
    return <ReplyCard title={title} text={block.type === "text" ? block.text : block.json} held={held} />;
  return <ImageCard title={title} mimeType={block.mime_type} base64={block.base64} held={held} />;
}

interface Props {
  run: Run;
  call: Call;
  /** The reply whose fields can be chosen here. */
  reply?: ShownText;
  outdated?: boolean;
}

/** What the model reads of one call, then the result's parts. */
export function CallResult({ run, call, reply, outdated = false }: Props): ReactNode {
  const { id, tool, result } = call;
  const place = `result/${run.calls.indexOf(call)}`;
  const [shown, setShown] = useState(BLOCKS_AT_ONCE);
  const text = result?.model_text ?? null;
  const read = text !== null && { text, held: run.held?.[place] };
  const blocks = [...(result?.blocks ?? []).entries()].filter(
    ([index, block]) =>
      block.type !== "text" || block.text !== text || run.held?.[`${place}/${index}`]?.id !== run.held?.[place]?.id,
  );
  const rest = blocks.length <= shown && run.held?.[`${place}/rest`];
  return (
    <>
      {run.calls.length > 1 && (
        <Row data-call={tool}>
          <strong className={styles.toolName}>{tool}</strong>
          {result && <RunBadge state={result.ok ? "succeeded" : "failed"} />}
          <code className="muted truncate">{id}</code>
        </Row>
      )}
      {read && reply && <ChoosingCard title={t("call-model-reads")} result={read} reply={reply} outdated={outdated} />}
      {read && !reply && <ReplyCard title={t("call-model-reads")} read={howRead(run)} {...read} />}
      {blocks.slice(0, shown).map(([index, block]) => (
        <BlockCard key={index} block={block} held={run.held?.[`${place}/${index}`]} />
      ))}
      {blocks.length > shown && (
        <LinkButton onClick={() => setShown(shown + BLOCKS_AT_ONCE)}>
          {t("ui-show-more", { count: blocks.length - shown })}
        </LinkButton>
      )}
      {rest && <ReplyCard title={t("call-blocks-rest")} text="[" held={rest} />}
      {result?.meta && <ReplyCard title={t("call-meta")} text={result.meta} held={run.held?.[`${place}/meta`]} />}
    </>
  );
}
