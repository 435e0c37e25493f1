import { useEffect, useEffectEvent } from "react";
import { create } from "zustand";
import type { Command } from "../registry";

export const useScreenCommands = create<{ commands: Command[] }>(() => ({ commands: [] }));

/** Offers a command in the palette, and by its shortcut, while the calling component is drawn. */
export function usePaletteCommand({ id, label, icon, shortcut, run }: Omit<Command, "when">, enabled = true): void {
  const runLatest = useEffectEvent(run);
  useEffect(() => {
    if (!enabled) return;
    const added: Command = { id, label, icon, shortcut, run: () => runLatest() };
    useScreenCommands.setState(({ commands }) => ({ commands: [...commands, added] }));
    return () => useScreenCommands.setState(({ commands }) => ({ commands: commands.filter((one) => one !== added) }));
  }, [id, label, icon, shortcut, enabled]);
}
