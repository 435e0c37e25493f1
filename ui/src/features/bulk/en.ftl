## Several tools at once

bulk-title = Change them together
bulk-about = What you leave alone stays as each tool has it.
bulk-url = URL for each tool
bulk-url-hint = {"{name}"} stands for the tool’s system name.
bulk-url-first = The first tool gets { $url }
bulk-timeout = Attempt timeout
bulk-keep = Keep as is
bulk-json-in-string = Pass arrays, objects and unions as JSON in a string
bulk-json-in-string-hint = { $platform } has only strings, numbers and booleans, and { $count ->
    [one] one of these tools needs
   *[other] { $count } of these tools need
} more. Your handler must then parse the string.
bulk-apply = Apply to { $count } tools
bulk-changed = Changed { $count } tools
bulk-edit-texts = Edit their texts

## The table of texts

bulk-texts = Names and descriptions
bulk-texts-about = The texts of many tools in one table. Those that { $platform } needs are marked.
bulk-show = Show
bulk-show-missing = Missing texts · { $count }
bulk-show-selected = Selected · { $count }
bulk-show-all = All tools · { $count }
bulk-suggest-titles = Make English names from system names
bulk-discard = Discard
bulk-tool = Tool
bulk-field-title = Name
bulk-field-description = Description
bulk-field-response_description = Response description
bulk-field-missing = { $name } is needed
bulk-texts-away = { $count ->
    [one] An unsaved text is kept for a tool that is deleted or on another branch.
   *[other] { $count } unsaved texts are kept for tools that are deleted or on another branch.
}
bulk-texts-complete = No text is missing
bulk-edit-all = Edit all tools together
bulk-texts-unsaved = Unsaved texts
