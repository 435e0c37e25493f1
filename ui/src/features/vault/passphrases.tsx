import { type ReactNode, useState } from "react";
import type { Finding } from "../../api";
import { Field, TextInput } from "../../components";
import { t } from "../../i18n";

interface PassphraseFieldProps {
  value: string;
  onChange: (value: string) => void;
  label?: string;
  hint?: string;
  findings?: readonly Finding[];
  autoFocus?: boolean;
}

export function PassphraseField({ label, hint, findings, ...input }: PassphraseFieldProps): ReactNode {
  return (
    <Field label={label ?? t("vault-ui-passphrase")} hint={hint} findings={findings}>
      <TextInput type="password" {...input} />
    </Field>
  );
}

interface NewPassphrase {
  value: string;
  fields: ReactNode;
  /** Whether it was typed the same way twice. If not, the fields say so. */
  confirmed: () => boolean;
}

export function useNewPassphrase({
  autoFocus = true,
  label,
}: Pick<PassphraseFieldProps, "autoFocus" | "label"> = {}): NewPassphrase {
  const [value, setValue] = useState("");
  const [again, setAgain] = useState("");
  const [submitted, setSubmitted] = useState(false);
  const shown = (code: string, applies: boolean): Finding[] =>
    submitted && applies
      ? [{ severity: "error", message: { code, args: {} }, field: null, pointer: null, tool: null, target: null }]
      : [];
  const fields = (
    <>
      <PassphraseField
        label={label}
        hint={t("vault-ui-passphrase-hint")}
        value={value}
        onChange={setValue}
        findings={shown("vault-passphrase-empty", value === "")}
        autoFocus={autoFocus}
      />
      <PassphraseField
        label={t("vault-ui-passphrase-again")}
        value={again}
        onChange={setAgain}
        findings={shown("vault-passphrases-differ", value !== again)}
      />
    </>
  );

  function confirmed(): boolean {
    setSubmitted(true);
    return value !== "" && value === again;
  }

  return { value, fields, confirmed };
}
