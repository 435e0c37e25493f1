import type { ReactNode } from "react";
import { useToolset } from "../../state";
import BackupDialog from "./BackupDialog";
import type { VaultDialogProps } from "./dialogs";

export default function ShareDialog({ onClose }: VaultDialogProps): ReactNode {
  const { id, toolset } = useToolset();
  return <BackupDialog only={{ id, name: toolset.name }} onClose={onClose} />;
}
