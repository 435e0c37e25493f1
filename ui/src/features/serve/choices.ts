import type { McpClient, ToolId } from "../../api";
import { useToolset } from "../../state";
import { type Remembered, useRemembered } from "../call/remembered";

export interface Choices {
  client: McpClient;
  transport: "stdio" | "http";
  port: number;
  allowed: ToolId[];
}

const AT_FIRST: Choices = { client: "claude_desktop", transport: "stdio", port: 4141, allowed: [] };

/** They shape only the text to copy: no server reads them. */
export function useChoices(): Remembered<Choices> {
  return useRemembered({ scope: { type: "toolset", id: useToolset().id }, key: "serve" }, AT_FIRST);
}
