/** A case that comes from a call on the screen. Its dialog outlasts that call's place there. */
import { Braces, Equal } from "lucide-react";
import type { ReactNode } from "react";
import { create } from "zustand";
import { call, type PickedFor, type Run, type ToolId } from "../../api";
import { lazy, toast } from "../../components";
import { t } from "../../i18n";
import { useOptionalToolset } from "../../state";
import type { ValueAction } from "../reply";
import type { CaseDialogProps } from "./CaseDialog";

const CaseDialog = lazy(() => import("./CaseDialog"));

const useProposal = create<{ open?: Omit<CaseDialogProps, "onClose"> }>(() => ({}));

/** Of two quick presses, the first opens the dialog. */
function propose(open: Omit<CaseDialogProps, "onClose">): void {
  if (!useProposal.getState().open) useProposal.setState({ open });
}

export function ProposedCase(): ReactNode {
  const { open } = useProposal();
  const hasToolset = Boolean(useOptionalToolset());
  return open && hasToolset && <CaseDialog {...open} onClose={() => useProposal.setState({ open: undefined })} />;
}

export async function saveAsCase(run: Run, tool: ToolId | null): Promise<void> {
  if (tool === null) return toast(t("cases-save-tool-first"));
  propose({ tool, start: await call("case_of_run", { tool, run }) });
}

/** What a value of this run can become. */
export function caseActions(run: Run, tool: ToolId | null): ValueAction[] {
  const add =
    (purpose: PickedFor) =>
    async (text: number, node: number): Promise<void> => {
      if (tool === null) return toast(t("cases-save-tool-first"));
      const picked = { text, node, purpose };
      const { saved, case: proposed, pointer } = await call("add_to_case", { tool, run, picked });
      propose({ tool, start: saved ?? proposed, existing: saved !== null, proposed, added: { purpose, pointer } });
    };
  // A case makes one call, and a batch's reply is about several.
  if (run.calls.length !== 1) return [];
  return [
    { label: t("cases-expect-value"), icon: Equal, key: "E", run: add("expectation") },
    { label: t("cases-capture-value"), icon: Braces, key: "C", run: add("capture") },
  ];
}
