import type { ShownProfile, Toolset } from "../../api";

export function hasProgram({ toolset, profile }: { toolset: Toolset; profile: ShownProfile }): boolean {
  return toolset.command.length > 0 && profile.settings.includes("command");
}
