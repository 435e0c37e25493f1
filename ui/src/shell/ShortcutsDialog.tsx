import type { ReactNode } from "react";
import { Dialog, Facts, Hint, IS_MAC, Kbd } from "../components";
import { t } from "../i18n";
import { closeDialog } from "./dialogs";
import { useCommands } from "./shortcuts";

export default function ShortcutsDialog(): ReactNode {
  const items = useCommands().flatMap(({ id, label, shortcut }) =>
    shortcut ? [[<Kbd key={id} keys={shortcut} />, t(label)] as const] : [],
  );
  return (
    <Dialog title={t("menu-shortcuts")} onClose={closeDialog}>
      <Facts items={items} />
      <Hint>{t("shortcuts-list", { mod: IS_MAC ? "⌘" : "Ctrl" })}</Hint>
    </Dialog>
  );
}
