import type { ReactNode } from "react";
import { Dialog, Facts, Hint, IS_MAC, Kbd } from "../components";
import { t } from "../i18n";
import { closeDialog } from "./dialogs";
import { useCommands } from "./shortcuts";

/** A tool's screen registers these, but they are listed wherever the dialog is opened. */
const ALWAYS_LISTED = [
  { id: "send", label: "call-send-command", shortcut: "Mod+Enter" },
  { id: "save", label: "ui-save", shortcut: "Mod+S" },
];

export default function ShortcutsDialog(): ReactNode {
  const commands = useCommands();
  const absent = ALWAYS_LISTED.filter((listed) => !commands.some(({ shortcut }) => shortcut === listed.shortcut));
  const items = [...absent, ...commands].flatMap(({ id, label, shortcut }) =>
    shortcut ? [[<Kbd key={id} keys={shortcut} />, t(label)] as const] : [],
  );
  return (
    <Dialog title={t("menu-shortcuts")} onClose={closeDialog}>
      <Facts items={items} />
      <Hint>{t("shortcuts-list", { mod: IS_MAC ? "⌘" : "Ctrl" })}</Hint>
    </Dialog>
  );
}
