/** An import in progress. It outlives the view, and stays in memory because a paste may hold a credential. */
import { create } from "zustand";
import { type ImportReport, type Language, type PlatformId, refresh } from "../../api";
import { openView } from "../../state";

export type TransferTab = "import" | "export";

export interface ImportChoices {
  /** Null leaves it to the file. */
  into: string | null;
  /** The user asked for a new toolset, so `into` must not name a stored one. */
  creating: boolean;
  platform: PlatformId | null;
  language: Language | null;
  prune: boolean;
  unpicked: ReadonlySet<string>;
}

interface Transfer extends ImportChoices {
  tab: TransferTab;
  paths: string[];
  pasted: string;
  done: { report: ImportReport; pruned: boolean } | null;
}

export const NO_IMPORT: Omit<Transfer, "tab"> = {
  paths: [],
  pasted: "",
  into: null,
  creating: false,
  platform: null,
  language: null,
  prune: false,
  unpicked: new Set(),
  done: null,
};

export const useTransfer = create<Transfer>(() => ({ tab: "import", ...NO_IMPORT }));

export function openTransfer(tab: TransferTab): void {
  useTransfer.setState({ tab });
  openView("import");
}

export function importPaths(paths: string[]): void {
  useTransfer.setState({ ...NO_IMPORT, paths });
  // The same path may hold something else by now.
  void refresh();
  openTransfer("import");
}
