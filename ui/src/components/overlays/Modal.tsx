import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useState } from "react";
import { cx } from "../classes";
import styles from "../overlays.module.css";

export interface ModalProps {
  title: string;
  onClose: () => void;
  className?: string;
  children: ReactNode;
}

/** The bare modal box. It takes the focus, and gives it back on closing. */
export default function Modal({ title, onClose, className, children }: ModalProps): ReactNode {
  const [opener] = useState(() => document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className={styles.scrim} data-scrim />
        <Radix.Content
          className={cx(styles.modal, className)}
          aria-describedby={undefined}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
          }}
        >
          <Radix.Title className="visually-hidden">{title}</Radix.Title>
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
