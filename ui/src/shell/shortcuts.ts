import { useEffect, useEffectEvent } from "react";
import { listen } from "../api";
import { IS_MAC, TEXT_FIELDS, toast } from "../components";
import { appliesTo, type Command, contributions } from "../registry";
import { openView, useOptionalToolset, useScreenCommands } from "../state";
import { editsSettled } from "../state/jsonEdits";

/** Every command that applies now: the screen's own, the features', and one for each view. */
export function useCommands(): Command[] {
  const profile = useOptionalToolset()?.profile;
  const ofScreen = useScreenCommands((state) => state.commands);
  const views = contributions("views", profile).filter((view) => profile || view.standalone);
  return [
    ...ofScreen,
    ...contributions("commands", profile),
    ...views.map(({ id, label, icon, shortcut, tab }) => ({
      id: `view-${id}`,
      label,
      icon,
      shortcut,
      unlisted: !appliesTo(profile, tab ?? {}),
      run: () => openView(id),
    })),
  ];
}

export async function runCommand(command: Command): Promise<void> {
  try {
    await editsSettled();
    await command.run();
  } catch (error) {
    toast.error(error);
  }
}

const PUNCTUATION: Record<string, string> = { Comma: ",", Period: "." };

function chordOf(event: KeyboardEvent): string {
  // On a Cyrillic layout the key is known by its place.
  const byPlace = PUNCTUATION[event.code] ?? event.code.replace("Key", "");
  const key = /^\p{Script=Cyrillic}$/u.test(event.key) ? byPlace : event.key;
  const held = [(IS_MAC ? event.metaKey : event.ctrlKey) && "Mod", event.altKey && "Alt", event.shiftKey && "Shift"];
  return [...held.filter(Boolean), key].join("+").toLowerCase();
}

const UNDOING: Record<string, string> = { "mod+z": "undo", "mod+shift+z": "redo", "mod+y": "redo" };

/** The page has one undo history, so in a dialog the next step back may be in the form that it covers. */
function refuseUndoUnderDialog(event: InputEvent): void {
  const top = [...document.querySelectorAll("[role=dialog]")].at(-1);
  if (!event.inputType.startsWith("history") || !top || top.contains(event.target as Node)) return;
  event.preventDefault();
  event.stopPropagation();
}

/** WebKitGTK keeps a field's undo history, but binds no key to it. */
export function bindUndoKeys(): void {
  window.addEventListener("keydown", (event) => {
    const command = UNDOING[chordOf(event)];
    const isInField = event.target instanceof Element && event.target.matches(TEXT_FIELDS);
    if (!command || !isInField || event.defaultPrevented) return;
    event.preventDefault();
    document.execCommand(command);
  });
  window.addEventListener("beforeinput", refuseUndoUnderDialog, { capture: true });
}

/** Runs commands by their shortcuts and from the native menu, except under a dialog. */
export function useShortcuts(): void {
  const commands = useCommands();
  const runFirst = useEffectEvent((wanted: (command: Command) => boolean): boolean => {
    const command = document.querySelector("[role=dialog]") ? undefined : commands.find(wanted);
    if (command) void runCommand(command);
    return command !== undefined;
  });

  useEffect(() => listen("menu", (event) => runFirst(({ id }) => id === event.command)), []);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.defaultPrevented || event.isComposing || event.repeat) return;
      const chord = chordOf(event);
      if (runFirst(({ shortcut }) => shortcut?.toLowerCase() === chord)) event.preventDefault();
    };
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
}
