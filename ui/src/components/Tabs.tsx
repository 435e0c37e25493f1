import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { cx } from "./classes";
import styles from "./Tabs.module.css";

interface TabsProps<Id extends string> {
  label: string;
  tabs: readonly { id: Id; label: string; badge?: ReactNode }[];
  value: Id;
  onChange: (id: Id) => void;
  /** Side padding of the tab strip, in pixels or as a CSS length. */
  inset?: number | string;
  /** Takes the rest of a flex column, and scrolls the panel. */
  fill?: boolean;
  /** The open tab's content. */
  children: ReactNode;
}

export function Tabs<Id extends string>({
  label,
  tabs,
  value,
  onChange,
  inset,
  fill,
  children,
}: TabsProps<Id>): ReactNode {
  return (
    <Radix.Root
      value={value}
      onValueChange={(id) => onChange(id as Id)}
      className={cx(styles.tabs, fill && styles.fill)}
    >
      <Radix.List aria-label={label} className={styles.list} style={{ paddingInline: inset }}>
        {tabs.map((tab) => (
          <Radix.Trigger key={tab.id} value={tab.id} data-tab={tab.id} className={styles.tab}>
            {tab.label}
            {tab.badge}
          </Radix.Trigger>
        ))}
      </Radix.List>
      <Radix.Content key={value} value={value} className={styles.panel} style={{ paddingInline: inset }}>
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}
