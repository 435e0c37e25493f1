import { type ReactNode, useMemo } from "react";
import { type Finding, type JsonText, prefetch, type Tool, useCommand, useDebounced } from "../../api";
import type { Opening } from "../../registry";
import { useToolset } from "../../state";
import { ArgumentsEditor } from "../arguments";
import { useFollowing } from "./following";
import { useStillHidden } from "./hiddenValues";
import { readArguments, type Typed } from "./remembered";

interface Props {
  tool: Tool;
  /** The saved schema, which arguments are written for until they say otherwise. */
  savedSchema: JsonText;
  value: Typed;
  onChange: (patch: Partial<Typed>) => void;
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
export function ToolArguments({ tool, savedSchema, value, onChange, findings }: Props): ReactNode {
  const { platform } = useToolset().toolset;
  const typed = {
    arguments: value.arguments,
    written_for: value.written_for ?? savedSchema,
    set_aside: value.set_aside ?? "{}",
  };
  useFollowing(typed, tool.input_schema, onChange);
  useStillHidden(value, (hidden) => onChange({ hidden }));

  // The form waits for a pause in the typing, unless its values have moved to their new names already.
  const paused = useDebounced(tool.input_schema);
  const written = useMemo(() => tool.input_schema, [paused, value.arguments]);
  const { data, error, isPlaceholderData } = useCommand(
    "platform_schema",
    { platform, schema: written },
    { keepPrevious: true, pure: true },
  );
  const schema = error ? written : data;
  // Once they have been edited, or the schema has, following puts in what blanks they need.
  const asGiven = value.written_for !== undefined || written !== tool.input_schema || isPlaceholderData;
  return (
    schema !== undefined && (
      <ArgumentsEditor
        schema={schema}
        value={value.arguments}
        onChange={(text) => onChange({ ...typed, arguments: text })}
        findings={findings}
        asGiven={asGiven}
      />
    )
  );
}
