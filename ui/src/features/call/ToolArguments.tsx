import { type ReactNode, useMemo } from "react";
import { type Finding, type JsonText, prefetch, type Tool, useCommand, useDebounced } from "../../api";
import type { Opening } from "../../registry";
import { useToolset } from "../../state";
import { parametersOf } from "../../state/parameters";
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

export async function readToolArguments({ toolset, settings, id, tool }: Opening): Promise<void> {
  const [schema, text] = await Promise.all([
    prefetch("platform_schema", { toolset: settings, tool: parametersOf(tool) }, { pure: true }),
    readArguments(toolset, id),
  ]);
  if (schema)
    await prefetch("argument_form", { schema, arguments: text, picks: {}, step: null, in_case: false }, { pure: true });
}

/** The arguments' editor, over the schema as the model gets it on this platform. */
export function ToolArguments({ tool, savedSchema, value, onChange, findings }: Props): ReactNode {
  const { toolset } = useToolset();
  const { input_schema, url, http } = tool;
  const parameters = useMemo(() => ({ input_schema, url, http }), [input_schema, url, http]);
  const typed = {
    arguments: value.arguments,
    written_for: value.written_for ?? savedSchema,
    set_aside: value.set_aside ?? "{}",
  };
  // Arguments that were never edited have nothing to follow, while the schema is the saved one.
  useFollowing(typed, value.written_for === undefined && input_schema === savedSchema ? null : parameters, onChange);
  useStillHidden(value, (hidden) => onChange({ hidden }));

  // The form waits for a pause in the typing, unless its values have moved to their new names already.
  const paused = useDebounced(parameters);
  const written = useMemo(() => parameters, [paused, value.arguments]);
  const { data, error, isPlaceholderData } = useCommand(
    "platform_schema",
    { toolset, tool: written },
    { keepPrevious: true, pure: true },
  );
  const schema = error ? written.input_schema : data;
  // Once they have been edited, or the schema has, following puts in what blanks they need.
  const asGiven = value.written_for !== undefined || written.input_schema !== input_schema || isPlaceholderData;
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
