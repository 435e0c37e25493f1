import { BookmarkPlus } from "lucide-react";
import type { ReactNode } from "react";
import type { Tried } from "../../api";
import { LinkButton } from "../../components";
import { t } from "../../i18n";
import { usePaletteCommand } from "../../state";
import { BLANK_TRIAL } from "./results";
import { useScreen } from "./state";

export function SaveAsTrial({ tried: { prompt, system, steps } }: { tried: Tried }): ReactNode {
  const [, update] = useScreen();
  function propose(): void {
    const call = steps[0]?.choice.calls[0];
    const tool = call?.tool ? { id: call.tool.id, name: call.tool.name } : null;
    const given = call?.problems.length === 0 && call.arguments !== "{}" ? call.arguments : null;
    update({ edited: { ...BLANK_TRIAL, prompt, system, expect: { tool, arguments: given } } });
  }
  usePaletteCommand({ id: "save-as-trial", label: "try-ui-save", icon: BookmarkPlus, shortcut: "Mod+S", run: propose });
  return (
    <LinkButton icon={BookmarkPlus} onClick={propose}>
      {t("try-ui-save")}
    </LinkButton>
  );
}
