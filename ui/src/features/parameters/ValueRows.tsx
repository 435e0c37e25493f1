import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { FixedValue, HttpPlace, Setter } from "../../api";
import { cx, IconButton, LinkButton, Select, TextInput } from "../../components";
import { useRowKeys } from "../../forms/rowKeys";
import { newRowId } from "../../forms/rows";
import { t } from "../../i18n";
import {
  ProtectedField,
  patched,
  SetterSelect,
  secretKindOf,
  setBy,
  setterOf,
  setterOptions,
  useSecretOwner,
  ValueCell,
  type ValuesForm,
} from "./fixedValues";
import styles from "./list.module.css";

export const BESIDE_BODY: readonly HttpPlace[] = ["header", "query", "cookie"];

interface Props {
  form: ValuesForm;
  values: readonly FixedValue[];
  onChange: (values: FixedValue[]) => void;
  places: readonly HttpPlace[];
  /** The indexes of the values that their parameters' rows show. */
  shownElsewhere?: ReadonlySet<number>;
  /** Makes a parameter of a value, where that is possible. */
  onOffer?: (index: number) => void;
}

/** Fixed values that stand in for no parameter. */
export function ValueRows({ form, values, onChange, places, shownElsewhere, onOffer }: Props): ReactNode {
  // A name may pass through a parameter's on its way, and its row must not go meanwhile.
  const [naming, setNaming] = useState<number>();
  const keys = useRowKeys(values.map(({ uid }) => uid));
  return values.map(
    (fixed, index) =>
      (index === naming || !shownElsewhere?.has(index)) && (
        <ValueRow
          key={keys[index]}
          form={form}
          fixed={fixed}
          places={places}
          onChange={(next) => onChange(next ? values.with(index, next) : values.toSpliced(index, 1))}
          onNaming={(isNaming) => setNaming(isNaming ? index : undefined)}
          onOffer={onOffer && (() => onOffer(index))}
        />
      ),
  );
}

export function AddValue({ values, onChange }: Pick<Props, "values" | "onChange">): ReactNode {
  const add = (): void => onChange([...values, { uid: newRowId(), place: "header", name: "", value: "" }]);
  return (
    <LinkButton icon={Plus} onClick={add}>
      {t("http-fixed-add")}
    </LinkButton>
  );
}

/** A table of nothing but fixed values. */
export function ValueTable(props: Props): ReactNode {
  return (
    <div className={cx(styles.list, styles.request, styles.valuesOnly)}>
      {props.values.length > 0 && (
        <div className={styles.header} aria-hidden>
          <span className={styles.name}>{t("parameters-name")}</span>
          <span className={styles.kind}>{t("parameters-type")}</span>
          <span className={styles.place}>{t("parameters-place")}</span>
          <span className={styles.setter}>{t("parameters-setter")}</span>
          <span className={styles.description}>{t("parameters-value")}</span>
        </div>
      )}
      <ValueRows {...props} />
      <div className={styles.footer}>
        <AddValue {...props} />
      </div>
    </div>
  );
}

interface RowProps extends Pick<Props, "form" | "places"> {
  fixed: FixedValue;
  /** Null removes it. */
  onChange: (fixed: FixedValue | null) => void;
  onNaming: (isNaming: boolean) => void;
  onOffer: (() => void) | undefined;
}

function ValueRow({ form, fixed, places, onChange, onNaming, onOffer }: RowProps): ReactNode {
  const owner = useSecretOwner(form, fixed.uid);
  const change = (patch: Partial<FixedValue>): void => onChange(patched(fixed, patch));
  const typeSecret = (value?: string): void => form.typeSecret(owner, secretKindOf(fixed.uid), value);

  function choose(setter: Setter): void {
    typeSecret((setter === "protected" && fixed.value) || undefined);
    if (setter === "model") onOffer?.();
    else onChange(setBy(fixed, setter));
  }

  function remove(): void {
    typeSecret();
    onChange(null);
  }

  return (
    <div className={styles.parameter} data-value={fixed.name}>
      <div className={styles.row}>
        <TextInput
          code
          quiet
          className={styles.name}
          aria-label={t("http-fixed-name")}
          placeholder="X-Api-Version"
          value={fixed.name}
          onChange={(name) => change({ name })}
          onFocus={() => onNaming(true)}
          onBlur={() => onNaming(false)}
        />
        <Select
          quiet
          className={styles.kind}
          aria-label={t("http-fixed-type")}
          value={fixed.json ? "JSON" : "string"}
          options={["string", "JSON"].map((value) => ({ value, label: value }))}
          onChange={(type) => change({ json: type === "JSON" })}
        />
        <Select
          quiet
          className={styles.place}
          aria-label={t("http-fixed-place-label")}
          value={fixed.place}
          options={[...new Set([...places, fixed.place])].map((value) => ({ value, label: t(`http-place-${value}`) }))}
          onChange={(place) => change({ place })}
        />
        <SetterSelect
          label={t("http-fixed-setter")}
          value={setterOf(fixed)}
          options={setterOptions([...(onOffer ? (["model"] as const) : []), "fixed", "protected", "nobody"])}
          onChange={choose}
        />
        <ValueCell fixed={fixed} label={t("http-fixed-value")} onChange={(value) => change({ value })} />
        <IconButton icon={X} size="small" className={styles.remove} label={t("http-fixed-remove")} onClick={remove} />
      </div>
      <div className={styles.below}>{fixed.value === null && <ProtectedField form={form} fixed={fixed} />}</div>
    </div>
  );
}
