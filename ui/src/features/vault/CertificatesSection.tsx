import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { pickFile, useAction, useCommand } from "../../api";
import { Button, confirm, ErrorState, IconButton, Row, Section, toast } from "../../components";
import { t } from "../../i18n";

export default function CertificatesSection(): ReactNode {
  const files = useCommand("certificate_files", {});
  const add = useAction("add_certificates");
  const remove = useAction("remove_certificates", { onError: toast.error });

  async function addFile(): Promise<void> {
    const path = await pickFile();
    if (path) await add.run({ path });
  }

  async function removeFile(name: string): Promise<void> {
    if (await confirm({ title: t("vault-ui-ca-remove", { name }), action: t("ui-remove"), danger: true })) {
      await remove.run({ name });
    }
  }

  return (
    <Section name="certificates" title={t("vault-ui-ca")} description={t("vault-ui-ca-about")}>
      {files.data?.map(({ name, certificates }, index) => (
        <Row key={index}>
          <code className="truncate">{name}</code>
          <span className="muted">{t("vault-ui-ca-count", { count: certificates })}</span>
          <IconButton
            icon={X}
            size="small"
            label={t("vault-ui-ca-remove", { name })}
            onClick={() => removeFile(name)}
          />
        </Row>
      ))}
      <ErrorState error={files.error ?? add.error} />
      <Row>
        <Button icon={Plus} busy={add.pending} onClick={addFile}>
          {t("vault-ui-ca-add")}
        </Button>
      </Row>
    </Section>
  );
}
