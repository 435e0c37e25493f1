import type { ReactNode } from "react";
import type { Finding, JsonText } from "../../api";
import { CodeEditor, Field } from "../../components";
import { t } from "../../i18n";

interface Props {
  schema: JsonText;
  value: JsonText;
  onChange: (value: JsonText) => void;
  findings?: Finding[];
}

export function ArgumentsEditor({ value, onChange, findings }: Props): ReactNode {
  return (
    <Field label={t("call-arguments")} findings={findings}>
      <CodeEditor value={value} onChange={onChange} />
    </Field>
  );
}
