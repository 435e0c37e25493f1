import { Ellipsis, type LucideIcon } from "lucide-react";
import { Slot } from "radix-ui";
import { type ReactElement, type ReactNode, type SyntheticEvent, useId, useState } from "react";
import { t } from "../i18n";
import { IconButton } from "./Button";
import { MenuList } from "./overlays";

const OPENING_KEYS = ["Enter", " ", "ArrowDown"];

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  aside?: ReactNode;
  checked?: boolean;
  danger?: boolean;
  disabled?: boolean;
  onSelect: () => void;
}

export interface MenuProps {
  items: readonly (MenuItem | "separator" | false)[];
  /** A button. Without one, the menu has a "⋯" button named by `label`. */
  trigger?: ReactElement;
  label?: string;
  align?: "start" | "end";
}

/** Its list is made once its button has been reached: a screen has many menus, and few are ever opened. */
export function Menu({ items, trigger, label, align = "end" }: MenuProps): ReactNode {
  const [button, setButton] = useState<HTMLElement>();
  const [isOpen, setOpen] = useState(false);
  const id = useId();

  function take(event: SyntheticEvent<HTMLElement>, opens: boolean): void {
    // The list takes the focus, and a key presses no button.
    if (opens || event.type === "keydown") event.preventDefault();
    setButton(event.currentTarget);
    setOpen(opens);
  }

  return (
    <>
      <Slot.Root
        id={id}
        aria-haspopup="menu"
        aria-expanded={isOpen}
        data-state={isOpen ? "open" : "closed"}
        onFocus={({ currentTarget }) => setButton(currentTarget)}
        onPointerDown={(event) => {
          if (event.button === 0 && !event.ctrlKey && !event.currentTarget.matches(":disabled")) take(event, !isOpen);
        }}
        onKeyDown={(event) => {
          if (OPENING_KEYS.includes(event.key)) take(event, event.key === "ArrowDown" || !isOpen);
        }}
      >
        {trigger ?? <IconButton variant="default" icon={Ellipsis} label={label ?? t("ui-more")} />}
      </Slot.Root>
      {button && <MenuList items={items} align={align} button={button} isOpen={isOpen} setOpen={setOpen} />}
    </>
  );
}

interface ContextMenuProps extends Pick<MenuProps, "items"> {
  at: { x: number; y: number };
  onClose: () => void;
}

/** Open at a point of the window for as long as it is drawn. */
export function ContextMenu({ at, items, onClose }: ContextMenuProps): ReactNode {
  const [button, setButton] = useState<HTMLElement | null>(null);
  return (
    <>
      <button
        ref={setButton}
        id={useId()}
        type="button"
        tabIndex={-1}
        aria-label={t("ui-more")}
        style={{ position: "fixed", left: at.x, top: at.y }}
      />
      {button && <MenuList items={items} align="start" button={button} isOpen setOpen={onClose} />}
    </>
  );
}
