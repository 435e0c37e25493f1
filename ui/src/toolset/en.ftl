toolset-general = General
form-platform = Platform
form-language = Language that the model reads
toolset-language-hint = Which of the two descriptions it gets.
toolset-language-fixed = { $platform } always uses this one.
toolset-recipe-kept = Your signing recipe stays too, in place of { $platform }’s own: for that one, choose its preset below.
toolset-platform-changed = Every field is kept, so you can change back. A secret that signs is never sent as a key: the new platform may need one of its own.

toolset-connection = Connection
toolset-secret = Secret
toolset-base-url-hint-agentblit = The public HTTPS address, with no path. AgentBlit adds /api/1.0/… itself.
toolset-base-url-hint-mcp = The server’s Streamable HTTP endpoint, such as https://example.com/mcp.
toolset-base-url-hint-drupal = Such as https://example.com. /mcp is added unless the URL ends with it.
toolset-base-url-hint-http = A tool’s URL that is only a path is added to it.
form-dashboard_url = Dashboard URL
toolset-dashboard-hint = Where users get their API key.
toolset-open-dashboard = Open
toolset-secret-fallback = Signs the test calls of each tool that has no secret of its own.
form-auth = Authentication
toolset-auth-none = None
toolset-auth-bearer = Bearer token
toolset-auth-basic = User name and password
toolset-auth-api_key_header = API key in a header
toolset-auth-api_key_query = API key in the query
toolset-auth-signature = Signature
toolset-auth-username = User name
toolset-auth-api_key_header-name = Header name
toolset-auth-api_key_query-name = Parameter name

form-environments = Environments
toolset-environments-hint = An environment sends the same calls somewhere else, such as this computer: it replaces the scheme, host and port of each URL.
toolset-environment-add = Add an environment
toolset-environment-name = Environment name
toolset-environment-origin = Origin
toolset-environment-secret = Own secret
toolset-environment-secret-note = optional, used before any other
toolset-environment-remove = Remove this environment
toolset-environment-remove-title = Remove the environment “{ $name }”?
toolset-environment-remove-body = Its own secret is erased when you save the settings.

form-ids = Ids in each call
toolset-ids-hint = These start as valid made-up values and stay the same. Enter your real ones if your handler checks them.
toolset-id-optional = sent only when set
toolset-id-generated = Made up on Save

toolset-virtual-mcp = Virtual MCP
form-reserved_names = Names of its tools
toolset-reserved-hint = One on each line. A custom tool with one of these names is left out of jobs without notice, so Tooldesk warns of it.
