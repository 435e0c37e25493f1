import { Ellipsis, Plus, X } from "lucide-react";
import { createContext, type ReactNode, useContext, useState } from "react";
import { type ArgumentChange, type ArgumentField, asFindings, type Finding } from "../../api";
import {
  cx,
  Field,
  Findings,
  Hint,
  IconButton,
  LinkButton,
  Menu,
  memo,
  Select,
  TextArea,
  TextInput,
  toast,
} from "../../components";
import { t } from "../../i18n";
import { useTyping } from "../../state/jsonEdits";
import { useInCase, useVariables } from "../variables/scope";
import { VariableInput } from "../variables/VariableInput";
import { FileControl } from "./FileControl";
import styles from "./fields.module.css";
import { LongList } from "./LongList";

const LONGEST_HALF_WIDTH_NAME = 20;
const LONGEST_HALF_WIDTH_HINT = 60;

export interface ShownField extends Omit<ArgumentField, "children"> {
  findings: Finding[];
  children: ShownField[];
}

export interface FormActions {
  change: (pointer: string, change: ArgumentChange) => Promise<void>;
  pick: (pointer: string, variant: number) => Promise<void>;
}

export const FormContext = createContext<FormActions | null>(null);

interface FieldProps {
  field: ShownField;
  /** A property's name, or for an item its array's name and its number. */
  label: string;
}

function useForm(): FormActions {
  const form = useContext(FormContext);
  if (!form) throw new Error("A field is drawn outside its form");
  return form;
}

function useChange({ pointer }: ShownField): (change: ArgumentChange) => void {
  const form = useForm();
  return (change) => void form.change(pointer, change).catch(toast.error);
}

export function Members({ field, label }: { field: ShownField; label?: string }): ReactNode {
  return (
    <div className={styles.parts}>
      <LongList items={field.children} rowHeight={72} className={styles.members}>
        {(child) => (
          <Member key={child.pointer} field={child} label={child.is_item ? `${label} ${child.name}` : child.name} />
        )}
      </LongList>
    </div>
  );
}

const Member = memo(function Member(props: FieldProps): ReactNode {
  const { field, label } = props;
  const [inCase, [isFocused, setFocused]] = [useInCase(), useState(false)];
  if (field.control === "object" || field.control === "array") return <Group {...props} />;
  if (field.is_item) return <Item {...props} />;
  const isShort = field.control === "number" || field.control === "choice";
  const isHalf =
    isShort &&
    field.variants.length === 0 &&
    field.description.length <= LONGEST_HALF_WIDTH_HINT &&
    label.length <= LONGEST_HALF_WIDTH_NAME;
  // Half a name is no number, but to say so while it is typed would move the form.
  const isNaming = inCase && isFocused && field.control === "number" && field.text.startsWith("{");
  return (
    <Field
      name={`arguments${field.pointer}`}
      className={cx(isHalf && styles.half)}
      label={<code>{label}</code>}
      aside={<About {...props} />}
      hint={field.description && <Description text={field.description} />}
      findings={isNaming ? [] : field.findings}
    >
      <Control field={field} onFocused={inCase ? setFocused : undefined} />
    </Field>
  );
});

function Description({ text }: { text: string }): ReactNode {
  return (
    <span className={styles.description} title={text}>
      {text}
    </span>
  );
}

function Item(props: FieldProps): ReactNode {
  const { field, label } = props;
  return (
    <div data-field={`arguments${field.pointer}`}>
      <div className={styles.item}>
        <VariantSelect {...props} />
        <Control field={field} label={label} />
        <States {...props} />
        <Remove {...props} />
      </div>
      <Findings findings={field.findings} compact />
    </div>
  );
}

function Group(props: FieldProps): ReactNode {
  const { field, label } = props;
  const change = useChange(field);
  const isClosed = field.children.length === 0 && (field.state === "not_sent" || field.state === "null");
  const add = (
    <LinkButton icon={Plus} onClick={() => change("empty")}>
      <span className="truncate">{t("arguments-add", { name: label })}</span>
    </LinkButton>
  );
  if (isClosed && field.is_item && field.state === "not_sent") {
    return (
      <div className={styles.item}>
        <VariantSelect {...props} />
        {add}
      </div>
    );
  }
  return (
    <fieldset className={styles.group} aria-label={label} data-field={`arguments${field.pointer}`}>
      <div className={styles.heading}>
        <code>{label}</code>
        <About {...props} state={field.state !== "filled" && stateText(field)} />
      </div>
      {field.description && (
        <Hint>
          <Description text={field.description} />
        </Hint>
      )}
      <div className={styles.inside}>{isClosed ? add : <Members {...props} />}</div>
      <Findings findings={field.findings} compact />
    </fieldset>
  );
}

function About({ state, ...props }: FieldProps & { state?: string | false }): ReactNode {
  const { field } = props;
  const type = field.control === "file" ? "file" : field.kind;
  const kind = field.variants.length === 0 && (type === "any" ? "JSON" : type);
  const facts = [kind, field.required && !field.is_item && t("arguments-required"), state];
  return (
    <span className={styles.about}>
      <VariantSelect {...props} />
      <span className={styles.facts}>{facts.filter(Boolean).join(" · ")}</span>
      <States {...props} />
      <Remove {...props} />
    </span>
  );
}

export function VariantSelect({ field, label }: FieldProps): ReactNode {
  const form = useForm();
  if (field.variants.length === 0) return null;
  return (
    <Select
      className={cx(styles.variant, field.pointer !== "" && !field.is_item && styles.low)}
      aria-label={t("arguments-variant", { name: label })}
      value={String(field.variant)}
      options={field.variants.map((name, index) => ({ value: String(index), label: name }))}
      onChange={(index) => form.pick(field.pointer, Number(index)).catch(toast.error)}
    />
  );
}

function Remove({ field, label }: FieldProps): ReactNode {
  const change = useChange(field);
  if (!field.is_item) return null;
  return (
    <IconButton
      icon={X}
      size="small"
      className={cx(field.state === "not_sent" && styles.absent)}
      label={t("arguments-remove", { name: label })}
      onClick={() => change("not_sent")}
    />
  );
}

/** Not sent, null and empty, for a control that cannot say them by itself. */
function States({ field, label }: FieldProps): ReactNode {
  const change = useChange(field);
  const canBeEmpty = ["string", "array", "object"].includes(field.kind);
  const offered: [ShownField["state"], ArgumentChange, boolean][] = [
    ["not_sent", "not_sent", !field.is_item],
    ["null", { json: "null" }, field.nullable],
    ["empty", "empty", canBeEmpty && !field.is_item && field.control !== "object"],
  ];
  const needsMenu = field.nullable || (canBeEmpty && !field.is_item);
  if (field.control === "choice" || !needsMenu) return null;
  const items = offered.map(
    ([state, next, allowed]) =>
      allowed && {
        label: t(`arguments-send-${state}`, { kind: field.kind }),
        checked: field.state === state,
        onSelect: () => change(next),
      },
  );
  const name = t("arguments-states", { name: label });
  return (
    <Menu items={items} trigger={<IconButton icon={Ellipsis} size="small" className={styles.states} label={name} />} />
  );
}

function stateText({ state, kind, default: usual, is_item }: ShownField): string {
  if (state === "null") return "null";
  if (state === "empty") return t("arguments-empty", { kind });
  if (is_item) return t("arguments-next-item");
  return usual ? t("arguments-not-sent-default", { value: usual }) : t("arguments-not-sent");
}

interface ControlProps {
  field: ShownField;
  label?: string;
  onFocused?: (isFocused: boolean) => void;
}

function Control({ field, label, onFocused }: ControlProps): ReactNode {
  const change = useChange(field);
  if (field.control === "choice") return <Choice field={field} label={label} />;
  const typed = <Typed field={field} label={label} onFocused={onFocused} />;
  if (field.control !== "file") return typed;
  return (
    <FileControl file={field.file} label={label ?? field.name} onChange={(value) => change({ typed: value })}>
      {typed}
    </FileControl>
  );
}

function Choice({ field, label }: { field: ShownField; label?: string }): ReactNode {
  const change = useChange(field);
  const value = field.state === "null" ? "null" : field.text;
  const options = field.choices.map(({ json, label }) => ({ value: json, label }));
  const variables = useVariables(useInCase()) ?? [];
  if (field.nullable) options.push({ value: "null", label: "null" });
  for (const { name, value: present, set_by } of variables) {
    const fits = set_by === "capture" || field.choices.some(({ json }) => json === present);
    if (fits) options.push({ value: `"{{${name}}}"`, label: `{{${name}}}` });
  }
  if (value && options.every((option) => option.value !== value)) options.push({ value, label: value });
  return (
    <Select
      className={cx(styles.choice, !value && styles.unchosen)}
      {...(label && { "aria-label": label })}
      value={value}
      options={[{ value: "", label: stateText({ ...field, state: "not_sent" }) }, ...options]}
      onChange={(json) => change(json ? { json } : "not_sent")}
    />
  );
}

function Typed({ field, label, onFocused }: ControlProps): ReactNode {
  const [form, inCase] = [useForm(), useInCase()];
  const { value, onChange, error } = useTyping(field.text, (typed) => form.change(field.pointer, { typed }));
  const isNumber = field.control === "number";
  const common = {
    className: isNumber ? undefined : styles.text,
    value,
    onChange,
    placeholder: field.state === "filled" ? "" : stateText(field),
    "aria-required": field.required && !field.is_item,
    ...(label && { "aria-label": label, "aria-invalid": field.findings.length > 0 }),
  };
  return (
    <>
      {inCase ? (
        <VariableInput multiline={!isNumber} json={field.control === "json"} onFocused={onFocused} {...common} />
      ) : isNumber ? (
        <TextInput code inputMode="decimal" {...common} />
      ) : (
        <TextArea code rows={1} {...common} />
      )}
      <Findings findings={asFindings(error)} compact />
    </>
  );
}
