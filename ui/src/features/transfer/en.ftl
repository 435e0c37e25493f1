transfer-title = Import and export
transfer-direction = Direction
transfer-import = Import
transfer-export = Export
transfer-about-import = Nothing changes until you have seen the preview.
transfer-about-export = An export holds no secret and never changes your tools.
transfer-command-import = Import tools
transfer-command-export = Export this toolset

## Import

transfer-drop = Drop files or a folder on the window
transfer-drop-here = Drop to preview the import
transfer-formats = A toolset file; OpenAI, Anthropic, Gemini, MCP, AgentBlit or Senler tools; Drupal config; OpenAPI; a Postman collection. The format is recognised from the content.
transfer-choose-file = Choose a file…
transfer-choose-folder = Choose a folder…
transfer-paste = Pasted text
transfer-paste-example = Paste one tool, a list, a whole API request or a curl command
transfer-clear = Clear
transfer-files = { $count } files
transfer-preview = Preview
transfer-into = Import into
transfer-new-toolset = A new toolset
transfer-toolset-name = Toolset name
transfer-name-taken = A toolset has this name. Choose it in the list to update it, or use another name.
transfer-platform = Platform
transfer-language = The texts are in
transfer-tools = Tools in the file
transfer-pick-all = All
transfer-change-new = new
transfer-change-changed = changed
transfer-change-unchanged = unchanged
transfer-count-new = { $count } new
transfer-count-changed = { $count } changed
transfer-count-unchanged = { $count } unchanged
transfer-count-renamed = { $count } renamed
transfer-renamed-from = renamed from { $name }
transfer-show-changes = Changes
transfer-skipped = Skipped
transfer-absent = Not in this file
transfer-settings-change = The toolset’s settings change too
transfer-prune = { $count ->
    [one] Remove this tool from the toolset
   *[other] Remove these { $count } tools from the toolset
}
transfer-prune-title = { $count ->
    [one] Remove a tool?
   *[other] Remove { $count } tools?
}
transfer-prune-body = Their cases and secrets go with them, and this cannot be undone: { $names }
transfer-prune-action = Import and remove
transfer-import-count = { $count ->
    [one] Import { $count } tool
   *[other] Import { $count } tools
}
transfer-apply = Apply the changes
transfer-nothing = Nothing to import
transfer-importing = Importing…
transfer-done = Imported into { $toolset }
transfer-done-counts = { $new } new, { $changed } changed, { $removed } removed, { $skipped } skipped.
transfer-open-tool = { $count ->
    [1] Open the tool
   *[other] Open the first tool
}
transfer-fill-texts = Fill in missing texts ({ $count })
transfer-edit-together = Edit them together

## Export

transfer-format = Format
transfer-syntax = Syntax
transfer-copy-all = Copy all
transfer-save = Save as…
transfer-save-folder = Save to a folder…
transfer-saved = Saved to { $path }
transfer-report = What the export changed
transfer-mend = Open the tool
transfer-output = Output
transfer-output-cut = This is only the start. Copy and Save give all of it.
transfer-export-count = { $count ->
    [one] { $count } tool in this export
   *[other] { $count } tools in this export
}
transfer-export-whole = Everything that is saved is carried as it is.
transfer-export-changed = The list below says what was rewritten or has no place in this format.
transfer-export-refused = { $count ->
    [one] The target would refuse { $count } tool as it stands.
   *[other] The target would refuse { $count } tools as they stand.
}
transfer-sheet = Copy to console
transfer-sheet-tool = Tool
transfer-sheet-empty = empty
transfer-previous = Previous tool
transfer-next = Next tool
transfer-copy-field = Copy: { $name }

## Formats

transfer-format-tooldesk = Tooldesk toolset file
transfer-format-openai = OpenAI Chat Completions
transfer-format-openai-responses = OpenAI Responses
transfer-format-openai-strict = OpenAI strict mode
transfer-format-anthropic = Anthropic
transfer-format-gemini = Gemini
transfer-format-mcp = MCP tools/list
transfer-format-agentblit = AgentBlit catalogue
transfer-format-senler = Senler API
transfer-format-drupal = Drupal config
transfer-format-openapi = OpenAPI
transfer-format-postman = Postman collection
transfer-format-curl = curl
transfer-format-bridgemcp-console = BridgeMCP: copy to console
transfer-format-senler-console = Senler: copy to console
transfer-about-tooldesk = Everything but the secrets, for git, CI and another machine.
transfer-about-openai = The value of “tools” in a Chat Completions request.
transfer-about-openai-responses = The value of “tools” in a Responses request.
transfer-about-openai-strict = Chat Completions tools in strict mode: an optional parameter becomes required and nullable.
transfer-about-anthropic = The value of “tools” in a Messages request.
transfer-about-gemini = The value of “tools” in a generateContent request.
transfer-about-mcp = A tools/list result, with all four hints written out.
transfer-about-agentblit = What your connector answers at /api/1.0/tools/list.
transfer-about-senler = Tools as Senler’s API has them. Parameters become strings, numbers and booleans.
transfer-about-drupal = One file for each tool, for the site’s config folder. Rebuild the cache after importing them there.
transfer-about-openapi = An OpenAPI 3.1 document, as GPT Actions and Dify take it.
transfer-about-bridgemcp-console = BridgeMCP’s console has no import. These are its fields, in its order.
transfer-about-senler-console = Senler’s tool builder has no import. These are its fields, in its order.
