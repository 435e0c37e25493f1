## The checkup on an MCP server

proof-sent-unsigned-in-session = A call with no key, after a handshake with the right one
proof-sent-wrong-secret-in-session = A call with a wrong key, after a handshake with the right one
proof-skip-program = The server is a program on this computer, and its calls carry no key.
proof-mcp-tool-error = The tool answered with isError: { $text }
proof-mcp-open = Both the handshake and the call were accepted, so anyone who knows the URL can call this tool.
proof-mcp-handshake-only = The key is checked only at the handshake: after it, a call without the right one was accepted.
proof-mcp-refused-at-call = The handshake is open to anyone, and the call was refused with { $status }.
proof-mcp-no-challenge = Refused with 401, but with no Bearer challenge in WWW-Authenticate.
proof-mcp-error-readable = Answered with isError, and a text that says why.
proof-mcp-error-empty = Answered with isError, but with no text that a model could act on.
proof-mcp-protocol-error = Refused with the JSON-RPC error -32602, which a client may not pass on to the model.
proof-mcp-asks-for-arguments = The tool asked the user a question instead. The checkup does not answer questions.
proof-fix-mcp-each = Check the key on every request. A session's id is no proof of who is calling.
proof-fix-mcp-challenge = Answer 401 with WWW-Authenticate: Bearer resource_metadata="…", so that a client knows to sign in, and where.
proof-fix-mcp-sign-in = The server asks for a token. If it has OAuth, sign in first: Send offers that, and so does tooldesk login. If it takes a key, choose the bearer token and set it.
proof-fix-mcp-token = Check that the server takes its provider's tokens, expects its own URL as their audience, and needs no scope that was not granted.
proof-fix-mcp-arguments = Validate the arguments, and return a result with isError and a short text that names the argument, so that the model can try again.
proof-fix-mcp-shape = Return "content", and "structuredContent" that fits the tool's output schema. On stdio, write nothing but messages to standard output.
proof-fix-mcp-program = Read what the program wrote to standard error, and check its command and variables.
proof-mcp-no-session = The handshake with the right key failed this time, so the call was not sent.
proof-fix-mcp-sessions = Let the server take a new session for each probe, and run the checkup again.
