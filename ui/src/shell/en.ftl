## Welcome

welcome-pitch = Define an agent’s HTTP tool, send it the request that the platform would send, and see what the model would read.
welcome-demo = Try the demo
welcome-demo-about = Sample tools, and a local endpoint that checks signatures.
welcome-new = New toolset
welcome-new-about = Start empty, for one agent, application or server.
welcome-open = Open a toolset file
welcome-open-about = Work in the file that your team keeps in git.
welcome-import = Import
welcome-import-about = Copy tools from OpenAPI, Postman, curl or a list of functions.
welcome-restore = Restore a backup
welcome-restore-about = Bring your toolsets and secrets from another computer.
welcome-private = No account and no telemetry. Your work is kept encrypted on this computer.
welcome-back = Back to the start

## Sidebar and toolsets

sidebar-label = Toolset and tools
sidebar-search = Search
toolset-switch = Switch toolset
toolset-name = Name
toolset-name-example = Shop assistant
toolset-platform = Platform
toolset-create = Create
toolset-rename = Rename toolset…
toolset-rename-title = Rename toolset
toolset-rename-action = Rename
toolset-delete = Delete toolset…
toolset-deleting = “{ $name }” goes once its history is deleted. You can work meanwhile.
toolset-delete-title = Delete the toolset “{ $name }”?
toolset-delete-body = { $count ->
    [0] Its settings, secrets and history go with it.
    [one] Its tool, cases, secrets and history go with it.
   *[other] Its { $count } tools, their cases, secrets and history go with it.
} So do the tools in its Deleted. This cannot be undone.
toolset-platform-question = What will call these tools?
platform-about-agentblit = A custom HTTP connector: tools are read from its catalogue and called with an API key.
platform-about-drupal = Tool API plugins that a Drupal site offers through its MCP server.
platform-about-mcp = Any MCP server, at a URL or as a program on this computer.
platform-about-http = Plain requests with any method, as GPT Actions, Dify and ElevenLabs send them.

## Palette and settings

palette-placeholder = Type a command, a tool or a toolset
palette-results = Results
palette-commands = Commands
palette-toolsets = Toolsets
palette-nothing = Nothing matches. Try fewer letters.
command-next-pane = Go to the next pane
command-language = Switch language: Русский
command-theme = Switch between the light and dark theme
shortcuts-list = In the tool list, the arrow keys open a tool. Shift, or { $mod } with a click, selects several; { $mod }+A selects all; Delete moves them to Deleted. Every other action is in the command palette.
settings-appearance = Appearance
settings-language = Language
settings-theme = Theme
settings-theme-system = System
settings-theme-light = Light
settings-theme-dark = Dark

## Quitting

quit-title = { $count ->
    [one] Quit with a delivery still queued?
   *[other] Quit with { $count } deliveries still queued?
}
quit-body = Retries run only while Tooldesk does. The queue is kept, and goes on when you open the window again or run “tooldesk queue run”.
quit-secret-title = Quit without saving a secret?
quit-secret-body = Other unsaved edits are kept until you come back, but a secret is stored only by Save.
quit-action = Quit
