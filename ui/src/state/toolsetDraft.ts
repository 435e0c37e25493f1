import { createContext, useContext } from "react";
import {
  call,
  type Finding,
  type ShownProfile,
  type Toolset,
  type ToolsetCheck,
  type ToolsetId,
  useCommand,
  useDebounced,
} from "../api";
import { say } from "../i18n";
import { DRAFT_NOTE, type DraftAddress } from "./edits";
import { type Form, useForm } from "./form";
import { openView } from "./place";
import { withSavedToolsetIds } from "./savedIds";
import type { Original } from "./saving";
import { hasRowInToolset } from "./secretRows";
import { useProfiles, useToolset } from "./toolset";

export interface ToolsetDraft extends Form<Toolset> {
  id: ToolsetId;
  /** The settings as they stand in the form, with their platform's profile. */
  toolset: Toolset;
  profile: ShownProfile;
  check: ToolsetCheck | undefined;
  findings: Finding[];
}

export const ToolsetDraftContext = createContext<ToolsetDraft | null>(null);

export function useToolsetDraft(): ToolsetDraft {
  const draft = useContext(ToolsetDraftContext);
  if (!draft) throw new Error("The toolset's settings are not open");
  return draft;
}

export function toolsetDraftAddress(id: ToolsetId): DraftAddress {
  return { scope: { type: "toolset", id }, key: DRAFT_NOTE };
}

/** The table of all the tools' texts. */
export function textsDraftAddress(id: ToolsetId): DraftAddress {
  return { scope: { type: "toolset", id }, key: "texts-draft" };
}

function originalToolset(id: ToolsetId): Original<Toolset> {
  async function read(): Promise<{ saved: Toolset; version: number }> {
    const { toolset, version } = await call("toolset", { id });
    return { saved: toolset, version };
  }
  return {
    read,
    merge: (sides) => call("merge_toolset_draft", sides),
    async write(toolset, version, typed) {
      const secrets = typed.filter((secret) => secret.value && hasRowInToolset(toolset, secret));
      const { findings } = await call("save_toolset", { id, version, toolset, secrets });
      const { saved } = await read();
      return {
        saved,
        notes: findings.map((finding) => say(finding.message)),
        withSavedIds: (later) => withSavedToolsetIds(later, toolset, saved),
      };
    },
  };
}

export function useToolsetEditing(): ToolsetDraft {
  const { id, ...saved } = useToolset();
  const [toolset, form] = useForm(toolsetDraftAddress(id), saved.toolset, originalToolset(id), () =>
    openView("toolset"),
  );
  const profile = useProfiles().find((known) => known.id === toolset.platform) ?? saved.profile;
  const check = useCommand(
    "check_toolset",
    { toolset: useDebounced(toolset) },
    { keepPrevious: true, pure: true },
  ).data;
  return { ...form, id, toolset, profile, check, findings: check?.findings ?? [] };
}
