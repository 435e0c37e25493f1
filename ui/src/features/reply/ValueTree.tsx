import { type KeyboardEvent, type ReactNode, useContext } from "react";
import { call, copyText, type HeldText, useCommand, type ValueRow } from "../../api";
import { Button, CopyButton, ErrorState, MaskedText, Row, toast } from "../../components";
import { t } from "../../i18n";
import { RowTokens } from "../cost/Tokens";
import { useTokens } from "./heldText";
import styles from "./reply.module.css";
import { wholeText } from "./TextCard";
import { rowAt, TreeRows } from "./TreeRows";
import { TreeSearch } from "./TreeSearch";
import { useTreeState } from "./treeState";
import { ValueActionsContext } from "./valueActions";
import { rowsAround } from "./viewport";

/** A longer value may not fit its row, so it is also shown under the tree. */
const FITS_A_ROW = 24;

const valueAt = (id: number, node: number): Promise<string> => call("whole_value", { id, node });
const pointerTo = async (id: number, node: number): Promise<string> =>
  (await call("value_detail", { id, node }))?.pointer ?? "";

function Chosen({ id, node }: { id: number; node: number }): ReactNode {
  const detail = useCommand("value_detail", { id, node }, { pure: true, keepPrevious: true }).data;
  const actions = useContext(ValueActionsContext);
  return (
    <div className={styles.chosen} data-chosen>
      <code className="truncate">{detail && <MaskedText text={detail.pointer.slice(0, 1000)} />}</code>
      {actions.length > 0 && (
        <Row wrap>
          {actions.map(({ label, icon, key, run }) => (
            <Button
              key={key}
              size="small"
              icon={icon}
              title={`${label} (${key})`}
              aria-keyshortcuts={key}
              onClick={() => run(id, node).catch(toast.error)}
            >
              {label}
            </Button>
          ))}
        </Row>
      )}
      <Row gap={16} wrap>
        <CopyButton size="small" label={t("reply-copy-value")} text={() => valueAt(id, node)} />
        <CopyButton size="small" label={t("reply-copy-pointer")} text={() => pointerTo(id, node)} />
      </Row>
      {detail?.text && detail.text.length > FITS_A_ROW && (
        <pre>
          <MaskedText text={detail.text} />
        </pre>
      )}
    </div>
  );
}

/** A JSON text's values, to fold, search and copy. */
export function ValueTree({ title, held }: { title: string; held: HeldText }): ReactNode {
  const { id } = held;
  const state = useTreeState(id, "find_value");
  const actions = useContext(ValueActionsContext);
  const wanted = { id, folds: state.folds, ...rowsAround(state.top) };
  const { data: page, error } = useCommand("value_rows", wanted, { pure: true, keepPrevious: true });
  // Not before the whole is counted, or each scroll would leave a command waiting for that.
  const counted = useTokens(held) !== undefined && page ? { id, nodes: page.rows.map(({ line }) => line.node) } : null;
  const tokens = useCommand("value_tokens", counted, { pure: true, keepPrevious: true }).data;
  if (!page) return <ErrorState error={error} />;

  function onKey({ code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent, { line }: ValueRow): boolean {
    if (!ctrlKey && !metaKey) {
      const action = actions.find(({ key }) => code === `Key${key}` && !altKey);
      action?.run(id, line.node).catch(toast.error);
      return action !== undefined;
    }
    if (code !== "KeyC") return false;
    (shiftKey ? pointerTo : valueAt)(id, line.node)
      .then(copyText)
      .then(() => toast(t("ui-copied")), toast.error);
    return true;
  }

  const chosen = rowAt(page, state.cursor);
  return (
    <>
      <TreeSearch state={state}>
        <CopyButton size="small" text={() => wholeText({ text: "", held })} />
      </TreeSearch>
      <TreeRows
        label={title}
        state={state}
        page={page}
        unkeyed={({ line }) => `[${line.place}]`}
        after={({ line }) => <RowTokens count={tokens?.[line.node]} />}
        onKey={onKey}
      />
      {chosen && <Chosen id={id} node={chosen.line.node} />}
    </>
  );
}
