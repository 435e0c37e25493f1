import { QueryClientProvider } from "@tanstack/react-query";
import { Fragment, type ReactNode } from "react";
import { finishClosing, listen, queryClient } from "../api";
import { Boundary, Confirmations, confirm, Toasts } from "../components";
import { t, useTranslations } from "../i18n";
import { slot } from "../registry";
import { hasTypedSecrets, storeDrafts } from "../state";
import { editsSettled } from "../state/jsonEdits";
import { Workspace } from "./Workspace";

async function mayQuit(pending: number): Promise<boolean> {
  await editsSettled();
  await storeDrafts();
  const agrees = (title: string, body: string): Promise<boolean> => confirm({ title, body, action: t("quit-action") });
  if (hasTypedSecrets() && !(await agrees(t("quit-secret-title"), t("quit-secret-body")))) return false;
  return pending === 0 || agrees(t("quit-title", { count: pending }), t("quit-body"));
}

/** The webview's own menu offers Back and Reload, so it opens only where there is text to edit or copy. */
function limitContextMenu(event: MouseEvent): void {
  const inText = event.target instanceof Element && event.target.closest("input, textarea, [contenteditable=true]");
  if (!inText && getSelection()?.isCollapsed) event.preventDefault();
}

listen("closing", ({ pending }) => void mayQuit(pending).then(finishClosing));
window.addEventListener("contextmenu", limitContextMenu);
// An app's frame has the webview's whole menu, and its Reload is the page's.
window.addEventListener("beforeunload", (event) => {
  if (hasTypedSecrets()) event.preventDefault();
});

export function App(): ReactNode {
  useTranslations();
  const VaultOpener = slot("vaultOpener") ?? Fragment;
  return (
    <QueryClientProvider client={queryClient}>
      <Boundary>
        <VaultOpener>
          <Workspace />
        </VaultOpener>
      </Boundary>
      <Confirmations />
      <Toasts />
    </QueryClientProvider>
  );
}
