import { useCallback, useLayoutEffect, useRef } from "react";
import {
  call,
  type EditedParameters,
  type Message,
  type ParameterEdit,
  type ParameterList,
  prefetched,
  type Tool,
} from "../../api";
import { toast } from "../../components";
import { say } from "../../i18n";
import { useDraft, useToolset } from "../../state";
import { same } from "../../state/draft";
import { useJsonEdits } from "../../state/jsonEdits";

const FIELDS = ["input_schema", "url", "http"] as const;

/** One stay in a name's field. */
interface Renaming {
  start?: Tool;
  /** What the last key made of `start`. */
  reached?: EditedParameters;
}

interface Step {
  edit: ParameterEdit;
  renaming: Renaming | undefined;
}

interface ListEdits {
  view?: ParameterList;
  error?: unknown;
  send: (edit: ParameterEdit, key?: string) => Promise<void>;
  startRenaming: () => void;
  /** What an edit would do to the request. */
  foresee: (edit: ParameterEdit) => Promise<Message | null>;
}

function changedFields(tool: Tool, edited: EditedParameters): Partial<Tool> {
  return Object.fromEntries(FIELDS.filter((key) => !same(tool[key], edited[key])).map((key) => [key, edited[key]]));
}

/** Each key renames from the name that the user began with, so the names on the way leave no trace. */
function startOf(renaming: Renaming, tool: Tool): Tool {
  const { start, reached } = renaming;
  if (start && reached && FIELDS.every((key) => same(tool[key], reached[key]))) return start;
  renaming.start = tool;
  renaming.reached = undefined;
  return tool;
}

/** The list of the open tool, and the edits that change its draft. */
export function useListEdits(): ListEdits {
  const { tool, saved, edit } = useDraft();
  const platform = useToolset().profile.id;
  const patch = useRef<Partial<Tool>>({});

  async function run(schema: string, step: Step | null): Promise<{ text: string; view: ParameterList }> {
    if (!step) return { text: schema, view: await call("parameter_list", { schema }) };
    const now = { ...tool, input_schema: schema };
    const from = step.renaming ? startOf(step.renaming, now) : now;
    const edited = await call("edit_parameters", { platform, tool: from, saved, edit: step.edit });
    patch.current = changedFields(now, edited);
    if (step.renaming) step.renaming.reached = edited;
    if (step.renaming && edited.notice) toast(say(edited.notice));
    return { text: edited.input_schema, view: edited.view };
  }

  const { send, ...shown } = useJsonEdits<ParameterList, Step>({
    text: tool.input_schema,
    firstView: () => prefetched("parameter_list", { schema: tool.input_schema }),
    run,
    onChange: () => edit(patch.current),
  });

  const renaming = useRef<Renaming>({});
  const latest = useRef({ platform, tool, saved });
  useLayoutEffect(() => {
    latest.current = { platform, tool, saved };
  });
  return {
    ...shown,
    send: useCallback(
      (edit, key) => {
        const renames = typeof edit.change === "object" && "name" in edit.change;
        return send({ edit, renaming: renames ? renaming.current : undefined }, key);
      },
      [send],
    ),
    startRenaming: useCallback(() => {
      renaming.current = {};
    }, []),
    foresee: useCallback(async (edit) => (await call("edit_parameters", { ...latest.current, edit })).notice, []),
  };
}
