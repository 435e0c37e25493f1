import { Plus, SlidersHorizontal, X } from "lucide-react";
import { type Dispatch, type ReactNode, type SetStateAction, useRef, useState } from "react";
import { asFindings, type ValueKind } from "../../api";
import {
  Checkbox,
  confirm,
  cx,
  Findings,
  IconButton,
  LinkButton,
  memo,
  Select,
  TextArea,
  TextInput,
  toast,
} from "../../components";
import { useRowKeys } from "../../forms/rowKeys";
import { say, t } from "../../i18n";
import { useTyping } from "../../state/jsonEdits";
import { LongList } from "../arguments/LongList";
import { childPath, focusControl, type ShownRow, useList, useRow } from "./context";
import { Details, Gist, kindOptions } from "./Details";
import { Handle } from "./Handle";
import styles from "./list.module.css";
import { OwnSecret, PlaceCell, SendingDetails, SetterCells } from "./Sending";

const FILE_KINDS = ["file", "files"] as const;
type FileKind = (typeof FILE_KINDS)[number];

interface RowsProps {
  rows: ShownRow[];
  path: string;
  parent?: string;
  /** More rows of the same table, and more links under it. */
  after?: ReactNode;
  links?: ReactNode;
}

export function Rows({ rows, path, parent, after, links }: RowsProps): ReactNode {
  const { change } = useRow(path);
  const keys = useRowKeys(rows.map(({ name }) => name));
  const [opened, setOpened] = useState<readonly number[]>([]);

  async function add(): Promise<void> {
    await change("add");
    focusControl(childPath(path, rows.length), "name");
  }

  return (
    <>
      <div data-rows>
        <LongList items={rows} rowHeight={37}>
          {(row, index) => (
            <Parameter
              key={keys[index]}
              rowKey={keys[index] ?? index}
              row={row}
              parent={path}
              index={index}
              open={opened.includes(keys[index] ?? index)}
              setOpened={setOpened}
            />
          )}
        </LongList>
      </div>
      {after}
      <div className={styles.footer}>
        <LinkButton icon={Plus} data-control={`${path}/add`} onClick={add}>
          <span className="truncate">
            {parent === undefined ? t("parameters-add") : t("parameters-add-to", { name: parent })}
          </span>
        </LinkButton>
        {links}
      </div>
    </>
  );
}

export function Unshown({ keywords }: { keywords: readonly string[] }): ReactNode {
  const { showSchema } = useList();
  if (keywords.length === 0) return null;
  return (
    <p className={styles.unshown}>
      {t("parameters-unshown")} <code>{keywords.slice(0, 12).join(", ")}</code>{" "}
      <LinkButton onClick={showSchema}>{t("parameters-open-schema")}</LinkButton>
    </p>
  );
}

interface ParameterProps {
  row: ShownRow;
  rowKey: number;
  parent: string;
  index: number;
  open: boolean;
  /** Sets the keys of the rows that show their options. */
  setOpened: Dispatch<SetStateAction<readonly number[]>>;
}

const Parameter = memo(function Parameter({ row, rowKey, parent, index, open, setOpened }: ParameterProps): ReactNode {
  const path = childPath(parent, index);
  const { scalarsOnly, showSchema, startRenaming } = useList();
  const { change, type, send, foresee } = useRow(path);
  const setOpen = (wanted: boolean): void =>
    setOpened((opened) => (wanted ? [...opened, rowKey] : opened.filter((other) => other !== rowKey)));
  const name = useTyping(row.name, (text) => type({ name: text }));
  const nameAtFocus = useRef(row.name);

  /** The schema holds the last prefix that was a usable name, which nobody meant. */
  function leaveName(): void {
    if (!name.error) return;
    toast.error(name.error);
    name.forget();
    void change({ name: nameAtFocus.current });
  }

  async function remove(): Promise<void> {
    const inRequest = await foresee("remove");
    const question = {
      title: t("parameters-remove-title", { name: row.name }),
      body: [t("parameters-remove-body"), inRequest && say(inRequest)].filter(Boolean).join(" "),
      action: t("ui-remove"),
      danger: true,
    };
    if (!(await confirm(question))) return;
    await change("remove");
    focusControl(parent, "add");
  }

  async function setKind(kind: ValueKind | FileKind): Promise<void> {
    if (kind === "file" || kind === "files") return send({ file: { several: kind === "files" } }).catch(toast.error);
    await change({ kind });
    if (kind === "array") setOpen(true);
  }

  const { sending } = row;
  const { name: sentAs, style, content_type } = sending?.placed?.placement ?? {};
  const isSentApart = Boolean(sentAs || content_type) || (style !== undefined && style !== "file");
  const unshown = sending?.is_file ? [] : row.unshown;
  // Pydantic gives every property a title, which only repeats its name.
  const hasRules = unshown.some((keyword) => keyword !== "title");
  const hasMore = Boolean(row.choices || row.default) || row.nullable || hasRules || isSentApart;
  const isOffered = !sending || (sending.own === null && !sending.inherited);
  const fileKind = sending?.is_file && (row.kind === "array" ? "files" : "file");
  const fileKinds = FILE_KINDS.filter((kind) => kind === fileKind || sending?.[`takes_${kind}`]);
  const description = <Description row={row} path={path} />;
  const of = { name: row.name };
  return (
    <div className={styles.parameter} data-parameter={row.name} data-index={index}>
      <div className={styles.row}>
        <Handle parent={parent} index={index} name={row.name} />
        <TextInput
          code
          quiet
          className={styles.name}
          aria-label={t("parameters-name-of", { number: path })}
          aria-invalid={Boolean(name.error)}
          data-control={`${path}/name`}
          value={name.value}
          onChange={name.onChange}
          onFocus={() => {
            nameAtFocus.current = row.name;
            startRenaming();
          }}
          onBlur={leaveName}
        />
        {row.kind === null ? (
          <LinkButton
            className={cx(styles.kind, styles.summary)}
            title={t("parameters-edit-type")}
            onClick={showSchema}
          >
            <span className="truncate">{row.summary}</span>
          </LinkButton>
        ) : (
          <Select
            quiet
            className={styles.kind}
            aria-label={t("parameters-type-of", of)}
            value={fileKind || row.kind}
            options={[...kindOptions(row.kind, scalarsOnly), ...fileKinds.map((value) => ({ value, label: value }))]}
            onChange={setKind}
          />
        )}
        {sending && <PlaceCell name={row.name} path={path} sending={sending} />}
        {sending ? (
          <SetterCells name={row.name} path={path} sending={sending}>
            {description}
          </SetterCells>
        ) : (
          description
        )}
        {isOffered && (
          <Checkbox
            className={styles.required}
            aria-label={t("parameters-required-of", of)}
            checked={row.required}
            onChange={(required) => change({ required })}
          />
        )}
        {(!scalarsOnly || hasMore || open) && (
          <IconButton
            icon={SlidersHorizontal}
            size="small"
            className={cx(styles.more, hasMore && styles.hasMore)}
            label={t("parameters-more-of", of)}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          />
        )}
        <IconButton
          icon={X}
          size="small"
          className={styles.remove}
          label={t("parameters-remove", of)}
          onClick={() => remove().catch(toast.error)}
        />
      </div>
      <div className={styles.below}>
        <Findings findings={[...asFindings(name.error), ...row.findings]} compact />
        {typeof sending?.own === "number" && <OwnSecret index={sending.own} />}
        {!open && isOffered && !fileKind && <Gist row={row} />}
        {open && (
          <div className={styles.details}>
            {sending && <SendingDetails name={row.name} path={path} sending={sending} />}
            {!fileKind && <Details row={row} path={path} />}
            <Unshown keywords={unshown} />
          </div>
        )}
      </div>
      {row.children && isOffered && (
        <div className={styles.children}>
          <Rows rows={row.children} path={path} parent={row.name} />
        </div>
      )}
    </div>
  );
});

function Description({ row, path }: { row: ShownRow; path: string }): ReactNode {
  const { type } = useRow(path);
  const { value, onChange } = useTyping(row.description, (description) => type({ description }));
  // An input would drop line breaks, but hundreds of growing text areas are slow to lay out.
  const [hasLines, setHasLines] = useState(false);
  if (!hasLines && value.includes("\n")) setHasLines(true);
  const common = {
    quiet: true,
    className: styles.description,
    "aria-label": t("parameters-description-of", { name: row.name }),
    placeholder: t("parameters-description-hint"),
    value,
    onChange,
  };
  return hasLines ? <TextArea rows={1} {...common} /> : <TextInput title={value} {...common} />;
}
