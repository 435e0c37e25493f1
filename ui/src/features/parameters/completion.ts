import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  pickedCompletion,
  startCompletion,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { call, type SchemaCompletion } from "../../api";
import { optionalText } from "../../i18n";

const WORD = /^[\w$-]*$/;
/** The rest of a quoted word after the cursor, and the colon of a key that already has its value. */
const REST_OF_QUOTED = /^[\w$-]*"(\s*:)?/;

function option({ label, value }: SchemaCompletion, rank: number, quoted: boolean): Completion {
  return {
    label,
    detail: value ? optionalText(`parameters-keyword-${label.replace("$", "")}`) : undefined,
    boost: -rank,
    apply(view, completion, from, to): void {
      const [rest = "", colon] = (quoted && REST_OF_QUOTED.exec(view.state.sliceDoc(to, to + 100))) || [];
      const [before, after] = value && !colon ? [`: ${value[0]}`, value[1]] : [colon ?? "", ""];
      const [start, written] = [from - Number(quoted), JSON.stringify(label) + before];
      view.dispatch({
        changes: { from: start, to: to + rest.length, insert: written + after },
        selection: { anchor: start + written.length },
        annotations: pickedCompletion.of(completion),
        userEvent: "input.complete",
      });
      if (after) startCompletion(view);
    },
  };
}

async function source(context: CompletionContext): Promise<CompletionResult | null> {
  if (!context.explicit && !context.matchBefore(/["\w$]/)) return null;
  const { typed, quoted, options } = await call("complete_schema", { before: context.state.sliceDoc(0, context.pos) });
  if (options.length === 0) return null;
  const offered = options.map((one, rank) => option(one, rank, quoted));
  return { from: context.pos - typed.length, options: offered, validFor: WORD };
}

export const schemaCompletion: Extension = [
  autocompletion({ override: [source], icons: false }),
  EditorView.theme({
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { font: "12px / 20px var(--mono)" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent-soft)", color: "var(--text)" },
    ".cm-completionDetail": { font: "12px var(--font)", color: "var(--muted)" },
  }),
];
