import { type ReactNode, useCallback } from "react";
import { call } from "../../api";
import { Findings } from "../../components";
import { t } from "../../i18n";
import { useEditorVariables } from "../variables/editor";
import { useInCase } from "../variables/scope";
import type { ArgumentsProps } from "./ArgumentsEditor";
import { CheckedJson } from "./CheckedJson";
import { otherThanViolations } from "./findings";

export default function ArgumentsJson({ schema, value, onChange, findings }: ArgumentsProps): ReactNode {
  const in_case = useInCase();
  const { extensions, overlay } = useEditorVariables(value);
  const locate = useCallback(
    (text: string) => call("locate_violations", { schema, arguments: text, in_case }),
    [schema, in_case],
  );
  return (
    <>
      <CheckedJson
        label={t("arguments-json-label")}
        value={value}
        onChange={onChange}
        locate={locate}
        maxHeight={320}
        extensions={in_case ? extensions : undefined}
      />
      {in_case && overlay}
      <Findings findings={otherThanViolations(findings)} compact />
    </>
  );
}
