import { createContext, type ReactNode, useContext, useId } from "react";
import type { Finding } from "../api";
import { cx } from "./classes";
import styles from "./Field.module.css";
import { Findings } from "./Findings";

export interface FieldControl {
  id?: string;
  "aria-labelledby"?: string;
  "aria-describedby"?: string;
  "aria-invalid"?: boolean;
}

const FieldContext = createContext<FieldControl>({});

/** The attributes that tie a control to the Field round it. A control with a label of its own stays apart. */
export function useFieldControl(ownLabel?: string): FieldControl {
  const control = useContext(FieldContext);
  return ownLabel ? {} : control;
}

export interface FieldProps {
  label: ReactNode;
  /** Grey words after the label: "Name · Russian". */
  note?: ReactNode;
  /** At the right end of the label's line. */
  aside?: ReactNode;
  hint?: ReactNode;
  findings?: readonly Finding[];
  /** The field's path in the model, as `data-field`. */
  name?: string;
  className?: string;
  children: ReactNode;
}

export function Field({ label, note, aside, hint, findings = [], name, className, children }: FieldProps): ReactNode {
  const id = useId();
  const described = cx(findings.length > 0 && `${id}-findings`, Boolean(hint) && `${id}-hint`);
  const control: FieldControl = {
    id,
    "aria-labelledby": `${id}-label`,
    "aria-describedby": described || undefined,
    "aria-invalid": findings.some((finding) => finding.severity === "error") || undefined,
  };
  return (
    <div className={cx(styles.field, className)} data-field={name}>
      <div className={styles.heading}>
        <label id={`${id}-label`} htmlFor={id} className={styles.label}>
          {label}
          {note && <span className={styles.note}> · {note}</span>}
        </label>
        {aside}
      </div>
      <FieldContext value={control}>{children}</FieldContext>
      <Findings id={`${id}-findings`} findings={findings} compact />
      {hint && <Hint id={`${id}-hint`}>{hint}</Hint>}
    </div>
  );
}

export function Hint({ id, children }: { id?: string; children: ReactNode }): ReactNode {
  return (
    <p id={id} className={styles.hint}>
      {children}
    </p>
  );
}
