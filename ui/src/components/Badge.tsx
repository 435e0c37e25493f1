import { CornerDownLeft } from "lucide-react";
import { type ComponentProps, Fragment, type ReactNode } from "react";
import { t } from "../i18n";
import { cx } from "./classes";
import styles from "./feedback.module.css";

export type Tone = "neutral" | "accent" | "success" | "warning" | "danger";

export const HIDDEN_SECRET = "[secret hidden]";

export function Badge({ tone = "neutral", className, ...rest }: ComponentProps<"span"> & { tone?: Tone }): ReactNode {
  return <span className={cx(styles.badge, styles[tone], className)} {...rest} />;
}

export const IS_MAC = navigator.userAgent.includes("Mac OS");

/** A shortcut such as "Mod+Enter", where Mod is Ctrl or ⌘. */
export function Kbd({ keys }: { keys: string }): ReactNode {
  const text = keys.replace("Mod", IS_MAC ? "⌘" : "Ctrl").replaceAll("+", " ");
  return (
    <kbd className={styles.kbd}>
      {text.replace(/Enter$/, "")}
      {/* As a character, this arrow would load the largest part of the font at every start. */}
      {text.endsWith("Enter") && <CornerDownLeft role="img" aria-label="Enter" />}
    </kbd>
  );
}

/** Short text in which each masked secret becomes a chip. */
export function MaskedText({ text }: { text: string }): ReactNode {
  return text.split(HIDDEN_SECRET).map((part, index) => (
    <Fragment key={index}>
      {index > 0 && <Badge tone="danger">{t("ui-secret-hidden")}</Badge>}
      {part}
    </Fragment>
  ));
}
