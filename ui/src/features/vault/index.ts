import { ArchiveRestore, DatabaseBackup, KeyRound, Share2 } from "lucide-react";
import { lazy } from "../../components";
import type { Feature } from "../../registry";
import { openVaultDialog, VaultDialogs } from "./dialogs";
import { KeychainBanner, LostSecretsBanner, RecoveryBanner, VaultStatusItem } from "./notices";
import { VaultOpener } from "./VaultOpener";

export { VaultOpener };

export const feature: Feature = {
  vaultOpener: VaultOpener,
  banners: [
    { id: "recovery-key", order: 10, component: RecoveryBanner },
    { id: "lost-secrets", order: 20, component: LostSecretsBanner },
    { id: "keychain", order: 30, component: KeychainBanner },
  ],
  statusItems: [{ id: "vault", order: 0, component: VaultStatusItem }],
  overlays: [{ id: "vault", order: 10, component: VaultDialogs }],
  appSections: [
    { id: "vault", order: 20, component: lazy(() => import("./ProtectionSection")) },
    { id: "history-size", order: 40, component: lazy(() => import("./HistorySection")) },
    { id: "certificates", order: 50, component: lazy(() => import("./CertificatesSection")) },
    { id: "health", order: 60, component: lazy(() => import("./HealthSection")) },
  ],
  toolsetSections: [{ id: "share", order: 80, component: lazy(() => import("./ShareSection")) }],
  commands: [
    { id: "back-up", label: "vault-ui-back-up", icon: DatabaseBackup, run: () => openVaultDialog("backup") },
    { id: "restore", label: "vault-ui-restore", icon: ArchiveRestore, run: () => openVaultDialog("restore") },
    { id: "share", label: "vault-ui-share", icon: Share2, when: () => true, run: () => openVaultDialog("share") },
    { id: "recovery-key", label: "vault-ui-show-key", icon: KeyRound, run: () => openVaultDialog("recoveryKey") },
  ],
};
