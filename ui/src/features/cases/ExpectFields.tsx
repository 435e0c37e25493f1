import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Expect, type Finding, findingsIn } from "../../api";
import {
  Callout,
  Columns,
  Field,
  IconButton,
  LinkButton,
  NumberInput,
  Row,
  Section,
  Select,
  STATUSES,
  Stack,
  TextInput,
} from "../../components";
import { t } from "../../i18n";
import { same } from "../../state/draft";

interface Props {
  expect: Expect;
  findings: Finding[];
  onChange: (expect: Expect) => void;
  /** Told whether two rows share a pointer, of which the map can hold only one. */
  onRepeat: (repeats: boolean) => void;
}

type Pair = [pointer: string, value: string];

const isFilled = ([pointer, value]: Pair): boolean => Boolean(pointer || value);

function repeatedPointer(pairs: Pair[]): string | undefined {
  const pointers = pairs.filter(isFilled).map(([pointer]) => pointer);
  return pointers.find((pointer, index) => pointers.indexOf(pointer) < index);
}

export function ExpectFields({ expect, findings, onChange, onRepeat }: Props): ReactNode {
  // Rows are kept apart from the map, in which two that share a pointer while being typed would become one.
  const [pairs, setPairs] = useState(() => Object.entries(expect.json) as Pair[]);
  // The map also changes by a merge with a newer save.
  if (!same(Object.fromEntries(pairs.filter(isFilled)), expect.json)) setPairs(Object.entries(expect.json) as Pair[]);
  const edit = (patch: Partial<Expect>): void => onChange({ ...expect, ...patch });

  function editPairs(next: Pair[]): void {
    setPairs(next);
    onRepeat(repeatedPointer(next) !== undefined);
    edit({ json: Object.fromEntries(next.filter(isFilled)) });
  }

  const repeated = repeatedPointer(pairs);

  const outcomes = (["success", "failure"] as const).map((value) => ({ value, label: t(`cases-${value}`) }));
  const add = <LinkButton onClick={() => setPairs([...pairs, ["", ""]])}>{t("cases-add-value")}</LinkButton>;
  return (
    <Section title={t("cases-expect")}>
      <Columns min={140}>
        <Field label={t("cases-outcome")}>
          <Select
            value={expect.ok ? "success" : "failure"}
            options={outcomes}
            onChange={(outcome) => edit({ ok: outcome === "success" })}
          />
        </Field>
        <Field label={t("cases-status")} findings={findingsIn(findings, "expect.status")}>
          <NumberInput
            optional
            range={STATUSES}
            placeholder={t("cases-any")}
            value={expect.status}
            onChange={(status) => edit({ status })}
          />
        </Field>
        <Field label={t("cases-max-ms")}>
          <NumberInput
            optional
            placeholder={t("cases-any")}
            value={expect.max_ms}
            onChange={(most) => edit({ max_ms: most })}
          />
        </Field>
      </Columns>
      <Field label={t("cases-contains")}>
        <TextInput code value={expect.contains ?? ""} onChange={(text) => edit({ contains: text || null })} />
      </Field>
      <Field
        label={t("cases-values")}
        aside={add}
        hint={t("cases-values-hint")}
        findings={findingsIn(findings, "expect.json")}
      >
        <Stack gap={6}>
          {pairs.map(([pointer, value], index) => (
            <Row key={index}>
              <TextInput
                code
                aria-label={t("cases-pointer")}
                placeholder="/tier"
                value={pointer}
                onChange={(text) => editPairs(pairs.with(index, [text, value]))}
              />
              =
              <TextInput
                code
                aria-label={t("cases-value")}
                placeholder={'"gold"'}
                value={value}
                onChange={(text) => editPairs(pairs.with(index, [pointer, text]))}
              />
              <IconButton icon={X} label={t("ui-remove")} onClick={() => editPairs(pairs.toSpliced(index, 1))} />
            </Row>
          ))}
          {repeated !== undefined && (
            <Callout tone="danger">{t("cases-pointer-repeated", { pointer: repeated })}</Callout>
          )}
        </Stack>
      </Field>
    </Section>
  );
}
