import type { ReactNode } from "react";
import { useAction } from "../../api";
import { Dialog, ErrorState, toast } from "../../components";
import { t } from "../../i18n";
import type { VaultDialogProps } from "./dialogs";
import { Footer } from "./Footer";
import { useNewPassphrase } from "./passphrases";

export default function PassphraseDialog({ onClose }: VaultDialogProps): ReactNode {
  const passphrase = useNewPassphrase();
  const protect = useAction("protect_vault", {
    onSuccess: () => {
      toast(t("vault-ui-passphrase-set"));
      onClose();
    },
  });
  return (
    <Dialog
      title={t("vault-ui-create-title")}
      description={t("vault-ui-passphrase-about")}
      onClose={onClose}
      onSubmit={() => passphrase.confirmed() && protect.run({ passphrase: passphrase.value })}
      footer={<Footer action={t("vault-ui-set-passphrase")} busy={protect.pending} onCancel={onClose} />}
    >
      {passphrase.fields}
      <ErrorState error={protect.error} />
    </Dialog>
  );
}
