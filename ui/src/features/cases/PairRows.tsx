import { X } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { errorFinding, type Finding, type Message } from "../../api";
import { Field, IconButton, LinkButton, Row, Stack } from "../../components";
import { useRowKeys } from "../../forms/rowKeys";
import { t } from "../../i18n";
import { same } from "../../state/draft";

type Pair = [key: string, value: string];
type Input = (props: { value: string; onChange: (text: string) => void }) => ReactNode;

interface Props {
  /** The model's field. */
  name: string;
  label: string;
  hint: string;
  add: string;
  findings: Finding[];
  pairs: Record<string, string>;
  onChange: (pairs: Record<string, string>) => void;
  drawKey: Input;
  between: string;
  drawValue: Input;
  /** Words for a key that two rows share, of which the map can hold only one. */
  repeated: (key: string) => Message;
  onRepeat: (repeats: boolean) => void;
}

const isFilled = ([key, value]: Pair): boolean => Boolean(key || value);
const asMap = (rows: Pair[]): Record<string, string> => Object.fromEntries(rows.filter(isFilled));

function repeatedKey(rows: Pair[]): string | undefined {
  const keys = rows.filter(isFilled).map(([key]) => key);
  return keys.find((key, index) => keys.indexOf(key) < index);
}

/** A map of texts as rows of two inputs. */
export function PairRows({ pairs, onChange, drawKey, drawValue, ...props }: Props): ReactNode {
  // Rows are kept apart from the map, in which two that share a key while being typed would become one.
  const [rows, setRows] = useState(() => Object.entries(pairs));
  // The map also changes by a merge with a newer save.
  if (!same(asMap(rows), pairs)) setRows(Object.entries(pairs));
  const keys = useRowKeys(rows.map(([key]) => key));
  const repeated = repeatedKey(rows);
  const tell = useEffectEvent(props.onRepeat);
  useEffect(() => tell(repeated !== undefined), [repeated]);

  function edit(next: Pair[]): void {
    setRows(next);
    onChange(asMap(next));
  }

  const repeats = repeated === undefined ? [] : [errorFinding(props.repeated(repeated))];
  const add = <LinkButton onClick={() => setRows([...rows, ["", ""]])}>{props.add}</LinkButton>;
  return (
    <Field
      name={props.name}
      label={props.label}
      aside={add}
      hint={props.hint}
      findings={[...props.findings, ...repeats]}
    >
      <Stack gap={6}>
        {rows.map(([key, value], index) => (
          <Row key={keys[index]}>
            {drawKey({ value: key, onChange: (text) => edit(rows.with(index, [text, value])) })}
            {props.between}
            {drawValue({ value, onChange: (text) => edit(rows.with(index, [key, text])) })}
            <IconButton icon={X} label={t("ui-remove")} onClick={() => edit(rows.toSpliced(index, 1))} />
          </Row>
        ))}
      </Stack>
    </Field>
  );
}
