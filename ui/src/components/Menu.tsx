import { Check, Ellipsis, type LucideIcon } from "lucide-react";
import { DropdownMenu as Radix } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import { t } from "../i18n";
import { IconButton } from "./Button";
import { cx } from "./classes";
import styles from "./overlays.module.css";

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  aside?: ReactNode;
  checked?: boolean;
  danger?: boolean;
  disabled?: boolean;
  onSelect: () => void;
}

interface MenuProps {
  items: readonly (MenuItem | "separator" | false)[];
  /** A button. Without one, the menu has a "⋯" button named by `label`. */
  trigger?: ReactElement;
  label?: string;
  align?: "start" | "end";
  /** With it the menu is open from the start, and this says when it has closed. */
  onClose?: () => void;
}

export function Menu({ items, trigger, label, align = "end", onClose }: MenuProps): ReactNode {
  return (
    <Radix.Root modal={false} defaultOpen={Boolean(onClose)} onOpenChange={onClose}>
      <Radix.Trigger asChild>
        {trigger ?? <IconButton variant="default" icon={Ellipsis} label={label ?? t("ui-more")} />}
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className={styles.menu} align={align} sideOffset={4} collisionPadding={8}>
          {items.map((item, index) =>
            item === "separator" ? (
              <Radix.Separator key={index} className={styles.separator} />
            ) : (
              item && <Item key={index} item={item} />
            ),
          )}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface ContextMenuProps extends Pick<MenuProps, "items"> {
  at: { x: number; y: number };
  onClose: () => void;
}

/** Open at a point of the window for as long as it is drawn. */
export function ContextMenu({ at, items, onClose }: ContextMenuProps): ReactNode {
  const anchor = (
    <button
      type="button"
      tabIndex={-1}
      aria-label={t("ui-more")}
      style={{ position: "fixed", left: at.x, top: at.y }}
    />
  );
  return <Menu align="start" trigger={anchor} items={items} onClose={onClose} />;
}

function Item({ item }: { item: MenuItem }): ReactNode {
  const Icon = item.checked ? Check : item.icon;
  return (
    <Radix.Item
      className={cx(styles.item, item.danger && styles.dangerous)}
      disabled={item.disabled}
      // The menu closes first, so that a dialog opened by the item gives the focus back to the menu's button.
      onSelect={() => setTimeout(() => setTimeout(item.onSelect))}
    >
      {Icon ? <Icon aria-hidden /> : item.checked === false && <span className="lucide" />}
      <span className={cx(styles.itemLabel, "truncate")}>{item.label}</span>
      {item.aside}
    </Radix.Item>
  );
}
