bridgemcp-id-not-ulid = BridgeMCP's ids are 26-character ULIDs, and this is not one.
bridgemcp-built-in-name = BridgeMCP keeps "{ $name }" for a built-in tool and leaves yours out without notice. Add a prefix, like acme_{ $name }.
bridgemcp-virtual-mcp-name = The agent's Virtual MCP has a tool "{ $name }", so BridgeMCP leaves yours out without notice. Add a prefix.
bridgemcp-error-wording-assumed = BridgeMCP publishes only how an error starts. The wording after the tool's name is assumed.
bridgemcp-reply-not-object = The reply is not a JSON object, which is assumed to be an error. Return {"{"}"content": "…"{"}"}.
bridgemcp-content-not-string = "content" is { $found }, not a string, which is assumed to be an error. Serialise the data into a string.
bridgemcp-content-broken = "content" has half of a surrogate pair, which is assumed to be an error. Do not cut a text through an emoji.
bridgemcp-is-error-not-boolean = "isError" is { $found }, not a boolean, which is assumed to be an error. Send true or false.
bridgemcp-no-content = The reply has "{ $key }" but no "content", so the model reads an empty string. Put the data in "content".
lint-bridgemcp-workspace-name = BridgeMCP has built-in "workspace_" tools that it does not list. If one is "{ $name }", yours is left out without notice. A prefix is safer: acme_{ $name }.

## The window

secret-remove-bridgemcp = BridgeMCP itself cannot clear a secret: to stop signing there, you must delete the tool and create it again.
platform-about-bridgemcp = An agent’s custom HTTP tools: one signed POST for each call.
form-name-bridgemcp = Name
form-name-hint-bridgemcp = The system name that the model calls: up to 128 letters, digits, hyphens and underscores.
form-url-bridgemcp = Endpoint URL
form-help-bridgemcp =
    A job loads its tools and secrets when it starts. Running jobs keep the old ones, so accept both secrets until they finish.
    Sub-agents inherit these tools, unless their own list of tools leaves them out.
    Virtual MCPs never expose them, and MCP clients cannot call them.
    Arguments are not checked against the schema: validate them in your endpoint.
    A call has 30 seconds and is never retried.
