import { ArchiveRestore, DatabaseBackup, KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { useAction, useCommand } from "../../api";
import { Button, confirm, ErrorState, Facts, Loaded, Row, Section } from "../../components";
import { t } from "../../i18n";
import { openVaultDialog } from "./dialogs";

export default function ProtectionSection(): ReactNode {
  const status = useCommand("vault_status", {});
  const protect = useAction("protect_vault");

  async function moveToKeyring(): Promise<void> {
    const title = t("vault-ui-use-keyring");
    if (await confirm({ title, body: t("vault-ui-use-keyring-about"), action: t("vault-ui-move") })) {
      await protect.run({ passphrase: null });
    }
  }

  return (
    <>
      <Section name="protection" title={t("vault-ui-title")}>
        <Loaded query={status}>
          {({ protection, folder, recovery_key_saved }) => (
            <>
              <Facts
                items={[
                  [t("vault-ui-opens-with"), t(`vault-ui-opens-with-${protection}`)],
                  [t("vault-ui-key"), t(recovery_key_saved ? "vault-ui-key-is-saved" : "vault-ui-key-not-saved")],
                  [t("vault-ui-folder"), folder],
                ]}
              />
              <Row wrap>
                <Button icon={KeyRound} onClick={() => openVaultDialog("recoveryKey")}>
                  {t("vault-ui-show-key")}
                </Button>
                <Button onClick={() => openVaultDialog("passphrase")}>
                  {t(protection === "keyring" ? "vault-ui-use-passphrase" : "vault-ui-change-passphrase")}
                </Button>
                {protection === "passphrase" && (
                  <Button busy={protect.pending} onClick={moveToKeyring}>
                    {t("vault-ui-use-keyring")}
                  </Button>
                )}
              </Row>
            </>
          )}
        </Loaded>
        <ErrorState error={protect.error} />
      </Section>
      <Section name="backups" title={t("vault-ui-backups")} description={t("vault-ui-backup-about")}>
        <Row wrap>
          <Button icon={DatabaseBackup} onClick={() => openVaultDialog("backup")}>
            {t("vault-ui-back-up")}
          </Button>
          <Button icon={ArchiveRestore} onClick={() => openVaultDialog("restore")}>
            {t("vault-ui-restore")}
          </Button>
        </Row>
      </Section>
    </>
  );
}
