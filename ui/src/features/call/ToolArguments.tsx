import type { ReactNode } from "react";
import { type Finding, type JsonText, type Tool, useCommand, useDebounced } from "../../api";
import { useToolset } from "../../state";
import { ArgumentsEditor } from "../arguments";

interface Props {
  tool: Tool;
  value: JsonText;
  onChange: (value: JsonText) => void;
  findings?: readonly Finding[];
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
