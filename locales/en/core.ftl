## JSON

json-too-large = This JSON is larger than { $limit } MiB. Make it smaller.
json-too-deep = This JSON is nested more than { $limit } levels deep. Flatten it.
json-too-many-values = This JSON has more than { $count } values. Split it, or make it smaller.
import-too-many-values = This input has more than { $count } values, counting all its files and what YAML aliases expand to. Import it in parts.
import-too-many-tools = There are more than { $count } tools here. Split them among several toolsets.
import-too-many-lines = This text has more than { $count } lines. Import it in parts.
import-too-many-words = These commands have more than { $count } words. Import them in parts.
json-repeated-key = The key "{ $key }" is repeated at line { $line }, column { $column }. Keep one of them.
json-not-object = Expected a JSON object, found { $found }.
json-unfinished = The JSON ends too early, at line { $line }, column { $column }. Look for an unclosed quote or bracket.
json-curly-quote = There is a curly quote { $quote } at line { $line }, column { $column }. JSON needs straight quotes (").
json-single-quote = There is a single quote at line { $line }, column { $column }. JSON needs double quotes (").
json-trailing-comma = There is a spare comma before line { $line }, column { $column }. Remove it.
json-invalid = Invalid JSON at line { $line }, column { $column }: { $expected ->
        [comma] expected a comma or a closing bracket
        [colon] expected a colon
        [key] expected a key in double quotes
        [value] expected a value, such as text in double quotes
        [end] there is more after its end
        [escape] a backslash in text is written as \\
        [number] this is not a valid number
        [quote] expected a closing quote; a line break in text is written as \n, and a tab as \t
       *[other] { $cause }
    }.

## Names and platforms

platform-unknown = There is no platform "{ $name }". Use one of: { $known }.
platform-not-http = { $platform } calls are not plain HTTP requests, so this does not apply to them.
name-missing = Enter a system name.
name-character = A name cannot contain "{ $character }". Use only { $allowed }
name-too-long = The name has { $length } characters. Shorten it to { $limit }.
left-out-disabled = It is disabled.
left-out-blocked = Its permission is "blocked".
left-out-app-only = It is not visible to the model.

## Addresses and requests

url-missing = There is no URL yet. Enter one to call the tool.
url-invalid = "{ $url }" is not an absolute http or https URL. Write it like https://api.example.com/tool.
url-has-credentials = The URL holds a user name or password. Remove them, and keep the password as a secret.
url-not-https = Over plain http, arguments and replies travel unencrypted. Use https.
url-not-public = { $platform } cannot call { $host }: the address is not public. Keep local addresses in an environment.
origin-invalid = "{ $origin }" is not an origin. Write the scheme, host and port only, like http://localhost:3000.
address-refused = Tooldesk does not call { $host }: link-local addresses hold cloud metadata. Use another address.
header-name-invalid = "{ $name }" cannot be a header name. Use letters, digits and hyphens.
header-value-invalid = The value of { $name } has a line break or control character, which a header cannot carry.
reply-redirect = The endpoint answered { $status } and pointed to { $location }. Redirects are not followed: use the final URL.
reply-byte-order-mark = The reply starts with a byte order mark. Tooldesk skipped it, but a platform may not: send plain UTF-8.
reply-repeated-key = The reply repeats the key "{ $key }" at line { $line }. Tooldesk read the last one, but parsers differ: send it once.
reply-binary = The reply is { $kind }, not text, so the model is told only its type and size. Return text, or a link to the file.
reply-charset-unknown = The reply declares the charset "{ $charset }", which Tooldesk does not know. Send UTF-8, and declare that.
reply-charset-broken = The reply is not valid { $charset }. Send UTF-8, or name the real charset in Content-Type.
attempt-interrupted = Tooldesk stopped during this attempt, so its outcome is unknown. The endpoint may have acted.
elicitation-endless = The tool was still asking after { $count } rounds, so the call ended as an error.

## Secrets and signatures

secret-empty = The secret is empty. Enter a value.
secret-white-space = The secret starts or ends with white space, which was kept. If the endpoint's copy has none, enter it again.
secret-short = The secret is shorter than { $count } bytes. It is easy to guess, and is hidden wherever a reply has the same word or number.
credential-missing = This call needs an API key, token or password, and none is set. Set one first.
protected-value-missing = The protected value "{ $key }" is not set. Set it first.
signing-key-form = The recipe reads the secret as { $form }, and it is not valid { $form }. Change the key form or the secret.
signing-no-signature = No header carries the signature. Put {"{signature}"} in one.
signing-body-unsigned = The signed text has no {"{body}"}, so anyone could change the body.
signing-timestamp-unsent = The timestamp is signed but not sent, so nobody can verify the signature. Put {"{timestamp}"} in a header.

## AgentBlit

agentblit-description-missing = AgentBlit requires a description.
agentblit-resource-uri = "{ $uri }" must start with ui://.
agentblit-visible-to-nobody = The tool must be visible to the model, to its app, or to both.
agentblit-not-https = AgentBlit requires an https base URL.
agentblit-path-suffix = AgentBlit appends its own paths, so the base URL must have none. Remove "{ $suffix }".
agentblit-key-refused = The connector refused the API key (401). Check the key in its dashboard.
agentblit-whole-request-failed = The connector answered { $status }, which fails every call in the request. Report a tool's failure as "error" in its row, with status 200.
agentblit-no-results = The reply is not a JSON object with a "results" array.
agentblit-row-missing = No row of "results" has the tool_call_id { $id }. Copy each call's id into its row.
agentblit-row-doubled = Several rows have the tool_call_id { $id }. The first one was read.
agentblit-row-stray = A row has the tool_call_id { $id }, which no call had.
agentblit-row-empty = The row for { $id } has none of "result", "error" and "elicitation_required".
agentblit-error-not-string = A row's "error" should be a string.
agentblit-result-shape = A result should have "content", a list of text blocks, or "structuredContent".
agentblit-elicitation-no-message = "elicitation_required" has no "message" to show the user.
agentblit-elicitation-not-flat = The requested property "{ $name }" is not a string, number, integer or boolean. AgentBlit's SDK allows only those.
