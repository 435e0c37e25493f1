import { KeyRound, type LucideIcon, TriangleAlert, X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { listen, useCommand } from "../../api";
import { IconButton, IS_MAC, LinkButton } from "../../components";
import { t } from "../../i18n";
import { openVaultDialog } from "./dialogs";
import styles from "./vault.module.css";

export function VaultStatusItem(): ReactNode {
  const status = useCommand("vault_status", {}).data;
  return status && <span title={status.folder}>{t(`vault-protection-${status.protection}`)}</span>;
}

export function RecoveryBanner(): ReactNode {
  const status = useCommand("vault_status", {}).data;
  if (!status || status.recovery_key_saved) return null;
  return (
    <Banner icon={KeyRound} action={t("vault-ui-show-key")} onAction={() => openVaultDialog("recoveryKey")}>
      {t(`vault-ui-banner-${status.protection}`)}
    </Banner>
  );
}

export function LostSecretsBanner(): ReactNode {
  const suspected = useCommand("vault_status", {}).data?.secrets_lost;
  const count = useCommand("lost_secrets", suspected ? {} : null).data?.length;
  if (!count) return null;
  return (
    <Banner icon={TriangleAlert} action={t("vault-ui-lost-enter")} onAction={() => openVaultDialog("lostSecrets")}>
      {t("vault-ui-lost-banner", { count })}
    </Banner>
  );
}

/** Says what to expect, once the Keychain has begun to ask. */
export function KeychainBanner(): ReactNode {
  const [asked, setAsked] = useState(false);
  useEffect(() => listen("keyring_prompt", () => setAsked(IS_MAC)), []);
  if (!asked) return null;
  return (
    <Banner icon={KeyRound} action={t("vault-ui-use-passphrase")} onAction={() => openVaultDialog("passphrase")}>
      {t("vault-keychain-asks")}
    </Banner>
  );
}

interface BannerProps {
  icon: LucideIcon;
  action: string;
  onAction: () => void;
  children: string;
}

/** Put off, it comes back at the next start. */
function Banner({ icon: Icon, action, onAction, children }: BannerProps): ReactNode {
  const [postponed, setPostponed] = useState(false);
  if (postponed) return null;
  return (
    <aside className={styles.banner} aria-label={action}>
      <Icon aria-hidden />
      <span>{children}</span>
      <LinkButton onClick={onAction}>{action}</LinkButton>
      <IconButton icon={X} size="small" label={t("vault-ui-later")} onClick={() => setPostponed(true)} />
    </aside>
  );
}
