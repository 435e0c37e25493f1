retell-method = Retell has no method { $method }. Choose one of { $known }.
retell-timeout = Retell's timeout is { $seconds } s at most.
retell-waits-assumed = Retell does not publish its pauses between retries. Assumed: 1, 2, 4, 8 and 16 s.
retell-query-assumed = Retell does not publish where the arguments of a { $method } go. Assumed: into the query, with an empty body signed.
retell-cut-assumed = The model is assumed to read only the first { $limit } characters of this result. Return less.

## The window

platform-about-retell = A voice agent’s custom functions: one request for each call, signed with your API key.
