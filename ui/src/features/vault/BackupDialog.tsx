import type { ReactNode } from "react";
import { pickSavePath, type ToolsetId, useAction } from "../../api";
import { Button, Dialog, ErrorState } from "../../components";
import { UnsavedEdits } from "../../forms/UnsavedEdits";
import { t } from "../../i18n";
import { BACKUP_EXTENSION, Contents } from "./Contents";
import type { VaultDialogProps } from "./dialogs";
import { Footer } from "./Footer";
import { useNewPassphrase } from "./passphrases";

interface Props extends VaultDialogProps {
  only?: { id: ToolsetId; name: string };
}

export default function BackupDialog({ only, onClose }: Props): ReactNode {
  const passphrase = useNewPassphrase();
  const backUp = useAction("back_up");

  async function save(): Promise<void> {
    if (!passphrase.confirmed()) return;
    const name = only?.name ?? new Date().toISOString().slice(0, 10);
    const path = await pickSavePath({ name: `${name}.${BACKUP_EXTENSION}` });
    if (path) await backUp.run({ path, passphrase: passphrase.value, toolset: only?.id ?? null });
  }

  function close(): void {
    backUp.cancel();
    onClose();
  }

  if (backUp.data) {
    const done = <Button onClick={onClose}>{t("vault-ui-done")}</Button>;
    return (
      <Dialog
        title={t("vault-ui-backup-saved")}
        description={t("vault-ui-backup-next")}
        onClose={onClose}
        footer={done}
      >
        <Contents contents={backUp.data} />
      </Dialog>
    );
  }
  return (
    <Dialog
      title={only ? t("vault-ui-share-title", { name: only.name }) : t("vault-ui-backup-title")}
      description={t(only ? "vault-ui-share-about" : "vault-ui-backup-about")}
      onClose={close}
      onSubmit={save}
      footer={<Footer action={t("vault-ui-save-file")} busy={backUp.pending} onCancel={close} />}
    >
      {only && <UnsavedEdits onLeave={close} />}
      {passphrase.fields}
      <ErrorState error={backUp.error} />
    </Dialog>
  );
}
