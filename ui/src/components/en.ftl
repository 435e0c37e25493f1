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

## What a field takes

ui-count-refused = Enter a whole number of up to nine digits.
ui-number-refused = Enter a whole number from { $min } to { $max }.
ui-numbers-refused = Enter whole numbers with a comma and a space between them, such as 1, 5, 30.
ui-statuses-refused = Enter statuses from 100 to 599, such as 200, 204.
ui-failures-refused = Enter statuses from 300 to 599 or their classes, such as 429, 5xx.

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

## What a merge does. A field that is not named here has the form's word.

ui-source-changed = The source changed
ui-yours-kept = Yours, and kept
ui-and-more = and { $count } more
ui-change-added = added
ui-change-removed = removed
ui-change-changed = changed
ui-change-conflict = both changed
ui-change-loosens = loosens
ui-side-mine = Keep mine
ui-side-theirs = Take the source’s
ui-value-none = Not set
ui-value-true = Yes
ui-value-false = No
ui-value-show = Show the value
ui-value-before = Before
ui-value-after = After
ui-field-name = Name
ui-field-destructive = Destructive
ui-field-http = Request
ui-field-http-method = Method
ui-field-http-fixed = Fixed value
ui-field-http-arguments = Place in the request of
ui-field-http-auth = Authentication
ui-field-execution-mode = Execution mode
ui-field-hints-read_only = Read-only hint
ui-field-hints-destructive = Destructive hint
ui-field-hints-idempotent = Idempotent hint
ui-field-hints-open_world = Open-world hint
ui-field-app-visible_to_model = The model can call it
ui-field-app-visible_to_app = The app can call it
ui-field-input_schema-required = Required parameters
ui-field-reply = Fields of the reply
ui-field-drupal = Drupal settings
ui-field-execution-timeout_s = Timeout, s
ui-field-retries = Retries
ui-field-retries-count = Retries
ui-field-retries-delay_s = Pause before a retry, s
ui-field-retries-backoff = Growth of the pauses
ui-field-retries-except_statuses = Statuses not retried
ui-field-arguments_at_root = Arguments only, with no envelope
ui-field-strict = Strict mode
ui-field-other_keys = Kept fields
ui-field-other_keys-vapi = Kept from Vapi
ui-field-other_keys-retell = Kept from Retell
ui-field-other_keys-elevenlabs = Kept from ElevenLabs
ui-field-envelope = Envelope
ui-field-envelope-body = Envelope: request body
ui-field-envelope-result = Envelope: where the result is
ui-field-envelope-error = Envelope: where the error is
ui-field-envelope-failed = Envelope: failure flag
ui-field-envelope-rows = Envelope: rows of the reply
ui-field-envelope-success = Envelope: successful statuses
ui-field-envelope-retry = Envelope: retries
ui-field-envelope-max_characters = Envelope: characters that the model reads
ui-field-envelope-escapes = Envelope: escapes
ui-field-envelope-content_type = Envelope: Content-Type
ui-field-envelope-id_form = Envelope: form of the call’s id
ui-field-envelope_variant = Shape of a call
ui-field-cases = Cases
ui-field-secret = Secret, in every tool that sends it as
ui-field-signing = Signature recipe
ui-field-synced = Listed by the server
ui-field-listed_name = Name on the server
ui-field-trials = Trial
ui-field-reserved_names = Names of Virtual MCP’s tools
ui-open-setting = Open the setting
ui-open-doctor = Open the signature doctor
ui-all-tabs = All tabs
