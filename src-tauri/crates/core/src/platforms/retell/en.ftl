retell-method = Retell has no method { $method }. Choose one of { $known }.
retell-timeout = Retell's timeout is { $seconds } s at most.
retell-waits-assumed = Retell does not publish its pauses between retries. Assumed: 1, 2, 4, 8 and 16 s.
retell-query-assumed = Retell does not publish where the arguments of a { $method } go. Assumed: into the query, with an empty body signed.
retell-cut-assumed = The model is assumed to read only the first { $limit } characters of this result. Return less.

## The window

platform-about-retell = A voice agent’s custom functions: one request for each call, signed with your API key.
form-name-retell = Name
form-name-hint-retell = What the model calls: up to 64 letters, digits, hyphens and underscores.
form-url-retell = API endpoint
form-arguments_at_root-retell = Payload: args only
form-retries-count-retell = Max retries
form-retry-waits-retell = A call that fails is sent again. Retell does not publish the pauses; assumed: { $times }.
secret-label-signing-retell = API key
form-help-retell =
    Retell signs each request with your API key. Verify X-Retell-Signature over the raw body, as its SDK’s verify does.
    Any 2xx is a success, and the model reads the reply as it is. It is assumed to read only the first 15,000 characters.
    A retry follows any failure and carries no id of its own, so allow retries only where repeating is harmless.
