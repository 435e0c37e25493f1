import type { ReactNode } from "react";
import { useAction, useCommand } from "../../api";
import { Callout, Card, CopyButton, Dialog, ErrorState, Loaded, Row } from "../../components";
import { t } from "../../i18n";
import type { VaultDialogProps } from "./dialogs";
import { Footer } from "./Footer";
import styles from "./vault.module.css";

export default function RecoveryKeyDialog({ onClose }: VaultDialogProps): ReactNode {
  const key = useCommand("recovery_key", {}, { pure: true });
  const markSaved = useAction("mark_recovery_key_saved", { onSuccess: onClose });
  return (
    <Dialog
      title={t("vault-ui-key")}
      description={t("vault-ui-key-about")}
      onClose={onClose}
      onSubmit={() => markSaved.run({})}
      footer={<Footer action={t("vault-ui-key-saved")} busy={markSaved.pending} onCancel={onClose} />}
    >
      <Loaded query={key}>
        {(text) => (
          <Card>
            <Row spread align="start">
              <code className={styles.key} data-recovery-key>
                {text}
              </code>
              <CopyButton text={text} />
            </Row>
          </Card>
        )}
      </Loaded>
      <Callout>{t("vault-ui-key-limits")}</Callout>
      <ErrorState error={markSaved.error} />
    </Dialog>
  );
}
