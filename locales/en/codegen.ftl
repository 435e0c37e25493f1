## Handler code

proof-handler-platform = There is no handler code for { $platform }. It is made for { $known }.
proof-handler-assumed = The signing recipe is only assumed, so this handler may refuse real calls. Confirm the recipe with the signature doctor.
proof-handler-open = The toolset has no authentication, so this handler takes a call from anyone. Choose one in the toolset's settings.
proof-handler-arguments-unsigned = The signature does not cover the arguments, so anyone who holds one request can send it with others.
proof-handler-time-unsigned = The signature does not cover the timestamp, so the handler cannot be sure of a request's age.
proof-handler-public-url = The signature covers the URL. Behind a tunnel or a proxy, set PUBLIC_URL to the public address without the path.
proof-handler-no-call-id = Calls carry no id, so the handler cannot recognise a repeat. Make your work safe to run twice.
proof-handler-id-unsent = The recipe signs an id that neither a header nor the body carries, so no handler could verify it.
proof-handler-pointers-overlap = No reply can have a value at "{ $pointer }" and suit the envelope's other pointers too. Point them at different places.
proof-handler-tenant = The handler accepts only the toolset's { $id }. Enter your real one in the toolset's settings, or set { $variable } where it runs.
proof-handler-unchecked = The handler's small validator leaves out: { $keywords }. Use a JSON Schema library if you rely on them.
proof-handler-no-app = The handler does not serve this tool's MCP App. Add resources/read to it yourself.
proof-handler-replace = { $path } already exists. Replace it, and lose any changes made to it?
proof-handler-written = Wrote { $path }. Its first lines say how to start it.
