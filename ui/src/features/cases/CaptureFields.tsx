import type { ReactNode } from "react";
import { type Case, type Finding, findingsIn } from "../../api";
import { TextInput } from "../../components";
import { t } from "../../i18n";
import { VariableInput } from "../variables/VariableInput";
import { PairRows } from "./PairRows";

interface Props {
  capture: Case["capture"];
  findings: Finding[];
  onChange: (capture: Case["capture"]) => void;
  onRepeat: (repeats: boolean) => void;
}

export function CaptureFields({ capture, findings, onChange, onRepeat }: Props): ReactNode {
  return (
    <PairRows
      name="capture"
      label={t("cases-captures")}
      hint={t("cases-captures-hint")}
      add={t("cases-add-capture")}
      findings={findingsIn(findings, "capture")}
      pairs={capture}
      onChange={onChange}
      drawKey={(input) => <TextInput code aria-label={t("cases-capture-name")} placeholder="order" {...input} />}
      between="←"
      drawValue={(input) => <VariableInput aria-label={t("cases-capture-pointer")} placeholder="/id" {...input} />}
      repeated={(name) => ({ code: "cases-capture-repeated", args: { name } })}
      onRepeat={onRepeat}
    />
  );
}
