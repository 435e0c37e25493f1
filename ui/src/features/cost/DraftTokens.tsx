import type { ReactNode } from "react";
import { useCommand, useDebounced } from "../../api";
import { useDraft } from "../../state";
import { Tokens } from "./Tokens";

/** The cost of the open tool's definition, with its unsaved edits. */
export function DraftTokens(): ReactNode {
  const { toolset, tool } = useDraft();
  const { data, error } = useCommand("tool_tokens", { toolset, tool: useDebounced(tool) }, { keepPrevious: true });
  if (error || data === null) return null;
  return <Tokens count={data} words={data === 0 ? "cost-not-given" : "cost-in-prompt"} />;
}
