import { CircleAlert, CircleCheck, X } from "lucide-react";
import type { ReactNode } from "react";
import { create } from "zustand";
import { errorText, isCancelled, isProblem } from "../api";
import { t } from "../i18n";
import { usePlace } from "../state/place";
import { openPlace, settingOf } from "../state/settings";
import { cx } from "./classes";
import styles from "./overlays.module.css";
import { settingLabel } from "./SettingLink";

interface ToastAction {
  label: string;
  run: () => Promise<unknown>;
}

interface Toast {
  text: string;
  failed: boolean;
  action?: ToastAction;
}

const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

function dismiss(gone: Toast): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((shown) => shown !== gone) }));
}

function isBrief({ failed, action }: Toast): boolean {
  return !failed && !action;
}

function show(added: Toast): void {
  // An earlier "Saved." would contradict a failure.
  const stays = (shown: Toast): boolean => shown.text !== added.text && !(added.failed && isBrief(shown));
  useToasts.setState(({ toasts }) => ({ toasts: [...toasts.filter(stays).slice(-2), added] }));
  setTimeout(() => dismiss(added), isBrief(added) ? 3500 : 15_000);
}

export function toast(text: string, action?: ToastAction): void {
  show({ text, failed: false, action });
}

/** Says what went wrong, unless the user cancelled. */
toast.error = (error: unknown): void => {
  if (isCancelled(error)) return;
  const place = isProblem(error) ? settingOf(error) : undefined;
  const isLinked = place && place.view !== usePlace.getState().view && !document.querySelector("[role=dialog]");
  const action = isLinked ? { label: settingLabel(place), run: async () => openPlace(place) } : undefined;
  show({ text: errorText(error), failed: true, action });
};

function act(shown: Toast): void {
  dismiss(shown);
  shown.action?.run().catch(toast.error);
}

export function Toasts(): ReactNode {
  const toasts = useToasts((state) => state.toasts);
  return (
    <div className={styles.toasts} role="status" aria-live="polite">
      {toasts.map((shown) => (
        <div key={shown.text} className={cx(styles.toast, shown.failed && styles.failed)}>
          {shown.failed ? <CircleAlert aria-hidden /> : <CircleCheck aria-hidden />}
          <span>{shown.text}</span>
          {shown.action && (
            <button type="button" className={styles.toastAction} onClick={() => act(shown)}>
              {shown.action.label}
            </button>
          )}
          <button type="button" aria-label={t("ui-close")} onClick={() => dismiss(shown)}>
            <X aria-hidden />
          </button>
        </div>
      ))}
    </div>
  );
}
