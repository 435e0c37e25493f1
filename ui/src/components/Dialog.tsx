import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useState } from "react";
import { create } from "zustand";
import { t } from "../i18n";
import { Button, IconButton } from "./Button";
import { cx } from "./classes";
import styles from "./overlays.module.css";

interface ModalProps {
  title: string;
  onClose: () => void;
  className?: string;
  children: ReactNode;
}

/** The bare modal box. It takes the focus, and gives it back on closing. */
export function Modal({ title, onClose, className, children }: ModalProps): ReactNode {
  const [opener] = useState(() => document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className={styles.scrim} />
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

interface DialogProps extends Omit<ModalProps, "className" | "children"> {
  description?: ReactNode;
  size?: "normal" | "wide";
  /** The buttons, the main one last. */
  footer?: ReactNode;
  /** Called by Enter in a field and by a `type="submit"` button. */
  onSubmit?: () => void;
  children?: ReactNode;
}

/** Open for as long as it is drawn. */
export function Dialog({ title, description, size, footer, onSubmit, onClose, children }: DialogProps): ReactNode {
  return (
    <Modal title={title} onClose={onClose} className={cx(size === "wide" && styles.wide)}>
      <form
        className={styles.dialog}
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          onSubmit?.();
        }}
      >
        <div className={styles.title} aria-hidden>
          {title}
        </div>
        <div className={styles.body}>
          {description && <div className="muted">{description}</div>}
          {children}
        </div>
        {footer && <div className={styles.footer}>{footer}</div>}
        <IconButton icon={X} size="small" label={t("ui-close")} className={styles.close} onClick={onClose} />
      </form>
    </Modal>
  );
}

interface Confirmation {
  title: string;
  body?: ReactNode;
  /** The verb on the button that agrees. */
  action: string;
  danger?: boolean;
}

const useConfirmations = create<{ waiting: (Confirmation & { resolve: (agreed: boolean) => void })[] }>(() => ({
  waiting: [],
}));

export function confirm(confirmation: Confirmation): Promise<boolean> {
  return new Promise((resolve) => {
    useConfirmations.setState(({ waiting }) => ({ waiting: [...waiting, { ...confirmation, resolve }] }));
  });
}

export function Confirmations(): ReactNode {
  const first = useConfirmations((state) => state.waiting[0]);
  if (!first) return null;
  const answer = (agreed: boolean): void => {
    useConfirmations.setState(({ waiting }) => ({ waiting: waiting.slice(1) }));
    first.resolve(agreed);
  };
  return (
    <Dialog
      title={first.title}
      description={first.body}
      onClose={() => answer(false)}
      onSubmit={() => answer(true)}
      footer={
        <>
          <Button onClick={() => answer(false)}>{t("ui-cancel")}</Button>
          <Button type="submit" variant={first.danger ? "danger" : "primary"}>
            {first.action}
          </Button>
        </>
      }
    />
  );
}
