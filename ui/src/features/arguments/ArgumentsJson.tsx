import { type ReactNode, useCallback } from "react";
import { call } from "../../api";
import { Findings } from "../../components";
import { t } from "../../i18n";
import type { ArgumentsProps } from "./ArgumentsEditor";
import { CheckedJson } from "./CheckedJson";
import { otherThanViolations } from "./findings";

export default function ArgumentsJson({ schema, value, onChange, findings }: ArgumentsProps): ReactNode {
  const locate = useCallback((text: string) => call("locate_violations", { schema, arguments: text }), [schema]);
  return (
    <>
      <CheckedJson
        label={t("arguments-json-label")}
        value={value}
        onChange={onChange}
        locate={locate}
        maxHeight={320}
      />
      <Findings findings={otherThanViolations(findings)} compact />
    </>
  );
}
