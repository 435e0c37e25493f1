import type { UseQueryResult } from "@tanstack/react-query";
import type { LucideIcon } from "lucide-react";
import { Component, type ReactNode } from "react";
import { errorText, isProblem } from "../api";
import { t } from "../i18n";
import { Button, Spinner } from "./Button";
import { cx } from "./classes";
import { Callout } from "./Findings";
import styles from "./feedback.module.css";
import { SettingLink } from "./SettingLink";

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  /** What to do next. */
  children?: ReactNode;
  actions?: ReactNode;
}

export function Empty({ icon: Icon, title, children, actions }: EmptyProps): ReactNode {
  return (
    <div className={styles.state}>
      {Icon && (
        <span className={styles.emblem}>
          <Icon aria-hidden />
        </span>
      )}
      <strong>{title}</strong>
      {children && <div className="muted">{children}</div>}
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}

/** Appears only after a moment, so that quick work does not flash. */
export function Loading({ label }: { label?: string }): ReactNode {
  return (
    <div className={cx(styles.state, styles.late, "muted")} role="status" data-loading>
      <Spinner />
      {label ?? t("ui-loading")}
    </div>
  );
}

/** Draws nothing without an error. */
export function ErrorState({ error, onRetry }: { error: unknown; onRetry?: () => void }): ReactNode {
  if (!error) return null;
  const retry = onRetry && (
    <Button size="small" onClick={() => onRetry()}>
      {t("ui-retry")}
    </Button>
  );
  return (
    <Callout tone="danger" actions={retry}>
      <div>{errorText(error)}</div>
      {isProblem(error) && <SettingLink about={error} />}
    </Callout>
  );
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data, unknown>;
  children: (data: Data) => ReactNode;
}

/** A query's loading state, its error, or its data. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.error) return <ErrorState error={query.error} onRetry={query.refetch} />;
  return query.data === undefined ? <Loading /> : children(query.data);
}

interface ProgressProps {
  label: string;
  done?: number;
  total?: number;
  /** A bar with no figures. */
  percent?: number;
  onCancel?: () => void;
}

export function Progress({ label, done = 0, total, percent, onCancel }: ProgressProps): ReactNode {
  return (
    <div className={styles.progress} role="status">
      <Spinner />
      <span className={styles.progressText}>
        <span>
          {label} {total ? <span className="muted">{t("ui-progress", { done, total })}</span> : null}
        </span>
        {total ? <progress aria-label={label} value={done} max={total} /> : null}
        {percent !== undefined && <progress aria-label={label} value={percent} max={100} />}
      </span>
      {onCancel && (
        <Button size="small" onClick={() => onCancel()}>
          {t("ui-cancel")}
        </Button>
      )}
    </div>
  );
}

/** Keeps a fault in one part from blanking the window. */
export class Boundary extends Component<{ children: ReactNode }, { error: unknown }> {
  state = { error: null as unknown };

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  render(): ReactNode {
    const { error } = this.state;
    return error ? <ErrorState error={error} onRetry={() => this.setState({ error: null })} /> : this.props.children;
  }
}
