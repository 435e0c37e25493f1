import { Check } from "lucide-react";
import { DropdownMenu as Radix } from "radix-ui";
import { type ReactNode, type Ref, useImperativeHandle } from "react";
import { cx } from "../classes";
import type { MenuItem, MenuProps } from "../Menu";
import styles from "../overlays.module.css";

interface Props extends Pick<MenuProps, "items" | "align"> {
  button: HTMLElement;
  isOpen: boolean;
  setOpen: (isOpen: boolean) => void;
}

/** Gives Radix a button that is drawn already, to place the list by and to give the focus back to. */
function Drawn({ button, ref }: { button: HTMLElement; ref?: Ref<HTMLElement> }): ReactNode {
  useImperativeHandle(ref, () => button, [button]);
  return null;
}

export default function MenuList({ items, align, button, isOpen, setOpen }: Props): ReactNode {
  return (
    <Radix.Root modal={false} open={isOpen} onOpenChange={setOpen}>
      <Radix.Trigger asChild>
        <Drawn button={button} />
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          aria-labelledby={button.id}
          className={styles.menu}
          align={align}
          sideOffset={4}
          collisionPadding={8}
        >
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
