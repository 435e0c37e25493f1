vapi-call-assumed = Vapi's SDK and its guide write a call differently. Assumed: the SDK's nesting, with the arguments as an object. A captured request settles it.
vapi-timestamp-assumed = Vapi does not publish the unit of x-timestamp. Assumed: milliseconds. A captured request settles it.
vapi-async = The assistant does not wait for an async tool, so the reply is not read.
vapi-row-empty = The row has neither "result" nor "error", so the model gets nothing. Put the text in "result".
vapi-line-break = "{ $key }" has a line break, and Vapi's troubleshooting page asks for a single line.
vapi-not-string = "{ $key }" is { $found }. Vapi's guide allows that, but its troubleshooting page and its SDK ask for a string.
vapi-result-and-error = The row has both "result" and "error", which is assumed to be a failure. Send one of them.

## The window

platform-about-vapi = A voice assistant’s function tools: several calls in one POST, and a row in the reply for each.
form-name-vapi = Tool name
form-name-hint-vapi = What the model calls: up to 64 letters, digits, hyphens and underscores.
form-endpoint-vapi = Server settings
form-url-vapi = Server URL
form-retries-count-vapi = Max retries
form-retries-delay_s-vapi = Base delay
toolset-key-header-vapi = X-Vapi-Secret
envelope-variant-about-vapi = Vapi’s SDK and its guide write a call differently. Generated handlers take each of these.
envelope-variant-assumed-vapi = Not known yet: assumed to be inside “function”, with the arguments as an object
envelope-variant-nested-vapi = Inside “function”, with the arguments as an object
envelope-variant-nested-text-vapi = Inside “function”, with the arguments as text (the SDK’s types)
envelope-variant-flat-vapi = Name and arguments beside the id (the guide)
form-help-vapi =
    One request can hold several calls. Answer each in a row with its toolCallId.
    Always answer 200, and report a failure as the row’s error: any other status is ignored.
    Keep result and error to a string of one line.
    The credential is chosen in Vapi, for the server URL. Choose the same in the toolset’s settings.
