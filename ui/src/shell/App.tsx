import { QueryClientProvider } from "@tanstack/react-query";
import { Fragment, type ReactNode, useEffect } from "react";
import { finishClosing, listen, queryClient } from "../api";
import { Boundary, Confirmations, confirm, Toasts } from "../components";
import { t, useCatalogue } from "../i18n";
import { slot } from "../registry";
import { storeDrafts } from "../state";
import { editsSettled } from "../state/jsonEdits";
import { Workspace } from "./Workspace";

async function close(pending: number): Promise<void> {
  await editsSettled();
  await storeDrafts();
  const warning = { title: t("quit-title", { count: pending }), body: t("quit-body"), action: t("quit-action") };
  await finishClosing(pending === 0 || (await confirm(warning)));
}

export function App(): ReactNode {
  const language = useCatalogue((catalogue) => catalogue.language);
  const Gate = slot("gate") ?? Fragment;
  useEffect(() => listen("closing", ({ pending }) => void close(pending)), []);
  return (
    <QueryClientProvider key={language} client={queryClient}>
      <Boundary>
        <Gate>
          <Workspace />
        </Gate>
      </Boundary>
      <Confirmations />
      <Toasts />
    </QueryClientProvider>
  );
}
