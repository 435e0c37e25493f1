import { Trash2 } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Loading, Menu, Page, Steady, toast } from "../components";
import { VariableScope } from "../features/variables/scope";
import { ConflictNotice, DraftStatus, discardItem, SaveButton } from "../forms/draftParts";
import { LostSecrets } from "../forms/LostSecrets";
import { t } from "../i18n";
import { contributions } from "../registry";
import { deleteToolset } from "../shell/actions";
import { Parts } from "../shell/Parts";
import { ToolsetDraftContext, toolsetDraftAddress, useToolset, useToolsetEditing } from "../state";
import { restoreDraft, useHasEdits } from "../state/edits";
import { TOOLSET_SECTIONS } from "./sections";

export default function ToolsetSettings(): ReactNode {
  const { id } = useToolset();
  const restored = useHasEdits(toolsetDraftAddress(id)) !== undefined;
  useEffect(() => void restoreDraft(toolsetDraftAddress(id)).catch(toast.error), [id]);
  return restored ? <Form /> : <Loading />;
}

function Form(): ReactNode {
  const draft = useToolsetEditing();
  const sections = [...TOOLSET_SECTIONS, ...contributions("toolsetSections", draft.profile)];
  const remove = (): unknown => deleteToolset(draft.id).catch(toast.error);
  const actions = (
    <>
      <DraftStatus form={draft} />
      <Menu
        items={[
          discardItem(draft),
          "separator",
          { label: t("toolset-delete"), icon: Trash2, danger: true, onSelect: remove },
        ]}
      />
      <SaveButton form={draft} />
    </>
  );
  return (
    <ToolsetDraftContext value={draft}>
      <Page settings="toolset" title={t("menu-toolset")} actions={actions}>
        <ConflictNotice conflicts={draft.conflicts} />
        <LostSecrets form={draft} />
        <VariableScope settings={draft.toolset}>
          <Steady>
            <Parts parts={sections.sort((first, second) => first.order - second.order)} />
          </Steady>
        </VariableScope>
      </Page>
    </ToolsetDraftContext>
  );
}
