import { createContext, useContext } from "react";
import {
  call,
  type Finding,
  type Profile,
  type SecretEdit,
  type Toolset,
  type ToolsetCheck,
  type ToolsetId,
  useCommand,
  useDebounced,
} from "../api";
import { DRAFT_NOTE, type DraftAddress, type Editing, useEdits } from "./edits";
import { type Rows, rowsOf, type Saving, useSaving } from "./saving";
import { useProfiles, useToolset } from "./toolset";

export interface ToolsetDraft extends Editing<Toolset>, Saving {
  id: ToolsetId;
  /** The settings as they stand in the form, with their platform's profile. */
  toolset: Toolset;
  profile: Profile;
  check: ToolsetCheck | undefined;
  findings: Finding[];
  environments: Rows;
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

function secretsToSave(typed: SecretEdit[], environments: Rows): SecretEdit[] {
  return typed.flatMap((secret): SecretEdit[] => {
    if (!secret.value) return [];
    if (secret.owner?.type !== "environment") return [secret];
    const name = environments.nameOf(secret.owner.name);
    return name === undefined ? [] : [{ ...secret, owner: { type: "environment", name } }];
  });
}

export function useToolsetEditing(): ToolsetDraft {
  const { id, version, ...saved } = useToolset();
  const [toolset, editing] = useEdits(toolsetDraftAddress(id), saved.toolset);
  const profile = useProfiles().find((known) => known.id === toolset.platform) ?? saved.profile;
  const check = useCommand(
    "check_toolset",
    { toolset: useDebounced(toolset) },
    { keepPrevious: true, pure: true },
  ).data;
  const environments = rowsOf(
    toolset.environments.map((environment) => environment.name),
    editing.changed.includes("environments") ? editing.rowKeys : undefined,
  );

  const saving = useSaving(editing, async () => {
    const secrets = secretsToSave(editing.typedSecrets, environments);
    const renamed_environments = environments.renames;
    return (await call("save_toolset", { id, version, toolset, secrets, renamed_environments })).findings;
  });
  return { ...editing, ...saving, id, toolset, profile, check, findings: check?.findings ?? [], environments };
}
