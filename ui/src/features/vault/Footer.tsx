import type { ReactNode } from "react";
import { Button } from "../../components";
import { t } from "../../i18n";

interface FooterProps {
  action: string;
  busy: boolean;
  danger?: boolean;
  onCancel: () => void;
}

/** Cancel, and the button that submits a dialog. */
export function Footer({ action, busy, danger, onCancel }: FooterProps): ReactNode {
  return (
    <>
      <Button onClick={onCancel}>{t("ui-cancel")}</Button>
      <Button type="submit" variant={danger ? "danger" : "primary"} busy={busy}>
        {action}
      </Button>
    </>
  );
}
