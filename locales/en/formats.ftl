## Reading text

formats-empty = There is nothing to read: the text is empty.
formats-too-large = The input is larger than { $limit } MiB. Split it, or keep only the tools that you need.
formats-not-utf8 = { $path } is not UTF-8 text: see line { $line }. Save it as UTF-8.
formats-yaml-no-break-space = Line { $line } is laid out with no-break spaces, as text from a web page often is. Replace them with ordinary spaces.
formats-yaml-invalid = Invalid YAML at line { $line }, column { $column }: { $cause }.
formats-yaml-alias-cycle = The YAML alias at line { $line }, column { $column } points to a value that contains it. Use $ref for recursion.
formats-yaml-aliases-too-large = With its YAML aliases expanded, the file is larger than { $limit } MiB. Use fewer aliases.
formats-yaml-complex-key = The YAML key that ends at line { $line }, column { $column } is a list or a mapping. If it is a template in braces, put it in quotes.
formats-yaml-duplicate-key = The YAML key "{ $key }" appears a second time, near line { $line }. Remove one, or separate the documents with ---.
formats-yaml-merge = The YAML merge key (<<) near line { $line }, column { $column } needs a mapping or a list of mappings.

## Entries

formats-not-toolset-file = This is not a toolset file: it has no "tooldesk" key. Make one from it with: tooldesk convert FILE --format tooldesk
formats-version = The toolset file has version { $version }, and this Tooldesk reads version { $known }. Update Tooldesk, or correct the "tooldesk" key.
on-line = Line { $line }: { $text }
formats-conflict-markers = Line { $line } has a conflict marker from git. Resolve the conflict and remove its <<<<<<<, ======= and >>>>>>> lines. If they are part of a text, write that text on one line in double quotes.
formats-edit-encoding = Line { $line } of the file is not UTF-8, so saving would damage it. Save the file as UTF-8 in your editor.
formats-edit-wrapped = The toolset is inside other text in this file, such as a code fence. Leave only the toolset in the file, and try again.
formats-edit-unfaithful = Tooldesk cannot make this change in the file without disturbing the rest of it, and has left the file as it was. Make the change in your editor.
formats-name-repeated = The file has two tools named "{ $name }". Rename one.
formats-unknown-key = Unknown key { $place }. The keys here are: { $known }.
formats-key-missing = The key { $place } is missing or empty. Add it.
formats-wrong-type = { $place } must be a JSON { $expected }, but is { $found }.
formats-rounded = { $place } is { $given }, and was taken as { $taken }: Tooldesk keeps whole seconds and counts.
formats-bad-value = { $place } has a value that Tooldesk cannot use: { $cause }.
formats-entry-not-object = A tool must be a JSON object, but this entry is { $found }.
formats-entry-nameless = The entry has no name. Add one.

## Import

formats-unrecognised = No tools were found here. Tooldesk reads its own toolset files; OpenAI, Anthropic, Gemini, Bedrock, MCP, AgentBlit and Senler tools; Drupal config; OpenAPI; Postman collections; n8n workflows; curl commands; HAR; .http files; and raw HTTP requests.
formats-no-tools = The format is known, but the file defines no tools of its own.
formats-only-schema = This is a JSON Schema, not a tool. Paste it into a tool's parameters, or wrap it in an object with "name" and "parameters".
formats-error-reply = This is a server's error, not its tools: { $cause }
formats-several-documents = The text holds several documents, and one is a whole API or toolset. Import each as a file of its own.
formats-folder-empty = The folder { $path } has no JSON, YAML, HAR or .http files.
formats-built-in = The vendor's built-in tools are not yours to define, and were passed over: { $names }.
formats-parameters-unread = The parameters seem to be under "{ $key }", which Tooldesk does not read here. Rename the key to "parameters" (for MCP, "inputSchema") and import again.
formats-free-form = This tool takes free text, which only OpenAI allows. It gets one string parameter, "input"; its grammar, if any, is not kept.
formats-drupal-id = "{ $id }" is not a valid Drupal id. Use 1 to 54 of a-z, 0-9 and _, in the file and on the site.
formats-envelope-dropped = The file's envelope is not the one that "{ $toolset }" sends, and a toolset has only one. Its tools will be called as the toolset's others are. To keep its envelope, import it into a new toolset.
formats-no-such-value = The input has no value called "{ $name }". `--dry-run --json` lists each tool's values, with their keys.
formats-ruled-both-ways = "{ $name }" is given both as a secret and as not one. Choose one.
formats-too-many-credentials = It has more than { $limit } values that look like credentials. Shorten its example.
formats-fate-ordinary = not a secret
formats-fate-secret = secret
formats-fate-dropped = left out
formats-fate-stays = stays visible
formats-reason-ruled = you said so
formats-reason-place = it authenticates the request
formats-reason-variable = it comes from a secret variable
formats-reason-name = its name says so
formats-reason-jwt = it is a JWT
formats-reason-known_key = it has the form of an API key
formats-reason-random = it looks like a random token
formats-reason-holds = it contains a credential
formats-value-tools = { $count } tools
formats-cli-credentials = Credentials
formats-cli-overrule = To overrule this, import with --not-secret NAME or --secret NAME. The toolset remembers your choice.
formats-cli-no-yaml = The format { $format } is not written as YAML. Leave --yaml out.
formats-cli-language-stated = This format says which language its texts are in. Leave --language out.
formats-cli-two-toolsets = Two toolsets are named, "{ $one }" and "{ $other }". Name one.
formats-cli-serve-json = Without --port, the output of serve is the protocol itself. Leave --json out.
formats-cli-private-rotation = Only a signing secret is rotated. Leave --private out.
formats-binding-unused = { $platform } always sends its own signed request, so these tools' methods, argument places and authentication will not be used. Choose the HTTP platform to call the API as the file describes it.
formats-changed-since-preview = The file has changed since the preview, so nothing was imported. Look at the preview again.
formats-secrets-found = { $count ->
    [one] The credential in the file is kept as a secret, for the addresses in that file only.
   *[other] The { $count } credentials in the file are kept as secrets, for the addresses in that file only.
}
formats-timeout-zero = A timeout must be at least one second.
formats-bulk-unusable = { $platform } cannot use this value of { $field }, so no tool was changed.
formats-bulk-placeholder = Nothing fills {"{"}{ $name }{"}"} in the URL. Only {"{name}"} stands for something.
formats-bulk-instant = { $tool } answers at once and is never retried. Choose a mode that retries too, or leave the retry window alone.
settings-idle = { $platform } does not use: { $fields }. That is kept for a change of platform, and calls go without it.
settings-recipe-idle = No call is signed by the recipe in "signing". Set "auth" to signature.
settings-id-unknown = No platform sends the id "{ $key }". This one sends: { $known }.
signing-brace = A brace in { $text } has no partner, so a placeholder would be signed or sent as plain text.
signing-placeholder = Nothing fills { $name } here. Use: { $known }.
signing-header-replaced = The header { $name } would be replaced before it is sent. Give it another name.

## Export

formats-unknown = There is no export format "{ $name }". Use one of: { $known }.
formats-curl-per-call = A curl command is one call, not a toolset. Use "Copy as curl" in the test panel, or: tooldesk call TOOLSET/TOOL --dry-run --curl
formats-unwritable = Cannot write { $path }: { $cause }. The file is as it was.
formats-renamed = Renamed to { $name }, because the name was not valid or not unique.
formats-left-out-disabled = Left out: it is disabled, and this format would offer it to the model.
formats-left-out-blocked = Left out: it is blocked, and this format would offer it to the model.
formats-left-out-app-only = Left out: it is not visible to the model, and this format would offer it.
formats-left-out-broken = Left out until that is mended.
formats-credential-stripped = A password or token was written into the definition, and is left out. Keep it as a secret.
formats-onto-own-file = { $path } is this toolset's linked file, and every save is written to it already. Nothing was exported. For a copy, choose another file.
formats-onto-linked-file = { $path } is the linked file of the toolset "{ $toolset }", and this export would replace it. Choose another file, or remove the link first.
confirm-export-changed = { $path } has changes that Tooldesk has not read, and the export would undo them. To keep them, import the file first. Replace it all the same?
confirm-export-differs = { $path } holds a toolset that differs from this export, and without a vault Tooldesk cannot tell who changed it. Replace it?
confirm-export-whole = { $path } is a toolset file, and the export would replace all of it, its comments too. Replace it all the same?
confirm-export-broken = { $path } is a toolset file with an error at line { $line }, so the export would replace all of it, its comments too. Replace it all the same?
confirm-export-key-of-tool = The URL of "{ $tool }" seems to hold a key, at "{ $name }". Keys in this export's URLs: { $count }. Whoever reads the export can use them. Write it all the same?
confirm-export-key-of-toolset = A URL in the toolset's settings seems to hold a key, at "{ $name }". Keys in this export's URLs: { $count }. Whoever reads the export can use them. Write it all the same?
confirm-export-key-of-envelope = The envelope or the ids seem to hold a key, at: { $names }. Whoever reads the export can use it. Write it all the same?
formats-key-in-envelope = The envelope or the ids seem to hold a key, at "{ $name }". Calls need it as it is written, so keep this export private.
formats-envelope-not-carried = This format has no place for the toolset's envelope. The toolset file has.
formats-key-in-url = The URL seems to hold a key, at "{ $name }". The platform needs the URL whole, so keep this export private.
formats-secrets-dropped = { $count ->
    [one] The input has a credential, which is left out.
   *[other] The input has { $count } credentials, which are left out.
}
formats-gemini-json-schema = Gemini's "parameters" cannot express this schema, so it is written as "parametersJsonSchema". Which keywords that takes is not published.
formats-drupal-no-plugin = There is no tool_id, so Drupal would skip this config. Enter the Tool API plugin's id.
formats-not-carried = This format has no place for { $part ->
    [title] the title
    [response_description] the response description
    [agent_description] the description for the agent
    [url] the URL
    [input_schema] the parameters
    [output_schema] the output schema
    [permission] the permission, so whoever loads it will not ask for approval
    [execution] the execution mode, timeout and retries
    [retries] the number of retries
    [arguments_at_root] "arguments only"
    [strict] strict mode
    [other_keys] what was kept from another platform's file
    [operation] the operation and the destructive flag
    [hints] MCP's hints
    [configurable] "Configure when adding"
    [instances] instances
    [app] the app and its visibility
    [http] the method, the places of arguments and authentication
    [reply] the chosen fields of the reply, so the model will get all of it
    [drupal] Drupal's config keys
    [cases] saved cases
   *[translation] a second language
} ({ $count ->
    [one] { $tools }
   *[other] { $count } tools: { $tools }
}).

## Sheets to copy from

formats-sheet-on = On
formats-sheet-off = Off
formats-sheet-name = Name
formats-sheet-description = Description
formats-sheet-endpoint = Endpoint URL
formats-sheet-schema = Input schema (JSON Schema)
formats-sheet-secret = Signing secret
formats-sheet-secret-set = Enter the secret that your endpoint verifies. Tooldesk never shows a stored one.
formats-sheet-secret-none = None is set in Tooldesk
formats-sheet-enabled = Enabled
formats-sheet-title = { $language ->
    [ru] Name · Russian
   *[en] Name · English
}
formats-sheet-short = { $language ->
    [ru] Short description · Russian
   *[en] Short description · English
}
formats-sheet-response = { $language ->
    [ru] Response description · Russian
   *[en] Response description · English
}
formats-sheet-system-name = System name
formats-sheet-handler = Handler URL
formats-sheet-for-agent = Technical description for the agent
formats-sheet-parameter-name = Parameter { $number } · name
formats-sheet-parameter-type = Parameter { $number } · type
formats-sheet-parameter-description = Parameter { $number } · description
formats-sheet-parameter-required = Parameter { $number } · required
formats-sheet-type = { $kind }
formats-sheet-configurable = Configure when adding
formats-sheet-multiple = Allow adding more than once
formats-sheet-mode = Execution mode
formats-sheet-timeout = HTTP attempt timeout
formats-sheet-retry = Retry window
formats-mode-instant = Instant execution
formats-mode-wait_result = Wait for result
formats-mode-background = Background operation
formats-retry-none = Not chosen
formats-retry-5m = 5 minutes
formats-retry-3h = 3 hours
formats-retry-1d = 1 day
formats-seconds = { $count } s

## Command line

formats-cli-new = new
formats-cli-changed = changed
formats-cli-removed = removed
formats-cli-renamed-from = renamed from { $name }
formats-cli-skipped = skipped: { $name }: { $reason }
formats-cli-settings = Toolset settings
formats-cli-summary = { $toolset } ({ $platform }), from { $format }: { $new } new, { $changed } changed, { $unchanged } unchanged, { $skipped } skipped.
formats-cli-absent = { $count ->
    [one] The toolset has { $count } tool that the file does not. Add --prune to remove it.
   *[other] The toolset has { $count } tools that the file does not. Add --prune to remove them.
}
formats-cli-nothing-written = Nothing was written.
formats-cli-written = { $count ->
    [one] Wrote { $count } tool to { $path }.
   *[other] Wrote { $count } tools to { $path }.
}
formats-cli-more-notes = … and more notes ({ $count }). Add --json to get them all.
