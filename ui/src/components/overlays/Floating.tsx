import { Popover } from "radix-ui";
import type { ComponentProps, ReactNode, RefObject } from "react";
import { cx } from "../classes";
import styles from "../overlays.module.css";

export type Measurable = Pick<Element, "getBoundingClientRect">;

interface Props extends ComponentProps<"div"> {
  /** The control that it is drawn under. */
  under: RefObject<Measurable | null>;
  side?: "top" | "bottom";
  /** A click goes to whatever it covers. */
  passive?: boolean;
  onEscape?: () => void;
}

const keepFocus = (event: { preventDefault: () => void }): void => event.preventDefault();

/** A box over the page, so that nothing moves for it. The focus stays in its control. */
export default function Floating({ under, passive, onEscape, className, ...rest }: Props): ReactNode {
  return (
    <Popover.Root open>
      <Popover.Anchor virtualRef={under as RefObject<Measurable>} />
      <Popover.Portal>
        <Popover.Content
          align="start"
          sideOffset={4}
          collisionPadding={8}
          hideWhenDetached
          className={cx(styles.floating, passive && styles.passive, className)}
          onOpenAutoFocus={keepFocus}
          onCloseAutoFocus={keepFocus}
          onMouseDown={keepFocus}
          onEscapeKeyDown={onEscape}
          {...rest}
        />
      </Popover.Portal>
    </Popover.Root>
  );
}
