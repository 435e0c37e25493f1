import { Eye, EyeOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { SecretState } from "../api";
import { t } from "../i18n";
import { Badge } from "./Badge";
import { CopyButton, IconButton, LinkButton } from "./Button";
import { Field, type FieldProps, useFieldControl } from "./Field";
import styles from "./SecretField.module.css";
import { useSteady } from "./typing";

interface SecretProps {
  state: SecretState;
  /** The new value. Blank keeps the stored one; undefined also means that Replace has not been pressed. */
  value: string | undefined;
  onChange: (value: string | undefined) => void;
  onGenerate?: () => void;
  onRemove?: () => void;
}

export function SecretField({ hint, ...props }: SecretProps & Omit<FieldProps, "children">): ReactNode {
  const unreadable = props.state === "unreadable" && t("ui-secret-unreadable-hint");
  const ownHint = props.value ? t("ui-secret-copy-now") : unreadable;
  const hints = useSteady(
    ownHint ? (
      <>
        {ownHint} {hint}
      </>
    ) : (
      hint
    ),
  );
  const stored = props.state !== "not_set" && props.value === undefined;
  return (
    <Field {...props} hint={hints}>
      {stored ? <StoredSecret {...props} /> : <NewSecret {...props} />}
    </Field>
  );
}

function StoredSecret({ state, onChange, onRemove }: SecretProps): ReactNode {
  return (
    <fieldset className={styles.box} {...useFieldControl()}>
      <span className={styles.stored}>
        <span className={styles.dots} aria-hidden />
        <Badge tone={state === "unreadable" ? "danger" : "success"}>{t(`ui-secret-${state}`)}</Badge>
      </span>
      <LinkButton onClick={() => onChange("")}>{t("ui-secret-replace")}</LinkButton>
      {onRemove && <LinkButton onClick={onRemove}>{t("ui-remove")}</LinkButton>}
    </fieldset>
  );
}

function NewSecret({ state, value, onChange, onGenerate }: SecretProps): ReactNode {
  const [visible, setVisible] = useState(false);
  const replacing = state !== "not_set";
  return (
    <div className={styles.box}>
      <input
        type={visible ? "text" : "password"}
        autoComplete="off"
        autoCorrect="off"
        spellCheck={false}
        // biome-ignore lint/a11y/noAutofocus: it takes the place of the Replace button, which had the focus.
        autoFocus={value === ""}
        placeholder={t(replacing ? "ui-secret-blank-keeps" : "ui-secret-not-set")}
        value={value ?? ""}
        onChange={(event) => onChange(event.target.value || (replacing ? "" : undefined))}
        {...useFieldControl()}
      />
      {value && (
        <>
          <IconButton
            size="small"
            icon={visible ? EyeOff : Eye}
            label={t(visible ? "ui-secret-hide" : "ui-secret-show")}
            onClick={() => setVisible(!visible)}
          />
          <CopyButton text={value} />
        </>
      )}
      {onGenerate && <LinkButton onClick={onGenerate}>{t("ui-secret-generate")}</LinkButton>}
      {replacing && <LinkButton onClick={() => onChange(undefined)}>{t("ui-secret-keep")}</LinkButton>}
    </div>
  );
}
