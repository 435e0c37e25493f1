import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { type FixedValue, findingsIn } from "../../api";
import { Checkbox, Field, IconButton, LinkButton, Stack, TextInput } from "../../components";
import { useRowKeys } from "../../forms/rowKeys";
import { newRowId } from "../../forms/rows";
import { StoredSecretField } from "../../forms/StoredSecretField";
import { t } from "../../i18n";
import { useToolsetDraft } from "../../state";
import { patched, secretKindOf, setBy } from "../parameters/fixedValues";
import { VariableInput } from "../variables/VariableInput";
import styles from "./programs.module.css";

const OWNER = { type: "toolset" } as const;

export function Variables(): ReactNode {
  const { toolset, findings, edit } = useToolsetDraft();
  const { fixed } = toolset;
  const keys = useRowKeys(fixed.map(({ uid }) => uid));
  const add = (): void => edit({ fixed: [...fixed, { uid: newRowId(), place: "env", name: "", value: "" }] });
  return (
    <Field
      label={t("programs-variables")}
      name="fixed"
      hint={t("programs-variables-hint")}
      findings={findingsIn(findings, "fixed")}
    >
      <Stack gap={8}>
        {fixed.map(
          (row, index) =>
            row.place === "env" && (
              <Variable
                key={keys[index]}
                row={row}
                onChange={(next) => edit({ fixed: next ? fixed.with(index, next) : fixed.toSpliced(index, 1) })}
              />
            ),
        )}
        <LinkButton icon={Plus} onClick={add}>
          {t("programs-variable-add")}
        </LinkButton>
      </Stack>
    </Field>
  );
}

/** `onChange` gets null to remove it. */
function Variable({ row, onChange }: { row: FixedValue; onChange: (row: FixedValue | null) => void }): ReactNode {
  const draft = useToolsetDraft();
  const [kind, label] = [secretKindOf(row.uid), t("programs-variable-value", { name: row.name })];

  function protect(isProtected: boolean): void {
    draft.typeSecret(OWNER, kind, (isProtected && row.value) || undefined);
    onChange(setBy(row, isProtected ? "protected" : "fixed"));
  }

  function remove(): void {
    draft.typeSecret(OWNER, kind, undefined);
    onChange(null);
  }

  return (
    <div className={styles.variable} data-variable={row.name}>
      <TextInput
        code
        aria-label={t("programs-variable-name")}
        placeholder="API_KEY"
        value={row.name}
        onChange={(name) => onChange({ ...row, name })}
      />
      {row.value === null ? (
        <StoredSecretField form={draft} owner={OWNER} kind={kind} label={label} className={styles.secret} />
      ) : (
        <VariableInput
          multiline
          aria-label={label}
          value={row.value}
          onChange={(value) => onChange(patched(row, { value, json: false, omit: false }))}
        />
      )}
      <div className={styles.beside}>
        <Checkbox label={t("programs-variable-protected")} checked={row.value === null} onChange={protect} />
      </div>
      <div className={styles.beside}>
        <IconButton icon={X} size="small" label={t("programs-variable-remove")} onClick={remove} />
      </div>
    </div>
  );
}
