import { createContext, useContext } from "react";
import { type ShownProfile, type ShownToolset, type ToolsetRow, useCommand } from "../api";

export interface OpenToolset extends ShownToolset {
  profile: ShownProfile;
}

export const ToolsetContext = createContext<OpenToolset | null>(null);

export function useOptionalToolset(): OpenToolset | null {
  return useContext(ToolsetContext);
}

export function useToolset(): OpenToolset {
  const open = useOptionalToolset();
  if (!open) throw new Error("No toolset is open");
  return open;
}

export function useToolsets(): ToolsetRow[] {
  return useCommand("toolsets", {}).data ?? [];
}

export function useProfiles(): ShownProfile[] {
  return useCommand("platforms", {}, { pure: true }).data ?? [];
}
