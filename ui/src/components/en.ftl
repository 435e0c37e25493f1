## Common words

ui-save = Save
ui-cancel = Cancel
ui-close = Close
ui-delete = Delete
ui-remove = Remove
ui-discard-title = Discard what you typed?
ui-discard-body = What you entered in “{ $title }” has not been saved.
ui-discard = Discard
ui-keep-editing = Keep editing
ui-copy = Copy
ui-copied = Copied
ui-retry = Try again
ui-more = More actions
ui-loading = Loading…
ui-progress = { $done } of { $total }
ui-show-more = Show more ({ $count })
ui-unexpected = Tooldesk ran into a fault of its own: { $cause }
ui-severity-error = Error
ui-severity-warning = Warning
ui-severity-note = Note

## Units

unit-bytes = { $value } B
unit-kib = { $value } KiB
unit-mib = { $value } MiB
unit-ms = { $value } ms
unit-s = { $value } s
unit-min = { $value } min
unit-h = { $value } h

## Code

ui-changes = Changes
ui-same-lines = { $count ->
    [one] { $count } unchanged line
   *[other] { $count } unchanged lines
}
ui-more-characters = … (characters not shown: { $count })
ui-editor-Find = Find
ui-editor-Replace = Replace with
ui-editor-next = Next
ui-editor-previous = Previous
ui-editor-all = All
ui-editor-match-case = Match case
ui-editor-regexp = Pattern
ui-editor-by-word = Whole word
ui-editor-replace = Replace
ui-editor-replace-all = Replace all
ui-editor-close = Close

## Secrets

ui-secret-hidden = secret hidden
ui-secret-in_keyring = in the system keyring
ui-secret-sealed = encrypted in the vault
ui-secret-unreadable = unreadable
ui-secret-unreadable-hint = The stored value cannot be read, so calls that need it are not sent. Unlock the keyring, or replace the value.
ui-secret-not-set = Not set
ui-secret-blank-keeps = Leave blank to keep the current one
ui-secret-replace = Replace
ui-secret-keep = Keep current
ui-secret-generate = Generate
ui-secret-show = Show
ui-secret-hide = Hide
ui-secret-copy-now = Copy it now if you need it: after Save it is never shown again.
