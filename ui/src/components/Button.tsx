import { Check, Copy, LoaderCircle, type LucideIcon } from "lucide-react";
import { type ComponentProps, type ReactNode, useEffect, useState } from "react";
import { copyText } from "../api";
import { t } from "../i18n";
import styles from "./Button.module.css";
import { cx } from "./classes";
import { toast } from "./toast";

export interface ButtonProps extends ComponentProps<"button"> {
  variant?: "default" | "primary" | "danger" | "ghost" | "link";
  size?: "normal" | "small";
  icon?: LucideIcon;
  /** Shows a spinner and ignores presses, but keeps the focus. */
  busy?: boolean;
}

export function Spinner(): ReactNode {
  return <LoaderCircle className={styles.spinner} aria-hidden />;
}

export function Button({
  variant = "default",
  size,
  icon: Icon,
  busy,
  className,
  children,
  onClick,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={cx(styles.button, styles[variant], size === "small" && styles.small, className)}
      aria-busy={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <Spinner /> : Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function LinkButton(props: ButtonProps): ReactNode {
  return <Button variant="link" {...props} />;
}

export function IconButton({
  label,
  className,
  ...rest
}: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return <Button variant="ghost" aria-label={label} title={label} className={cx(styles.square, className)} {...rest} />;
}

interface CopyProps extends ButtonProps {
  text: string | (() => string | Promise<string>);
  label?: string;
}

export function CopyButton({ text, label, ...rest }: CopyProps): ReactNode {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy(): Promise<void> {
    await copyText(typeof text === "string" ? text : await text());
    setCopied(true);
  }

  return (
    <Button variant="link" icon={copied ? Check : Copy} onClick={() => copy().catch(toast.error)} {...rest}>
      <span aria-live="polite">{copied ? t("ui-copied") : (label ?? t("ui-copy"))}</span>
    </Button>
  );
}
