import { KeyRound, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useCommand } from "../../api";
import { IconButton, LinkButton } from "../../components";
import { t } from "../../i18n";
import { openVaultDialog } from "./dialogs";
import styles from "./vault.module.css";

export function VaultStatusItem(): ReactNode {
  const status = useCommand("vault_status", {}).data;
  return status && <span title={status.folder}>{t(`vault-protection-${status.protection}`)}</span>;
}

/** Comes back at each start until the key is saved. */
export function RecoveryBanner(): ReactNode {
  const status = useCommand("vault_status", {}).data;
  const [postponed, setPostponed] = useState(false);
  if (!status || status.recovery_key_saved || postponed) return null;
  return (
    <aside className={styles.banner} aria-label={t("vault-ui-key")}>
      <KeyRound aria-hidden />
      <span>{t(`vault-ui-banner-${status.protection}`)}</span>
      <LinkButton onClick={() => openVaultDialog("recoveryKey")}>{t("vault-ui-show-key")}</LinkButton>
      <IconButton icon={X} size="small" label={t("vault-ui-later")} onClick={() => setPostponed(true)} />
    </aside>
  );
}
