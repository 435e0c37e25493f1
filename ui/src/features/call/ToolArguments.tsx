import type { ReactNode } from "react";
import { type Finding, type JsonText, prefetch, type Tool, useCommand, useDebounced } from "../../api";
import type { Opening } from "../../registry";
import { useToolset } from "../../state";
import { ArgumentsEditor } from "../arguments";
import { readArguments } from "./remembered";

interface Props {
  tool: Tool;
  value: JsonText;
  onChange: (value: JsonText) => void;
  findings?: readonly Finding[];
}

export async function readToolArguments({ toolset, platform, id, tool }: Opening): Promise<void> {
  const [schema, text] = await Promise.all([
    prefetch("platform_schema", { platform, schema: tool.input_schema }, { pure: true }),
    readArguments(toolset, id),
  ]);
  if (schema) await prefetch("argument_form", { schema, arguments: text, picks: {}, step: null }, { pure: true });
}

/** The arguments' editor, over the schema as the model gets it on this platform. */
export function ToolArguments({ tool, ...editor }: Props): ReactNode {
  const { platform } = useToolset().toolset;
  const written = useDebounced(tool.input_schema);
  const { data, error } = useCommand(
    "platform_schema",
    { platform, schema: written },
    { keepPrevious: true, pure: true },
  );
  const schema = error ? written : data;
  return schema !== undefined && <ArgumentsEditor schema={schema} {...editor} />;
}
