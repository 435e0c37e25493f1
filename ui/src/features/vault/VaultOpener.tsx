import type { ReactNode } from "react";
import { useCommand } from "../../api";
import { ErrorState, IS_MAC, Loading, lazy } from "../../components";
import { t } from "../../i18n";
import styles from "./vault.module.css";

const ClosedVault = lazy(() => import("./ClosedVault"));

/** Draws its children once the vault is open, and until then the way in. */
export function VaultOpener({ children }: { children: ReactNode }): ReactNode {
  // Each reading of a closed vault may raise the keyring's prompt, so only the user asks for another.
  const { data, error, isFetching, refetch } = useCommand("vault_state", {}, { pure: true });
  if (data?.type === "open") return children;
  return (
    <main className={styles.vaultOpener}>
      {data && <ClosedVault problem={data.problem} wayIn={data.way_in} retrying={isFetching} onRetry={refetch} />}
      <ErrorState error={error} onRetry={refetch} />
      {!data && !error && <Loading label={t(IS_MAC ? "vault-keychain-asks" : "vault-ui-opening")} />}
    </main>
  );
}
