import type { ComponentProps, ReactNode } from "react";
import { cx } from "./classes";
import { Hint } from "./Field";
import styles from "./layout.module.css";

type DivProps = ComponentProps<"div">;

export function Stack({ gap = 12, className, style, ...rest }: DivProps & { gap?: number }): ReactNode {
  return <div className={cx(styles.stack, className)} style={{ gap, ...style }} {...rest} />;
}

interface RowProps extends DivProps {
  gap?: number;
  align?: "center" | "start" | "end" | "baseline";
  /** Pushes the first and last child to the two ends. */
  spread?: boolean;
  wrap?: boolean;
}

export function Row({ gap = 8, align = "center", spread, wrap, className, style, ...rest }: RowProps): ReactNode {
  const classes = cx(styles.row, spread && styles.spread, wrap && styles.wrap, className);
  return <div className={classes} style={{ gap, alignItems: align, ...style }} {...rest} />;
}

/** Equal columns, which stack where each would be narrower than `min` pixels. */
export function Columns({ min = 200, className, style, ...rest }: DivProps & { min?: number }): ReactNode {
  const gridTemplateColumns = `repeat(auto-fit, minmax(min(${min}px, 100%), 1fr))`;
  return <div className={cx(styles.columns, className)} style={{ gridTemplateColumns, ...style }} {...rest} />;
}

interface Titled {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

interface PageProps extends Titled {
  fill?: boolean;
  /** The view's id, where links lead to its fields. */
  settings?: string;
}

/** A whole view. With `fill` the body does not scroll: it is a flex column as tall as the window allows. */
export function Page({ title, description, actions, fill, settings, children }: PageProps): ReactNode {
  return (
    <div className={styles.page} data-settings={settings}>
      <header className={styles.pageHeader}>
        <div className={styles.titles}>
          <h1>{title}</h1>
          {description && <p className="muted">{description}</p>}
        </div>
        {actions && <Row wrap>{actions}</Row>}
      </header>
      {fill ? (
        <div className={styles.fill}>{children}</div>
      ) : (
        <Scroll>
          <div className={styles.pageBody}>{children}</div>
        </Scroll>
      )}
    </div>
  );
}

/** Takes the rest of a flex column and scrolls, by keyboard too. */
export function Scroll({ className, ...rest }: DivProps): ReactNode {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls by keyboard only what can take the focus.
  return <div tabIndex={0} className={cx(styles.scroll, className)} {...rest} />;
}

interface SectionProps extends Titled {
  note?: ReactNode;
  /** As a `Field`'s. */
  name?: string;
  /** A short text at the end of the heading's line. Unlike `actions` it never wraps, so it may change under the pointer. */
  aside?: ReactNode;
}

export function Section({ title, note, name, aside, description, actions, children }: SectionProps): ReactNode {
  return (
    <section className={styles.section} data-field={name}>
      <div className={styles.sectionHeader}>
        <Row spread wrap>
          <h2>
            {title}
            {note && <span className={styles.note}> · {note}</span>}
          </h2>
          {aside && <div className={styles.aside}>{aside}</div>}
          {actions && <Row wrap>{actions}</Row>}
        </Row>
        {description && <Hint>{description}</Hint>}
      </div>
      {children}
    </section>
  );
}

interface CardProps extends Omit<DivProps, "title"> {
  title?: ReactNode;
  actions?: ReactNode;
}

export function Card({ title, actions, className, children, ...rest }: CardProps): ReactNode {
  return (
    <div className={cx(styles.card, className)} {...rest}>
      {(title || actions) && (
        <Row spread wrap>
          <div className={styles.cardTitle}>{title}</div>
          {actions && <Row wrap>{actions}</Row>}
        </Row>
      )}
      {children}
    </div>
  );
}

/** Styles plain `thead`, `tbody`, `th` and `td` children. */
export function Table({ className, ...rest }: ComponentProps<"table">): ReactNode {
  return <table className={cx(styles.table, className)} {...rest} />;
}

/** Names with their values, such as headers. */
export function Facts({ items }: { items: readonly (readonly [ReactNode, ReactNode])[] }): ReactNode {
  return (
    <dl className={styles.facts}>
      {items.map(([name, value], index) => (
        <div key={index}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
