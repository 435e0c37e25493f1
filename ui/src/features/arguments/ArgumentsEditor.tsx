import { type ReactNode, useState } from "react";
import { call, type Finding, type JsonText } from "../../api";
import { Hint, LinkButton, lazy, Row, Segmented, Stack, toast } from "../../components";
import { t } from "../../i18n";
import { editsSettled } from "../../state/jsonEdits";
import { ArgumentForm } from "./ArgumentForm";

const ArgumentsJson = lazy(() => import("./ArgumentsJson"));

export interface ArgumentsProps {
  schema: JsonText;
  value: JsonText;
  onChange: (value: JsonText) => void;
  /** What a call found. With any, the form also points out required fields that are still blank. */
  findings?: readonly Finding[];
  /** Never adds the blanks of required fields, for arguments that may leave them out on purpose. */
  asGiven?: boolean;
}

type Mode = "form" | "json";

export default function ArgumentsEditor(props: ArgumentsProps): ReactNode {
  const { schema, value, onChange } = props;
  const [mode, setMode] = useState<Mode>("form");
  const [unfinishedExample, setUnfinishedExample] = useState<JsonText>();
  const [wasJson, setWasJson] = useState(false);

  async function show(next: Mode): Promise<void> {
    await editsSettled();
    setWasJson(true);
    setMode(next);
  }

  async function fill(): Promise<void> {
    await editsSettled();
    const example = await call("example_arguments", { schema });
    setUnfinishedExample(example.complete ? undefined : example.arguments);
    onChange(example.arguments);
  }

  const modes = (["form", "json"] as const).map((name) => ({ value: name, label: t(`arguments-${name}`) }));
  const needsHand = unfinishedExample === value;
  return (
    <Stack gap={10} data-field="arguments">
      <Row spread wrap>
        <Segmented aria-label={t("arguments-view")} value={mode} options={modes} onChange={show} />
        <LinkButton onClick={() => fill().catch(toast.error)}>{t("arguments-fill")}</LinkButton>
      </Row>
      {needsHand && <Hint>{t("arguments-example-unfinished")}</Hint>}
      {mode === "form" ? (
        <ArgumentForm
          {...props}
          strict={needsHand}
          asGiven={props.asGiven || wasJson}
          onShowJson={() => show("json")}
        />
      ) : (
        <ArgumentsJson {...props} />
      )}
    </Stack>
  );
}
