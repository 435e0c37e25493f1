import type { ReactNode } from "react";
import { create } from "zustand";
import { lazy } from "../../components";

export interface VaultDialogProps {
  onClose: () => void;
}

const DIALOGS = {
  recoveryKey: lazy(() => import("./RecoveryKeyDialog")),
  passphrase: lazy(() => import("./PassphraseDialog")),
  lostSecrets: lazy(() => import("./LostSecretsDialog")),
  backup: lazy(() => import("./BackupDialog")),
  share: lazy(() => import("./ShareDialog")),
  restore: lazy(() => import("./RestoreDialog")),
};

type DialogName = keyof typeof DIALOGS;

const useOpenDialog = create<{ name: DialogName | null }>(() => ({ name: null }));

export function openVaultDialog(name: DialogName | null): void {
  useOpenDialog.setState({ name });
}

export function VaultDialogs(): ReactNode {
  const name = useOpenDialog((state) => state.name);
  const Open = name && DIALOGS[name];
  return Open && <Open onClose={() => openVaultDialog(null)} />;
}
