import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { call, type ToolId, type ToolsetId } from "../api";
import { Callout, ErrorState, LinkButton } from "../components";
import { t } from "../i18n";
import {
  openTool,
  openView,
  saveToolDraft,
  storeDrafts,
  textsDraftAddress,
  toolDraftAddress,
  toolsetDraftAddress,
  useToolset,
} from "../state";
import { DRAFT_NOTE, restoreDraft, useHasEdits } from "../state/edits";

async function readEditedTools(toolset: ToolsetId): Promise<{ id: ToolId; name: string }[]> {
  await Promise.all([
    storeDrafts(),
    restoreDraft(toolsetDraftAddress(toolset)),
    restoreDraft(textsDraftAddress(toolset)),
    restoreDraft(toolDraftAddress(toolset, null)),
  ]);
  const ids = await call("tools_with_note", { toolset, key: DRAFT_NOTE });
  return Promise.all(ids.map(async (id) => ({ id, name: (await call("tool", { id })).entry.tool.name })));
}

export interface UnsavedPlace {
  name: string;
  open: () => void;
  /** Where it can be saved without its form. False means that a conflict waits there. */
  save?: () => Promise<boolean>;
}

/** Everything in the open toolset that has unsaved edits. */
export function useUnsavedPlaces(): { places: UnsavedPlace[]; error: unknown; reread: () => Promise<unknown> } {
  const toolset = useToolset().id;
  const tools = useQuery({ queryKey: ["edited-tools", toolset], queryFn: () => readEditedTools(toolset), gcTime: 0 });
  const inNewTool = useHasEdits(toolDraftAddress(toolset, null));
  const inSettings = useHasEdits(toolsetDraftAddress(toolset));
  const inTexts = useHasEdits(textsDraftAddress(toolset));
  const places = [
    ...(tools.data ?? []).map(({ id, name }) => ({
      name,
      open: () => openTool(id, "definition"),
      save: () => saveToolDraft(id),
    })),
    ...(inNewTool ? [{ name: t("tools-unsaved-new"), open: () => openTool("new", "definition") }] : []),
    ...(inSettings ? [{ name: t("menu-toolset"), open: () => openView("toolset") }] : []),
    ...(inTexts ? [{ name: t("bulk-texts"), open: () => openView("texts") }] : []),
  ];
  return { places, error: tools.error, reread: tools.refetch };
}

/** For a screen that writes the saved toolset to a file: says what has unsaved edits, with a link to each. */
export function UnsavedEdits({ onLeave }: { onLeave?: () => void }): ReactNode {
  const { places, error } = useUnsavedPlaces();
  if (places.length === 0) return <ErrorState error={error} />;
  const links = places.map(({ name, open }) => (
    <LinkButton
      key={name}
      onClick={() => {
        onLeave?.();
        open();
      }}
    >
      {name}
    </LinkButton>
  ));
  return (
    <div data-unsaved-edits>
      <Callout tone="warning" title={t("unsaved-left-out")} actions={links}>
        {t("unsaved-left-out-body")}
      </Callout>
    </div>
  );
}
