import { Languages } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { toast } from "../../components";
import { t } from "../../i18n";
import { SidebarNote } from "../../shell/SidebarNote";
import { textsDraftAddress, useToolset } from "../../state";
import { restoreDraft, useHasEdits } from "../../state/edits";

/** The table of texts has no link of its own, so its unsaved edits would be forgotten. */
export function UnsavedTexts(): ReactNode {
  const { id } = useToolset();
  useEffect(() => void restoreDraft(textsDraftAddress(id)).catch(toast.error), [id]);
  if (!useHasEdits(textsDraftAddress(id))) return null;
  return (
    <SidebarNote view="texts" icon={Languages}>
      {t("bulk-texts-unsaved")}
    </SidebarNote>
  );
}
