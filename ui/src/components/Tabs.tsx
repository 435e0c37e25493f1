import { ChevronsRight } from "lucide-react";
import { Tabs as Radix } from "radix-ui";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { t } from "../i18n";
import { IconButton } from "./Button";
import { cx } from "./classes";
import { Menu } from "./Menu";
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
      <Strip label={label} tabs={tabs} value={value} onChange={onChange} inset={inset} />
      <Radix.Content key={value} value={value} className={styles.panel} style={{ paddingInline: inset }}>
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}

const MENU_WIDTH = 30;
const FADE_WIDTH = 20;

/** Fades each end that hides tabs, so that a cut label is not read as a whole one. */
function fadeCutEnds({ scrollLeft, scrollWidth, clientWidth, style }: HTMLElement): void {
  style.setProperty("--fade-start", `${Math.min(FADE_WIDTH, scrollLeft)}px`);
  style.setProperty("--fade-end", `${Math.min(FADE_WIDTH, scrollWidth - clientWidth - scrollLeft)}px`);
}

/** Always one line. Where the tabs do not fit, it scrolls to the open one and a menu lists them all. */
function Strip<Id extends string>({ label, tabs, value, onChange, inset }: Omit<TabsProps<Id>, "children">): ReactNode {
  const [strip, list] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const [overflows, setOverflows] = useState(false);
  useEffect(() => {
    const [room, row] = [strip.current, list.current];
    const scroller = row?.parentElement;
    if (!room || !row || !scroller) return;
    const observer = new ResizeObserver(() => {
      setOverflows(row.offsetWidth > room.offsetWidth);
      const open = row.querySelector<HTMLElement>(`[data-tab="${value}"]`);
      // No further than it must, so that the first tabs stay in view.
      if (open)
        scroller.scrollTo(open.offsetLeft + open.offsetWidth + MENU_WIDTH + FADE_WIDTH / 2 - room.offsetWidth, 0);
      fadeCutEnds(scroller);
    });
    for (const element of [room, row, scroller]) observer.observe(element);
    return () => observer.disconnect();
  }, [strip, list, value]);
  return (
    <div className={styles.strip} style={{ paddingInline: inset }}>
      <div ref={strip} className={styles.room}>
        <div className={styles.scroller} onScroll={(event) => fadeCutEnds(event.currentTarget)}>
          <Radix.List ref={list} aria-label={label} className={styles.list}>
            {tabs.map((tab) => (
              <Radix.Trigger key={tab.id} value={tab.id} data-tab={tab.id} className={styles.tab}>
                {tab.label}
                {tab.badge}
              </Radix.Trigger>
            ))}
          </Radix.List>
        </div>
        {overflows && (
          <Menu
            trigger={<IconButton icon={ChevronsRight} size="small" label={t("ui-all-tabs")} />}
            items={tabs.map(({ id, label }) => ({ label, checked: id === value, onSelect: () => onChange(id) }))}
          />
        )}
      </div>
    </div>
  );
}
