import { X } from "lucide-react";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { create } from "zustand";
import { t } from "../i18n";
import { Button, IconButton } from "./Button";
import { cx } from "./classes";
import { Modal } from "./overlays";
import type { ModalProps } from "./overlays/Modal";
import styles from "./overlays.module.css";
import { focusRefused } from "./refused";
import { SettingsOf } from "./SettingLink";
import { Steady } from "./Steady";

interface DialogProps extends Omit<ModalProps, "className" | "children"> {
  description?: ReactNode;
  size?: "normal" | "wide";
  /** The buttons, the main one last. */
  footer?: ReactNode;
  /** Called by Enter in a field and by a `type="submit"` button. */
  onSubmit?: () => void;
  children?: ReactNode;
}

/** Open for as long as it is drawn. Escape, ✕ and a click outside ask before they drop what was typed in it. */
export function Dialog({ title, description, size, footer, onSubmit, onClose, children }: DialogProps): ReactNode {
  const [edited] = useState(() => new Set<Element>());
  const [asking, setAsking] = useState(false);

  function noteEdit({ target, currentTarget }: SyntheticEvent): void {
    const isOwn = target instanceof Element && currentTarget.contains(target);
    if (isOwn && !target.closest(".cm-panels")) edited.add(target);
  }

  function dismiss(): void {
    // With nothing to submit, each field is saved by itself and then goes.
    if ([...edited].some((field) => onSubmit || field.isConnected)) setAsking(true);
    else onClose();
  }

  return (
    <Modal title={title} onClose={dismiss} className={cx(size === "wide" && styles.wide)}>
      <form
        className={styles.dialog}
        noValidate
        onInput={noteEdit}
        onChange={noteEdit}
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          if (!focusRefused(event.currentTarget)) onSubmit?.();
        }}
      >
        <div className={styles.title} aria-hidden>
          {title}
        </div>
        <div className={styles.body} data-dialog-body>
          {description && <div className="muted">{description}</div>}
          <SettingsOf value={null}>
            <Steady>{children}</Steady>
          </SettingsOf>
        </div>
        {footer && <div className={styles.footer}>{footer}</div>}
        <IconButton icon={X} size="small" label={t("ui-close")} className={styles.close} onClick={dismiss} />
      </form>
      {asking && (
        <Question
          title={t("ui-discard-title")}
          body={t("ui-discard-body", { title })}
          action={t("ui-discard")}
          refusal={t("ui-keep-editing")}
          danger
          answer={(agreed) => (agreed ? onClose() : setAsking(false))}
        />
      )}
    </Modal>
  );
}

interface Confirmation {
  title: string;
  body?: ReactNode;
  /** The verb on the button that agrees. */
  action: string;
  /** The words on the other button, where "Cancel" would be unclear. */
  refusal?: string;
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
  return <Question {...first} answer={answer} />;
}

function Question({
  title,
  body,
  action,
  refusal,
  danger,
  answer,
}: Confirmation & { answer: (agreed: boolean) => void }): ReactNode {
  return (
    <Dialog
      title={title}
      description={body}
      onClose={() => answer(false)}
      onSubmit={() => answer(true)}
      footer={
        <>
          <Button onClick={() => answer(false)}>{refusal ?? t("ui-cancel")}</Button>
          <Button type="submit" variant={danger ? "danger" : "primary"}>
            {action}
          </Button>
        </>
      }
    />
  );
}
