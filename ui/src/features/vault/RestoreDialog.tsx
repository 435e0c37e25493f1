import { FolderOpen } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type BackupPreview, type NameClash, pickFile, useAction } from "../../api";
import { Button, Dialog, ErrorState, Field, Progress, Row, Segmented, TextInput, toast } from "../../components";
import { t } from "../../i18n";
import { openToolset } from "../../state";
import { Contents } from "./Contents";
import type { VaultDialogProps } from "./dialogs";
import { Footer } from "./Footer";
import { PassphraseField } from "./passphrases";

export default function RestoreDialog({ onClose }: VaultDialogProps): ReactNode {
  const [path, setPath] = useState("");
  const [passphrase, setPassphrase] = useState("");
  const preview = useAction("preview_backup");

  function close(): void {
    preview.cancel();
    onClose();
  }

  if (preview.data) return <Confirmation preview={preview.data} file={{ path, passphrase }} onClose={onClose} />;
  return (
    <Dialog
      title={t("vault-ui-restore-title")}
      description={t("vault-ui-restore-about")}
      onClose={close}
      onSubmit={() => preview.run({ path, passphrase })}
      footer={<Footer action={t("vault-ui-continue")} busy={preview.pending} onCancel={close} />}
    >
      <Field label={t("vault-ui-file")}>
        <Row>
          <TextInput code value={path} onChange={setPath} />
          <Button icon={FolderOpen} onClick={async () => setPath((await pickFile()) ?? path)}>
            {t("vault-ui-choose-file")}
          </Button>
        </Row>
      </Field>
      <PassphraseField value={passphrase} onChange={setPassphrase} />
      <ErrorState error={preview.error} />
    </Dialog>
  );
}

interface ConfirmationProps extends VaultDialogProps {
  preview: BackupPreview;
  file: { path: string; passphrase: string };
}

function Confirmation({ preview, file, onClose }: ConfirmationProps): ReactNode {
  const [clash, setClash] = useState<NameClash>("keep_both");
  const restore = useAction("restore_backup", {
    onSuccess: ({ toolsets }) => {
      toast(t("vault-ui-restored", { count: toolsets.length }));
      if (toolsets[0]) openToolset(toolsets[0].id);
      onClose();
    },
  });

  function close(): void {
    restore.cancel();
    onClose();
  }

  const choices = (["keep_both", "replace"] as const).map((value) => ({ value, label: t(`vault-ui-clash-${value}`) }));
  const progress = restore.notice?.type === "progress" ? restore.notice : undefined;
  return (
    <Dialog
      title={t("vault-ui-restore-title")}
      onClose={close}
      onSubmit={() => restore.run({ ...file, clash })}
      footer={
        <Footer
          action={t("vault-ui-restore-now")}
          danger={clash === "replace"}
          busy={restore.pending}
          onCancel={close}
        />
      }
    >
      <Contents contents={preview.contents} />
      {preview.clashes.length > 0 && (
        <Field
          label={t("vault-ui-clash", { names: preview.clashes.join(", ") })}
          hint={t(`vault-ui-clash-${clash}-hint`)}
        >
          <Segmented value={clash} options={choices} onChange={setClash} />
        </Field>
      )}
      {progress && <Progress label={t("vault-ui-restoring")} done={progress.done} total={progress.total} />}
      <ErrorState error={restore.error} />
    </Dialog>
  );
}
