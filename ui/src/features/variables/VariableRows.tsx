import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Finding, JsonText, Toolset } from "../../api";
import { Findings, IconButton, LinkButton, ParsedInput, Row, Select, Stack, TextArea } from "../../components";
import { useRowKeys } from "../../forms/rowKeys";
import { t } from "../../i18n";
import { LongList } from "../arguments/LongList";
import { stringIn } from "./meaning";
import styles from "./variables.module.css";

type Variables = Toolset["variables"];
type Entry = [name: string, value: JsonText];

const BLANK: Entry = ["", '""'];
const MOST_INHERITED = 6;

interface Props {
  /** An environment in an old draft has none. */
  variables?: Variables;
  onChange: (variables: Variables) => void;
  /** Their path in the settings. */
  path: string;
  findings: readonly Finding[];
  /** The toolset's, which an environment is offered to give values of its own. */
  inherited?: Variables;
}

export function VariableRows({ variables = {}, onChange, path, findings, inherited = {} }: Props): ReactNode {
  // A row with nothing in it is no variable yet, so it is kept here.
  const [blankAt, setBlankAt] = useState<number>();
  const [added, setAdded] = useState<string>();
  const written = Object.entries(variables) as Entry[];
  const rows = blankAt === undefined || "" in variables ? written : written.toSpliced(blankAt, 0, BLANK);
  const names = rows.map(([name]) => name);
  const keys = useRowKeys(names);

  function write(next: Entry[]): void {
    const blank = next.findIndex(([name, value]) => name === BLANK[0] && value === BLANK[1]);
    const filled = next.filter((_, index) => index !== blank);
    setBlankAt(blank < 0 ? undefined : blank);
    if (JSON.stringify(filled) !== JSON.stringify(written)) onChange(Object.fromEntries(filled));
  }

  function add(entry: Entry): void {
    setAdded(entry[0]);
    if (!names.includes(entry[0])) write([...rows, entry]);
  }

  const others = (Object.entries(inherited) as Entry[]).filter(([name]) => name && !names.includes(name));
  return (
    <Stack gap={6} data-field={path} onBlur={() => setAdded(undefined)}>
      <LongList items={rows} rowHeight={38} className={styles.rows}>
        {(entry, index) => (
          <VariableRow
            key={keys[index]}
            entry={entry}
            isNew={entry[0] === added}
            // An object would move a key that is a number to its start.
            isFree={(name) => !/^\d+$/.test(name) && !names.toSpliced(index, 1).includes(name)}
            findings={findings.filter(({ field }) => field === `${path}.${entry[0]}`)}
            onChange={(next) => write(next ? rows.with(index, next) : rows.toSpliced(index, 1))}
          />
        )}
      </LongList>
      <Row wrap style={{ gap: "4px 16px" }}>
        <LinkButton icon={Plus} onClick={() => add(BLANK)}>
          {t("names-add")}
        </LinkButton>
        {others.slice(0, MOST_INHERITED).map((entry) => (
          <LinkButton
            key={entry[0]}
            icon={Plus}
            aria-label={t("names-own", { name: entry[0] })}
            title={t("names-own", { name: entry[0] })}
            onClick={() => add(entry)}
          >
            <code>{entry[0]}</code>
          </LinkButton>
        ))}
      </Row>
    </Stack>
  );
}

interface RowProps {
  entry: Entry;
  isNew: boolean;
  isFree: (name: string) => boolean;
  findings: Finding[];
  /** Null removes it. */
  onChange: (entry: Entry | null) => void;
}

function VariableRow({ entry: [name, value], isNew, isFree, findings, onChange }: RowProps): ReactNode {
  // JSON that is being typed stays JSON, also where it is a string for the moment.
  const [typedJson, setTypedJson] = useState<JsonText>();
  const string = typedJson === value ? undefined : stringIn(value);
  const [text, isJson] = [string ?? value, string === undefined];

  function set(text: string, asJson: boolean): void {
    setTypedJson(asJson ? text : undefined);
    onChange([name, asJson ? text : JSON.stringify(text)]);
  }

  return (
    <div className={styles.row} data-variable={name}>
      <ParsedInput
        aria-label={t("names-name")}
        placeholder={t("names-name-placeholder")}
        autoFocus={isNew && !name}
        value={name}
        write={String}
        read={(typed) => (isFree(typed.trim()) ? typed.trim() : undefined)}
        refusal={t("names-name-refused")}
        onChange={(next) => onChange([next, value])}
      />
      <Select
        aria-label={t("names-type", { name })}
        value={isJson ? "JSON" : "string"}
        options={["string", "JSON"].map((type) => ({ value: type, label: type }))}
        onChange={(type) => set(text, type === "JSON")}
      />
      <TextArea
        code
        rows={1}
        className={isJson ? styles.json : undefined}
        aria-label={t("names-value", { name })}
        placeholder={t(isJson ? "parameters-value-json" : "names-value-placeholder")}
        autoFocus={isNew && Boolean(name)}
        value={text}
        onChange={(next) => set(next, isJson)}
      />
      <IconButton icon={X} size="small" label={t("names-remove", { name })} onClick={() => onChange(null)} />
      <div className={styles.findings}>
        <Findings findings={findings} compact />
      </div>
    </div>
  );
}
