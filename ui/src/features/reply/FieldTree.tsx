import { type ReactNode, useLayoutEffect, useRef } from "react";
import { call, type FieldRow, type HeldText, type ReplyFields, useCommand } from "../../api";
import { Checkbox, ErrorState, Hint, LinkButton, Loading, Row, toast } from "../../components";
import { t } from "../../i18n";
import { useDraft } from "../../state";
import { RowTokens, Tokens } from "../cost/Tokens";
import { type Holding, useTokens } from "./heldText";
import styles from "./reply.module.css";
import { TreeRows } from "./TreeRows";
import { TreeSearch } from "./TreeSearch";
import { useTreeState } from "./treeState";
import { rowsAround } from "./viewport";

interface Props {
  whole: HeldText;
  /** What the draft's fields leave of it. */
  kept: Holding;
}

type Change = (reply: ReplyFields) => ReplyFields | Promise<ReplyFields>;

/** The engine works a tick out, so each change waits for the one before it. */
function useChanges(): (change: Change) => void {
  const { tool, edit } = useDraft();
  const latest = useRef(tool.reply);
  const queue = useRef(Promise.resolve());
  useLayoutEffect(() => {
    latest.current = tool.reply;
  }, [tool.reply]);
  return (change) => {
    const apply = async (): Promise<void> => {
      latest.current = await change(latest.current);
      edit({ reply: latest.current });
    };
    queue.current = queue.current.then(apply).catch(toast.error);
  };
}

function Sizes({ whole, kept, change }: Props & { change: (change: Change) => void }): ReactNode {
  const all = useTokens(whole);
  const ofKept = useTokens(kept.held, true);
  const tokens = useDraft().tool.reply.keep === null ? all : ofKept;
  const isKnown = !kept.error && tokens !== undefined && all !== undefined;
  return (
    <>
      <span role="status" className="truncate" data-sizes>
        {!kept.error && <Tokens count={isKnown ? tokens : undefined} className={styles.keptTokens} />}{" "}
        {isKnown && <span className="muted small">{t("cost-of", { count: all })}</span>}
      </span>
      <Row gap={12}>
        <div className={styles.gauge} aria-hidden>
          <div style={{ width: `${isKnown ? (100 * tokens) / all : 0}%` }} />
        </div>
        <LinkButton size="small" onClick={() => change(() => ({ keep: null }))}>
          {t("reply-tick-all")}
        </LinkButton>
        <LinkButton size="small" onClick={() => change(() => ({ keep: [] }))}>
          {t("reply-tick-none")}
        </LinkButton>
      </Row>
    </>
  );
}

/** The reply's fields, each with a tick that edits the tool's draft. */
export function FieldTree({ whole, kept }: Props): ReactNode {
  const { id } = whole;
  const { reply } = useDraft().tool;
  const state = useTreeState(id, "find_field");
  const wanted = { id, reply, folds: state.folds, ...rowsAround(state.top) };
  const { data: page, error } = useCommand("field_rows", wanted, { pure: true, keepPrevious: true });
  const tokens = useCommand("field_tokens", page ? { id } : null, { pure: true }).data;
  const change = useChanges();
  if (error) return <ErrorState error={error} />;
  if (page === undefined) return <Loading />;
  if (!page?.total) return <Hint>{t("reply-no-fields")}</Hint>;

  function toggle({ line, tick }: FieldRow): void {
    change((now) => call("tick_field", { id, reply: now, node: line.node, kept: tick !== "all" }));
  }

  return (
    <>
      <Sizes whole={whole} kept={kept} change={change} />
      <TreeSearch state={state} />
      <TreeRows
        label={t("reply-choose-fields")}
        state={state}
        page={page}
        unkeyed={() => "*"}
        rowProps={({ tick }) => ({ "aria-checked": tick === "part" ? "mixed" : tick === "all" })}
        before={(row) => (
          <Checkbox
            className={styles.tick}
            tabIndex={-1}
            aria-label={row.pointer}
            title={row.pointer}
            checked={row.tick === "all"}
            ref={(input) => {
              if (input) input.indeterminate = row.tick === "part";
            }}
            // The focus stays with the tree, which takes the keys.
            onFocus={({ target }) => target.closest<HTMLElement>("[role=tree]")?.focus({ preventScroll: true })}
            onChange={() => toggle(row)}
          />
        )}
        after={({ share, line }) => (
          <span className={styles.size}>
            {share && <span className={styles.share}>{t("reply-share", { some: share[0], all: share[1] })}</span>}
            <RowTokens count={tokens?.[line.node]} />
          </span>
        )}
        onKey={({ key }, row) => {
          if (key === " ") toggle(row);
          return key === " ";
        }}
      />
      <ErrorState error={kept.error} />
    </>
  );
}
