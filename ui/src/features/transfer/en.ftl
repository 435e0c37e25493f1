transfer-title = Import and export
transfer-direction = Direction
transfer-import = Import
transfer-export = Export
transfer-about-export = An export holds no secret and never changes your tools.
transfer-command-import = Import tools
transfer-command-export = Export this toolset

## Import

transfer-drop = Or drop files or a folder on the window
transfer-drop-here = Drop to preview the import
transfer-formats = A toolset file; OpenAI, Anthropic, Gemini, Bedrock, MCP, AgentBlit or Senler tools; a tool or a whole agent from Vapi, Retell or ElevenLabs; Drupal config; OpenAPI; a Postman collection with its environments; an n8n workflow; curl commands; HAR; a .http file; an MCP client’s configuration. The format is recognised from the content.
transfer-choose-file = Choose a file…
transfer-choose-folder = Choose a folder…
transfer-paste = Pasted text
transfer-paste-example = Paste one tool, a list, a whole API request or a curl command
transfer-url = URL of an API’s description
transfer-file = File…
transfer-paste-button = Paste
transfer-fetch = Fetch
transfer-fetching = Reading the source…
transfer-fetch-likely = Try that address
transfer-fetch-with-token = Fetch with the token
transfer-token = Token
transfer-token-show = This URL needs a token
transfer-token-hint = It is sent as a bearer token, to this server only, and kept as a secret for Refresh.
transfer-token-kept = The stored token is in use
transfer-found-operations = { $count ->
    [one] { $count } operation
   *[other] { $count } operations
}
transfer-found-tools = { $count ->
    [one] { $count } tool
   *[other] { $count } tools
}
transfer-search = Search by path, name or tag
transfer-filter = Rows to show
transfer-filter-all = All
transfer-filter-chosen = Chosen
transfer-filter-changed = Changed
transfer-matches = { $count } of { $total } match
transfer-no-match = Nothing matches.
transfer-column-path = Path
transfer-pick-group = Choose the group { $name }
transfer-group-untagged = No tag
transfer-group-skipped = Skipped
transfer-group-absent = Not in the source
transfer-about-group = { $count ->
    [one] This group has { $count } row.
   *[other] This group has { $count } rows.
} Space ticks them all, and the left and right arrows fold and open it.
transfer-will-send = It will send
transfer-arguments = Arguments
transfer-no-arguments = None
transfer-secret = secret
transfer-token-from = Tokens come from { $url }
transfer-secret-stored = It uses the secret that is stored here.
transfer-secret-from_source = The credential in the source becomes its secret.
transfer-secret-missing = Its secret is not set yet. Enter it after the import.
transfer-kept-name = The name
transfer-kept-cases = { $count ->
    [one] { $count } case
   *[other] { $count } cases
}
transfer-kept-secret = The secret
transfer-not-carried = Not carried as it is
transfer-change-that = Change that
transfer-options = { $count ->
    [0] Options
   *[other] Options ({ $count })
}
transfer-into-short = Into
transfer-save-source = Remember this source
transfer-clear = Clear
transfer-files = { $count } files
transfer-into = Import into
transfer-new-toolset = A new toolset
transfer-toolset-name = Toolset name
transfer-name-taken = A toolset has this name. Choose it in the list to update it, or use another name.
transfer-platform = Platform
transfer-language = The texts are in
transfer-tools = Tools in the source
transfer-pick-all = Choose all
transfer-column-name = Tool name
transfer-status-new = new
transfer-status-new-in-source = new in the source
transfer-status-restored = back from Deleted
transfer-status-changes = { $count ->
    [0] changed
    [one] { $count } change
   *[other] { $count } changes
}
transfer-status-question = needs a choice
transfer-status-yours = yours stays
transfer-status-unchanged = unchanged
transfer-status-left-out = left out
transfer-status-skipped = skipped
transfer-status-absent = not in the source
transfer-status-pruned = goes to Deleted
transfer-status-new-toolset = new toolset
transfer-status-stored-toolset = stored toolset
transfer-status-doubt = asks first
transfer-row-findings = Has warnings
transfer-renamed-from = renamed from { $name }
transfer-settings = Toolset settings
transfer-details = Details of the chosen row
transfer-credentials = Credentials
transfer-credentials-about = A secret is kept apart from the tool. Calls still send it, and no export or model gets it. The toolset remembers what you change here.
transfer-status-credentials = { $count } found
transfer-values = Other values
transfer-values-show = { $count ->
        [one] Show the other value
       *[other] Show { $count } other values
    }
transfer-make-secret = Make secret
transfer-make-ordinary = Not a secret
transfer-value-stays = The tool needs it as it is written, so exports will have it.
transfer-spot-host = Address
transfer-spot-path = Path
transfer-spot-query = Query
transfer-spot-header = Header
transfer-spot-cookie = Cookie
transfer-spot-body = Body
transfer-spot-env = Variable
transfer-spot-variable = Toolset's variable
transfer-spot-argument = Argument
transfer-spot-user = Login
transfer-spot-example = Example of
transfer-spot-case = Case argument
transfer-spot-text = Text
transfer-about-new = It will be added to the toolset.
transfer-about-restored = It comes back from Deleted, with its cases and secrets.
transfer-about-unchanged = The source changes nothing in it.
transfer-about-unticked-stored = It is not ticked, so it stays in the toolset as it is.
transfer-about-unticked = It stays out, the next time too. Tick it to take it.
transfer-about-taken-back = You left it out before. Now it will be taken.
transfer-about-absent = The source does not have it. It stays in the toolset.
transfer-about-pruned = The source does not have it. It goes to Deleted, and can be restored for 30 days.
transfer-about-toolset = { $count ->
    [one] { $platform }, with { $count } tool in the file.
   *[other] { $platform }, with { $count } tools in the file.
}
transfer-questions = { $count ->
    [one] { $count } row needs a choice
   *[other] { $count } rows need a choice
}
transfer-questions-body = You and the source changed the same thing. Until you have looked, yours stays, and the next import asks again.
transfer-questions-show = Show the first
transfer-doubt-new = This goes into a new toolset
transfer-doubt-use-stored = Import into “{ $toolset }” instead
transfer-theirs = Let the source win
transfer-theirs-hint = Its values replace your edits.
transfer-prune = Move what the source lacks to Deleted ({ $count })
transfer-prune-hint = Tools can be restored for 30 days.
transfer-mirror = Make the toolset exactly this file
transfer-mirror-hint = What the file lacks is removed. Tools go to Deleted.
transfer-prune-title = { $count ->
    [one] Move { $count } tool to Deleted?
   *[other] Move { $count } tools to Deleted?
}
transfer-prune-body = For 30 days you can restore from Deleted, with cases and secrets: { $names }
transfer-mirror-title = Make the toolset exactly this file?
transfer-mirror-body = Edits, cases, environments, instances and translations that the file does not have are removed.
transfer-prune-action = Import and remove
transfer-chosen = { $count } of { $total } chosen
transfer-update-count = { $count ->
    [one] Update { $count } tool
   *[other] Update { $count } tools
}
transfer-save-choices = Save my choices
transfer-no-changes = Nothing changes: the toolset already has all that you chose from this source.
transfer-open-toolset = Open the toolset
transfer-open-deleted = Open Deleted
transfer-import-count = { $count ->
    [one] Import { $count } tool
   *[other] Import { $count } tools
}
transfer-apply = Apply the changes
transfer-nothing = Nothing to import
transfer-importing = Importing…
transfer-done = Imported into { $toolset }
transfer-done-counts = { $new } new, { $changed } changed, { $removed } moved to Deleted, { $skipped } skipped.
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
transfer-format-anthropic-strict = Anthropic strict mode
transfer-format-gemini = Gemini
transfer-format-mcp = MCP tools/list
transfer-format-bedrock = Amazon Bedrock
transfer-format-n8n = n8n workflow
transfer-format-vapi = Vapi
transfer-format-retell = Retell
transfer-format-elevenlabs = ElevenLabs
transfer-format-agentblit = AgentBlit catalogue
transfer-format-senler = Senler API
transfer-format-drupal = Drupal config
transfer-format-openapi = OpenAPI
transfer-format-postman = Postman collection
transfer-format-curl = curl
transfer-format-har = HAR
transfer-format-http-file = .http file
transfer-format-capture = Raw HTTP request
transfer-format-bridgemcp-console = BridgeMCP: copy to console
transfer-format-senler-console = Senler: copy to console
transfer-about-tooldesk = Everything but the secrets, for git, CI and another machine.
transfer-about-openai = The value of “tools” in a Chat Completions request.
transfer-about-openai-responses = The value of “tools” in a Responses request.
transfer-about-openai-strict = Chat Completions tools in strict mode: an optional parameter becomes required and nullable.
transfer-about-anthropic = The value of “tools” in a Messages request.
transfer-about-anthropic-strict = Messages tools in strict mode: objects are closed, and bounds move into the descriptions.
transfer-about-gemini = The value of “tools” in a generateContent request.
transfer-about-mcp = A tools/list result, with all four hints written out.
transfer-about-vapi = The value of an assistant’s “model.tools”; each entry also creates a tool through the API. An HTTP toolset’s become apiRequest tools.
transfer-about-retell = Custom functions, as “general_tools” of an LLM or “tools” of a conversation flow.
transfer-about-elevenlabs = Webhook tools. Each entry is the body of the API call that creates one.
transfer-about-agentblit = What your connector answers at /api/1.0/tools/list.
transfer-about-senler = Tools as Senler’s API has them. Parameters become strings, numbers and booleans.
transfer-about-drupal = One file for each tool, for the site’s config folder. Rebuild the cache after importing them there.
transfer-about-openapi = An OpenAPI 3.1 document, as GPT Actions and Dify take it.
transfer-about-bridgemcp-console = BridgeMCP’s console has no import. These are its fields, in its order.
transfer-about-senler-console = Senler’s tool builder has no import. These are its fields, in its order.

## An MCP client's configuration

transfer-format-mcp-config = MCP client configuration
transfer-found-servers = { $count ->
        [one] { $count } server
       *[other] { $count } servers
    }
transfer-search-servers = Search by name, command or URL
transfer-column-address = Command or URL
transfer-status-disabled = switched off
transfer-import-servers = { $count ->
        [one] Import { $count } server
       *[other] Import { $count } servers
    }
transfer-server-command = Command
transfer-server-url = URL
transfer-server-folder = In the folder { $folder }
transfer-about-server-program = The import starts nothing. Tooldesk shows the command and asks when you connect.
transfer-about-server-url = The import calls nothing. The tools come when you connect.
transfer-about-server-disabled = It is switched off in the file. Tick it to take it.
transfer-about-server-unticked = It is not ticked, so this import does nothing with it.
transfer-servers-done = { $count ->
        [one] { $count } server is imported
       *[other] { $count } servers are imported
    }
transfer-servers-next = Nothing was started or called. Connect a server to get its tools.
transfer-server-connect = Go to Connect
transfer-server-complete = Complete the settings
transfer-server-unset = Not set: { $names }
transfer-server-own-secret = its secret
call-title-confirm-export-changed = The file has changed
call-title-confirm-export-whole = Replace the toolset file?
call-title-confirm-export-broken = { call-title-confirm-export-whole }
call-action-confirm-export-changed = Replace
call-action-confirm-export-whole = { call-action-confirm-export-changed }
call-action-confirm-export-broken = { call-action-confirm-export-changed }
