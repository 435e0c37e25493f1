import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightSpecialChars,
  keymap,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
  WidgetType,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { t } from "../../i18n";
import { HIDDEN_SECRET } from "../Badge";

const colours = HighlightStyle.define([
  { tag: [tags.propertyName, tags.function(tags.variableName)], color: "var(--code-key)" },
  { tag: [tags.string, tags.regexp], color: "var(--code-string)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--code-number)" },
  { tag: tags.keyword, color: "var(--code-keyword)" },
  { tag: tags.comment, color: "var(--muted)" },
]);

const theme = EditorView.theme({
  "&.cm-focused": { outline: "none" },
  // Lines wrap, yet WebKit can keep the room of a sideways scrollbar.
  ".cm-scroller": { overflow: "hidden auto", font: "12px / 19px var(--mono)", fontVariantLigatures: "none" },
  ".cm-content": { padding: "var(--pad-y) 0", caretColor: "var(--text)", outline: "none" },
  ".cm-line": { padding: "0 var(--pad-x)" },
  ".cm-placeholder": { color: "var(--muted)" },
  ".cm-gutters": { background: "none", border: "none", color: "var(--muted)" },
  "&.cm-focused .cm-matchingBracket": { background: "var(--accent-soft)" },
  ".cm-searchMatch": { background: "var(--warning-soft)" },
  ".cm-searchMatch-selected": { outline: "1px solid var(--warning)" },
  ".cm-panels, .cm-tooltip": { background: "var(--bg-side)", color: "var(--text)", borderColor: "var(--border)" },
  ".cm-panels": { zIndex: 1 },
  ".cm-textfield, .cm-button": {
    border: "1px solid var(--border-strong)",
    borderRadius: "4px",
    background: "var(--bg-raised)",
    fontSize: "12px",
  },
  ".cm-secret": { padding: "0 7px", borderRadius: "9px", background: "var(--danger-soft)", color: "var(--danger)" },
});

const SEARCH_PHRASES = [
  "Find",
  "Replace",
  "next",
  "previous",
  "all",
  "match case",
  "regexp",
  "by word",
  "replace",
  "replace all",
  "close",
];

export function common(): Extension {
  return [
    theme,
    syntaxHighlighting(colours),
    highlightSpecialChars(),
    EditorView.lineWrapping,
    search({ top: true }),
    EditorState.phrases.of(
      Object.fromEntries(SEARCH_PHRASES.map((phrase) => [phrase, t(`ui-editor-${phrase.replace(" ", "-")}`)])),
    ),
    // Mod-Enter belongs to the window, where it sends the call.
    keymap.of([...searchKeymap, ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter")]),
  ];
}

export const editing: Extension = [
  history(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  keymap.of([...closeBracketsKeymap, ...historyKeymap]),
];

class SecretChip extends WidgetType {
  toDOM(): HTMLElement {
    return Object.assign(document.createElement("span"), {
      className: "cm-secret",
      textContent: t("ui-secret-hidden"),
    });
  }
}

const chips = new MatchDecorator({
  regexp: new RegExp(HIDDEN_SECRET.replace(/[[\]]/g, "\\$&"), "g"),
  decoration: Decoration.replace({ widget: new SecretChip() }),
});

export const secretChips: Extension = ViewPlugin.fromClass(
  class {
    found: DecorationSet;

    constructor(view: EditorView) {
      this.found = chips.createDeco(view);
    }

    update(update: ViewUpdate): void {
      if (update.docChanged || update.viewportChanged) this.found = chips.createDeco(update.view);
    }
  },
  { decorations: (plugin) => plugin.found },
);
