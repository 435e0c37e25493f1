/** An import in progress. It outlives the view, and stays in memory because a paste may hold a credential. */
import { create } from "zustand";
import {
  type CredentialRuling,
  type ImportReport,
  type Language,
  type MergeSide,
  type PlatformId,
  refresh,
} from "../../api";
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
  theirs: boolean;
  /** The rows that the user has ticked or unticked, by their ids. */
  ticks: ReadonlyMap<string, boolean>;
  /** Answers to the merge's questions. */
  choices: Record<string, MergeSide>;
  /** The values that the user has called secret or ordinary, by their keys. */
  credentials: Record<string, CredentialRuling>;
}

/** An import that has been carried out. */
export interface Imported {
  reports: ImportReport[];
  pruned: boolean;
}

interface Transfer extends ImportChoices {
  tab: TransferTab;
  paths: string[];
  pasted: string;
  /** The id of the row whose details are shown. */
  shown: string | null;
  done: Imported | null;
}

export const NO_IMPORT: Omit<Transfer, "tab"> = {
  paths: [],
  pasted: "",
  into: null,
  creating: false,
  platform: null,
  language: null,
  prune: false,
  theirs: false,
  ticks: new Map(),
  choices: {},
  credentials: {},
  shown: null,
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

/** "Not a secret" was said of one value. Another text may have a real credential in its place. */
export function setPasted(pasted: string): void {
  const kept = Object.entries(useTransfer.getState().credentials).filter(([, ruling]) => ruling === "secret");
  useTransfer.setState({ pasted, done: null, credentials: Object.fromEntries(kept) });
}

export function tick(ids: readonly string[], ticked: boolean): void {
  useTransfer.setState(({ ticks }) => ({ ticks: new Map([...ticks, ...ids.map((id) => [id, ticked] as const)]) }));
}

export function answer(added: Record<string, MergeSide>): void {
  useTransfer.setState(({ choices }) => ({ choices: { ...choices, ...added } }));
}

export function overrule(key: string, ruling: CredentialRuling): void {
  useTransfer.setState(({ credentials }) => ({ credentials: { ...credentials, [key]: ruling } }));
}

export function chooseStored(name: string): void {
  useTransfer.setState({ into: name, creating: false, platform: null, prune: false, theirs: false });
}
