## The list

tools-heading = Tools
tools-new = New tool
tools-unsaved-new = Unsaved tool
tools-no-match = No name, title, description or URL has that.
tools-badge-signing = signed
tools-badge-credential = has key
tools-badge-unreadable = secret unreadable
tools-badge-retrying = retrying
tools-badge-disabled = disabled
tools-badge-problems = { $count ->
    [one] { $count } problem
   *[other] { $count } problems
}
tools-empty-title = This toolset has no tools yet
tools-empty-body = Define the first one, or import them from a toolset file, OpenAPI, Postman or curl.
tools-empty-sync = Connect to read them from the live catalogue, or define one by hand.
tools-connect = Connect
tools-selected = { $count } tools selected
tools-and-more = { $names } and { $count } more
tools-clear-selection = Clear selection
tools-selection-actions = For all of them
tools-enable = Enable
tools-disable = Disable
tools-delete-title = Delete { $count } tools?
}

## The open tool

tool-tabs = Parts of the tool
tool-definition = Definition
tool-test-panel = Test call
tool-panel-width = Width of the right-hand pane
tool-duplicate = Duplicate tool
tool-enable = Enable tool
tool-disable = Disable tool
tool-delete = Delete tool…
tool-delete-title = Delete “{ $name }”?

## The form. An id that ends with a platform's name is that console's own word.

form-stays = stays in Tooldesk
form-shared = shared by this toolset
form-optional = optional
form-model-reads = the model reads this
form-synced = The live catalogue owns this definition, so its fields are read-only. Translations, the permission and cases are yours, and Refresh keeps them.
form-synced-drupal = The title, description, schemas and hints come from the site, so they are read-only. The plugin, the override and Enabled are the config’s, and Refresh keeps them.
form-enabled = Enabled
form-in-en = In English
form-in-ru = In Russian
form-language-en = English
form-language-ru = Russian

form-texts = Name and description
form-name = System name
form-name-drupal = Machine name
form-title = Title
form-description = Description
form-response_description = Response description
form-response_description-hint = Tells users what the tool returns. Write both languages, or neither.
form-agent_description = Description override
form-agent_description-hint = The model reads this instead of the plugin’s own description.
form-agent_description-remove = Remove this description

form-endpoint = Endpoint
form-url = URL
form-base_url = Base URL
form-base_url-mcp = Server URL
form-base_url-drupal = Site URL
form-change-in-settings = Change
form-secret-own = this tool’s own, used first
form-secret-only-own = for this tool only
form-secret-optional = Optional. Without one, calls go unsigned.
form-secret-falls-back = Without one of its own, this tool is signed with the toolset’s secret.
form-input_schema = Parameters

form-execution = Execution
form-mode = Execution mode
form-mode-instant = Instant execution
form-mode-wait_result = Wait for result
form-mode-background = Background operation
form-mode-instant-hint = The agent waits for one reply and reads its body. There are no retries.
form-mode-wait_result-hint = The call is queued, and the agent goes on once it has succeeded.
form-mode-background-hint = The call is queued. The agent does not wait, and reads nothing.
form-timeout = Timeout
form-retry = Retry window
form-retry-none = Not chosen
form-retry-5m = 5 minutes
form-retry-3h = 3 hours
form-retry-1d = 1 day
form-in-seconds = seconds
form-async = Async
form-async-hint = The agent goes on without waiting, and reads nothing.
form-strict = Strict
form-strict-hint = The model’s vendor holds the arguments to the schema, and takes only some schemas: see Compatibility.
form-arguments_at_root = Send only the arguments
form-arguments_at_root-hint = The body is the arguments alone, with no tool name and nothing about the call.
form-retries-count = Retries
form-retries-delay_s = First pause
form-retries-backoff = Backoff
form-retries-except_statuses = Statuses not retried
form-backoff-fixed = Fixed
form-backoff-exponential = Exponential
form-retry-waits = A call that fails is sent again after { $times }.
form-schedule = { $count } attempts: at once, then at { $times }.

form-adding = Adding to an agent
form-configurable = Configure when adding
form-configurable-hint = The user picks an account or other settings first, and each call carries them.
form-allow_multiple = Allow adding more than once
form-instances = Instances
form-instance = Test instance { $number }
form-instance-add = Add an instance
form-instance-id = Instance id
form-instance-remove = Remove this instance
form-instance-remove-title = Remove this instance?
form-instance-remove-body = Its saved protected values are kept for earlier versions. After you save, you can remove them under “Secrets not in use”.
form-configuration = Configuration
form-protected = protected value
form-protected-key = New protected key
form-protected-add = Add key
form-protected-remove = Remove the key { $key }
form-protected-hint = Protected values are secrets: they are sent in the body and hidden everywhere else.

form-behaviour = Behaviour
form-permission = Permission
form-permission-always_allow = Always allow
form-permission-needs_approval = Needs approval
form-permission-blocked = Blocked
form-permission-always_allow-hint = Calls are sent without asking.
form-permission-needs_approval-hint = Each call waits for the user to agree.
form-permission-blocked-hint = The model is not offered the tool, and calls are not sent.
form-operation = Operation
form-operation-hint = Unless it is marked read-only, a checkup asks before calling it.
form-operation-unset = Not stated
form-operation-explain = Explain (read-only)
form-operation-read = Read (read-only)
form-operation-transform = Transform (read-only)
form-operation-trigger = Trigger
form-operation-write = Write
form-destructive = Destructive: it may delete or overwrite data
form-hints = Hints
form-hint-read_only = Read-only hint
form-hint-destructive = Destructive hint
form-hint-idempotent = Idempotent hint
form-hint-open_world = Open-world hint
form-hint-unset = Not declared
form-hint-yes = Yes
form-hint-no = No
form-output_schema = Output schema

form-app = App and visibility
form-app-uri = UI resource
form-visible_to_model = The model can call it
form-visible_to_app = The app can call it

form-help = Good to know on { $platform }
form-help-agentblit =
    AgentBlit reads the catalogue only when the connector is connected or reconnected.
    Report one call’s failure as an error in its row, with status 200, so that the rest of a batch succeeds.
