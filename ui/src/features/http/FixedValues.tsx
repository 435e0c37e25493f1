import { Lock, LockOpen, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { FixedValue, HttpPlace, SecretKind, SecretOwner } from "../../api";
import { Findings, Hint, IconButton, LinkButton, Row, Select, Stack, TextInput } from "../../components";
import { newRowId, replaced } from "../../forms/rows";
import { StoredSecretField, useSecretStates } from "../../forms/StoredSecretField";
import { t } from "../../i18n";
import { useDraft, useToolset } from "../../state";
import { useBinding } from "./binding";
import styles from "./http.module.css";

const BESIDE_BODY: HttpPlace[] = ["header", "query", "cookie"];
const PLACES: HttpPlace[] = [...BESIDE_BODY, "path", "body", "whole_body"];

/** What every call sends and the model never sees. */
export function FixedValues(): ReactNode {
  const { binding, change, findingsAt } = useBinding();
  const fixed = binding.fixed ?? [];
  const add = (): void => change({ fixed: [...fixed, { uid: newRowId(), place: "header", name: "", value: "" }] });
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
        <LinkButton icon={Plus} onClick={add}>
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

function FixedRow({ fixed: { uid, place, name, value }, onChange, onRemove }: RowProps): ReactNode {
  const form = useDraft();
  const places = useToolset().profile.fields.includes("http_binding") ? PLACES : [...new Set([...BESIDE_BODY, place])];
  const stateOf = useSecretStates(form);
  const isProtected = value === null;
  const kind = kindOf(uid);
  const isShared = (key: string): boolean => stateOf({ type: "toolset" }, kindOf(key)) !== "not_set";
  // The toolset's value serves every tool that sends it, unless the tool has its own.
  const owner: SecretOwner | null = stateOf(null, kind) === "not_set" && isShared(uid) ? { type: "toolset" } : null;
  const findsShared = !form.saved.http.fixed?.some((row) => row.uid === uid) && isShared(name);

  function toggleProtection(): void {
    form.typeSecret(owner, kind, value || undefined);
    onChange({ value: isProtected ? "" : null });
  }

  function remove(): void {
    form.typeSecret(owner, kind, undefined);
    onRemove();
  }

  return (
    <div className={styles.fixed}>
      <Select
        aria-label={t("http-fixed-place-label")}
        value={place}
        options={places.map((option) => ({ value: option, label: t(`http-place-${option}`) }))}
        onChange={(next) => onChange({ place: next })}
      />
      <TextInput
        code
        aria-label={t("http-fixed-name")}
        placeholder="X-Api-Version"
        value={name}
        onChange={(next) => onChange({ name: next })}
      />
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
            kind={kind}
            label={t("http-fixed-value-of", { name })}
            note={owner && t("form-shared")}
            hint={findsShared && t("http-fixed-shared")}
          />
        </div>
      )}
    </div>
  );
}
