## Asking a model

chat-prompt-missing = Write a prompt.
chat-no-tools = The model would see no tools: the toolset has none, or all are left out.
chat-secret-in-tool = Nothing was sent to the model: { $field } of { $tool } holds a stored secret.
chat-tool-unwritable = Nothing was sent to the model: { $tool } cannot be written for { $api }.
chat-no-calls-waiting = The model is not waiting for a result. Try the prompt again.
chat-model-changed = The model's API has changed. Try the prompt again.

## A wrong choice

chat-no-such-tool = The model called “{ $name }”, which is not among its tools.
chat-arguments-not-json = The model's arguments are not JSON, or not a JSON object.

## No choice

chat-timeout = The request to the model timed out after { $seconds } s.
chat-wrong-url = { $url } answered HTTP { $status }, but { $got ->
        [page] with a web page, not
       *[other] not
    } as the { $api } API does. Check the model's base URL and API.
chat-redirect = The model's URL redirects to { $location }. The key is never sent over a redirect, so give that address as the base URL if you trust it.
chat-key-missing = The model's server wants a key, and none is set: { $words }
chat-key-wrong = The model's server refused the key: { $words }
chat-forbidden = The model's server denied access: { $words }
chat-quota = The account's quota or credit is spent: { $words }
chat-rate-limit = The model's rate limit still held after { $count } attempts: { $words }
chat-overloaded = The model's server was still overloaded or unavailable after { $count } attempts: { $words }
chat-wait-too-long = The model's server is at its rate limit or overloaded, and asks for a wait of { $minutes } min. Tooldesk waits { $limit } min at most: { $words }
chat-waiting = { $cause ->
        [limit] The model's rate limit is reached.
       *[overload] The model's server is overloaded or unavailable.
    } Waiting { $seconds } s before attempt { $attempt } of { $attempts }.
chat-context = The definitions and the prompt do not fit the model's context or its limit on a request: { $words }
chat-model-unknown = The server does not know the model “{ $model }”: { $words }
chat-no-tool-support = “{ $model }” cannot call tools on this server: { $words }
chat-definitions-refused = The model's server refused { $count ->
        [one] the definition
       *[other] the definitions
    } of { $tools }: { $words }
chat-definition-refused = The model's server refused this: { $words }
chat-request-refused = The model's server refused the request: { $words }
chat-server-error = The model's server failed: { $words }
chat-cut-off = The model's answer was cut off at its limit of tokens ({ $words }).
chat-declined = The model declined to answer, or a safety filter blocked it: { $words }
chat-call-malformed = The model wrote a call that its server could not read as JSON or match to a tool: { $words }
chat-stopped = The model stopped before it had answered: { $words }
