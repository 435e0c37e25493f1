import { ChevronDown, Search } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";
import { cx } from "./classes";
import { Hint, useFieldControl } from "./Field";
import styles from "./inputs.module.css";
import { KeptCursor } from "./KeptCursor";

const VERBATIM = { spellCheck: false, autoCorrect: "off", autoCapitalize: "off" } as const;

interface TextProps {
  value: string;
  onChange?: (value: string) => void;
  /** Monospaced, with no spelling or quote substitution. */
  code?: boolean;
  /** No border until hovered or focused, for table cells. */
  quiet?: boolean;
}

export type TextInputProps = TextProps & Omit<ComponentProps<"input">, keyof TextProps>;

export function TextInput({ onChange, code, quiet, className, ...rest }: TextInputProps): ReactNode {
  return (
    <KeptCursor value={rest.value}>
      <input
        className={cx(styles.control, code && styles.code, quiet && styles.quiet, className)}
        autoComplete="off"
        onChange={(event) => onChange?.(event.target.value)}
        {...(code && VERBATIM)}
        {...useFieldControl(rest["aria-label"])}
        {...rest}
      />
    </KeptCursor>
  );
}

export function SearchInput({ label, className, ...rest }: TextInputProps & { label: string }): ReactNode {
  return (
    <span className={cx(styles.search, className)}>
      <Search aria-hidden />
      <TextInput type="search" aria-label={label} placeholder={label} {...VERBATIM} {...rest} />
    </span>
  );
}

type TextAreaProps = TextProps & Omit<ComponentProps<"textarea">, keyof TextProps>;

const MORE_THAN_FITS = 3000;

/** Grows with its text, from `rows` lines. */
export function TextArea({ onChange, code, quiet, className, rows = 2, value, ...rest }: TextAreaProps): ReactNode {
  return (
    <div className={cx(styles.area, code && styles.code)} data-text={value.slice(0, MORE_THAN_FITS)}>
      <KeptCursor value={value}>
        <textarea
          className={cx(styles.control, quiet && styles.quiet, className)}
          rows={rows}
          value={value}
          onChange={(event) => onChange?.(event.target.value)}
          {...(code && VERBATIM)}
          {...useFieldControl(rest["aria-label"])}
          {...rest}
        />
      </KeptCursor>
    </div>
  );
}

export interface Option<Value extends string> {
  value: Value;
  label: string;
  disabled?: boolean;
}

interface ChoiceProps<Value extends string> {
  value: Value;
  options: readonly Option<Value>[];
  onChange: (value: Value) => void;
  disabled?: boolean;
  /** Needed outside a Field. */
  "aria-label"?: string;
  className?: string;
}

export function Select<Value extends string>({
  options,
  onChange,
  quiet,
  className,
  ...rest
}: ChoiceProps<Value> & { quiet?: boolean; name?: string }): ReactNode {
  return (
    <span className={cx(styles.select, className)}>
      <select
        className={cx(styles.control, quiet && styles.quiet)}
        onChange={(event) => onChange(event.target.value as Value)}
        {...useFieldControl(rest["aria-label"])}
        {...rest}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value} disabled={option.disabled}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown aria-hidden />
    </span>
  );
}

export function Segmented<Value extends string>({
  value,
  options,
  onChange,
  disabled,
  className,
  ...rest
}: ChoiceProps<Value>): ReactNode {
  const name = useId();
  return (
    <div
      role="radiogroup"
      className={cx(styles.segmented, className)}
      {...useFieldControl(rest["aria-label"])}
      {...rest}
    >
      {options.map((option) => (
        <label key={option.value} className={cx(styles.segment, option.value === value && styles.chosen)}>
          <input
            type="radio"
            name={name}
            value={option.value}
            checked={option.value === value}
            disabled={disabled || option.disabled}
            onChange={() => onChange(option.value)}
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}

interface ToggleProps extends Omit<ComponentProps<"input">, "onChange"> {
  checked: boolean;
  onChange: (checked: boolean) => void;
  /** Without one, give `aria-label`. */
  label?: ReactNode;
  hint?: ReactNode;
}

export function Checkbox({ label, hint, onChange, className, ...rest }: ToggleProps): ReactNode {
  return (
    <div className={cx(styles.toggle, className)}>
      <label>
        <input type="checkbox" onChange={(event) => onChange(event.target.checked)} {...rest} />
        {label && <span>{label}</span>}
      </label>
      {hint && <Hint>{hint}</Hint>}
    </div>
  );
}

export function Switch({ className, ...rest }: ToggleProps): ReactNode {
  return <Checkbox role="switch" className={cx(styles.switch, className)} {...rest} />;
}
