import { Lock, LockOpen, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { FixedValue, HttpPlace, SecretKind, SecretOwner } from "../../api";
import { Findings, Hint, IconButton, LinkButton, Row, Select, Stack, TextInput } from "../../components";
import { replaced } from "../../forms/rows";
import { StoredSecretField, useSecretStates } from "../../forms/StoredSecretField";
import { t } from "../../i18n";
import { useDraft } from "../../state";
import { useBinding } from "./binding";
import styles from "./http.module.css";

const PLACES: HttpPlace[] = ["header", "query", "cookie", "body"];

/** What every call sends and the model never sees. */
export function FixedValues(): ReactNode {
  const { binding, change, findingsAt } = useBinding();
  const fixed = binding.fixed ?? [];
  return (
    <Stack gap={8} data-field="http.fixed">
      {fixed.length > 0 && (
        <div>
          <h3 className={styles.heading}>{t("http-fixed")}</h3>
          <Hint>{t("http-fixed-hint")}</Hint>
        </div>
      )}
      {fixed.map((value, index) => (
        <FixedRow
          key={index}
          fixed={value}
          onChange={(patch) => change({ fixed: replaced(fixed, index, patch) })}
          onRemove={() => change({ fixed: fixed.filter((other) => other !== value) })}
        />
      ))}
      <Findings findings={findingsAt("fixed")} compact />
      <Row>
        <LinkButton icon={Plus} onClick={() => change({ fixed: [...fixed, { place: "header", name: "", value: "" }] })}>
          {t("http-fixed-add")}
        </LinkButton>
      </Row>
    </Stack>
  );
}

function kindOf(key: string): SecretKind {
  return { type: "protected", instance: "", key };
}

interface RowProps {
  fixed: FixedValue;
  onChange: (patch: Partial<FixedValue>) => void;
  onRemove: () => void;
}

function FixedRow({ fixed: { place, name, value }, onChange, onRemove }: RowProps): ReactNode {
  const form = useDraft();
  const stateOf = useSecretStates(form);
  const isProtected = value === null;
  // The toolset's value serves every tool that sends this name, unless the tool has its own.
  const ownerOf = (key: string): SecretOwner | null =>
    stateOf(null, kindOf(key)) === "not_set" && stateOf({ type: "toolset" }, kindOf(key)) !== "not_set"
      ? { type: "toolset" }
      : null;
  const owner = ownerOf(name);

  /** Takes back the protected value that was typed and not yet saved. */
  function takeTyped(): string | undefined {
    const typed = form.typedSecrets.find(({ kind }) => kind.type === "protected" && kind.key === name);
    if (typed) form.typeSecret(typed.owner, typed.kind, undefined);
    return typed?.value ?? undefined;
  }

  function rename(next: string): void {
    const typed = takeTyped();
    if (typed) form.typeSecret(ownerOf(next), kindOf(next), typed);
    onChange({ name: next });
  }

  function toggleProtection(): void {
    takeTyped();
    if (value) form.typeSecret(owner, kindOf(name), value);
    onChange({ value: isProtected ? "" : null });
  }

  function remove(): void {
    takeTyped();
    onRemove();
  }

  return (
    <div className={styles.fixed}>
      <Select
        aria-label={t("http-fixed-place-label")}
        value={place}
        options={PLACES.map((option) => ({ value: option, label: t(`http-place-${option}`) }))}
        onChange={(next) => onChange({ place: next })}
      />
      <TextInput code aria-label={t("http-fixed-name")} placeholder="X-Api-Version" value={name} onChange={rename} />
      {isProtected ? (
        <span className="muted">{t("http-fixed-protected")}</span>
      ) : (
        <TextInput
          code
          aria-label={t("http-fixed-value")}
          value={value}
          onChange={(next) => onChange({ value: next })}
        />
      )}
      <IconButton
        icon={isProtected ? Lock : LockOpen}
        label={t("http-fixed-protect")}
        aria-pressed={isProtected}
        disabled={!name}
        onClick={toggleProtection}
      />
      <IconButton icon={X} label={t("http-fixed-remove")} onClick={remove} />
      {isProtected && name && (
        <div className={styles.secret}>
          <StoredSecretField
            form={form}
            owner={owner}
            kind={kindOf(name)}
            label={t("http-fixed-value-of", { name })}
            note={owner && t("form-shared")}
          />
        </div>
      )}
    </div>
  );
}
