import { Command as Cmdk } from "cmdk";
import { ChevronRight, Layers, type LucideIcon, Wrench } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useState } from "react";
import { useCommand } from "../api";
import { Kbd, Modal } from "../components";
import { localText, t } from "../i18n";
import { openTool, openToolset, useOptionalToolset, useToolsets } from "../state";
import { closeDialog } from "./dialogs";
import styles from "./Palette.module.css";
import { runCommand, useCommands } from "./shortcuts";

const TOOLS_SHOWN = 8;

interface Entry {
  id: string;
  text: string;
  icon?: LucideIcon;
  aside?: ReactNode;
  run: () => unknown;
}

export default function Palette(): ReactNode {
  const [search, setSearch] = useState("");
  const open = useOptionalToolset();
  const found = useCommand("tools", open && { toolset: open.id, search, offset: 0, limit: TOOLS_SHOWN });
  const words = search.toLowerCase().split(/\s+/);
  const matches = ({ text }: Entry): boolean => words.every((word) => text.toLowerCase().includes(word));

  const commands = useCommands()
    .filter(({ id, unlisted }) => id !== "palette" && (!unlisted || search.trim()))
    .map(({ label, shortcut, ...command }) => ({
      ...command,
      text: t(label),
      aside: shortcut && <Kbd keys={shortcut} />,
    }));
  const tools = (found.data?.rows ?? []).map((row) => ({
    id: `tool-${row.id}`,
    text: row.name,
    icon: Wrench,
    aside: <span className="truncate">{localText(row.title)}</span>,
    run: () => openTool(row.id),
  }));
  const toolsets = useToolsets()
    .filter((row) => row.id !== open?.id)
    .map((row) => ({ id: `toolset-${row.id}`, text: row.name, icon: Layers, run: () => openToolset(row.id) }));

  // Enter that comes before the tools is for the first of them.
  const [isEntered, setEntered] = useState(false);
  const shown = { commands: commands.filter(matches), toolsets: toolsets.filter(matches) };
  const isWaiting = found.isLoading && shown.commands.length === 0;
  const first = tools[0] ?? shown.toolsets[0];
  useEffect(() => {
    if (!isEntered || isWaiting) return;
    setEntered(false);
    if (first) choose(first);
  }, [isEntered, isWaiting, first]);

  function onKeyDown(event: KeyboardEvent): void {
    const isEarly = event.key === "Enter" && isWaiting;
    if (isEarly) event.preventDefault();
    setEntered(isEarly);
  }

  return (
    <Modal title={t("menu-palette")} onClose={closeDialog}>
      <Cmdk
        label={t("menu-palette")}
        shouldFilter={false}
        vimBindings={false}
        loop
        onKeyDown={onKeyDown}
        className={styles.palette}
      >
        <Cmdk.Input value={search} onValueChange={setSearch} placeholder={t("palette-placeholder")} />
        <Cmdk.List label={t("palette-results")}>
          {!found.isFetching && <Cmdk.Empty>{t("palette-nothing")}</Cmdk.Empty>}
          <Group heading={t("palette-commands")} entries={shown.commands} />
          <Group heading={t("tools-heading")} entries={tools} />
          <Group heading={t("palette-toolsets")} entries={shown.toolsets} />
        </Cmdk.List>
      </Cmdk>
    </Modal>
  );
}

function choose({ id, text, run }: Entry): void {
  closeDialog();
  // After the palette has given the focus back, so that the command may move it.
  setTimeout(() => runCommand({ id, label: text, run }), 20);
}

function Group({ heading, entries }: { heading: string; entries: Entry[] }): ReactNode {
  if (entries.length === 0) return null;
  return (
    <Cmdk.Group heading={heading}>
      {entries.map((entry) => {
        const Icon = entry.icon ?? ChevronRight;
        return (
          <Cmdk.Item key={entry.id} value={entry.id} onSelect={() => choose(entry)}>
            <Icon aria-hidden />
            <span className={styles.text}>{entry.text}</span>
            {entry.aside}
          </Cmdk.Item>
        );
      })}
    </Cmdk.Group>
  );
}
