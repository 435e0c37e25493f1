vapi-call-assumed = Vapi's SDK and its guide write a call differently. Assumed: the SDK's nesting, with the arguments as an object. A captured request settles it.
vapi-timestamp-assumed = Vapi does not publish the unit of x-timestamp. Assumed: milliseconds. A captured request settles it.
vapi-async = The assistant does not wait for an async tool, so the reply is not read.
vapi-row-empty = The row has neither "result" nor "error", so the model gets nothing. Put the text in "result".
vapi-line-break = "{ $key }" has a line break, and Vapi's troubleshooting page asks for a single line.
vapi-not-string = "{ $key }" is { $found }. Vapi's guide allows that, but its troubleshooting page and its SDK ask for a string.
vapi-result-and-error = The row has both "result" and "error", which is assumed to be a failure. Send one of them.

## The window

platform-about-vapi = A voice assistant’s function tools: several calls in one POST, and a row in the reply for each.
