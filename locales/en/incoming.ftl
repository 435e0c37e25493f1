## The listener

incoming-not-http = { $platform } toolsets speak MCP, so there are no plain requests to listen for.
incoming-port-in-use = Port { $port } is in use, perhaps by your handler or another listener. Choose another port.
incoming-port-unavailable = Cannot listen on port { $port }: { $cause }
incoming-to-itself = { $origin } is the listener itself. Listen on another port than your handler’s.
incoming-listening = Listening on { $address } and passing requests on to { $origin }. Point your tunnel here; Ctrl-C stops.
incoming-listening-only = Listening on { $address }. Requests are recorded and answered with 501; name your handler with --env or --origin to pass them on. Ctrl-C stops.
incoming-adopt-hint = To learn from a real request: tooldesk listen "{ $toolset }" --port { $port } --capture | tooldesk signature "{ $toolset }" --adopt
incoming-capture-to-terminal = --capture writes the request with its secrets, so it does not write to a terminal. Pipe it into “tooldesk signature”.
incoming-refused = Refused: { $count }. { $cause }
incoming-unrecorded = Answered but not recorded: { $count }. { $cause }
incoming-backlog-full = Requests came faster than they could be stored.
incoming-none = No incoming requests.
incoming-not-received = That is a call of Tooldesk’s own, and not an incoming request.

## What the listener answers by itself

incoming-too-large = The request’s body is larger than { $limit } MiB.
incoming-too-often = More than { $count } requests came in one second.
incoming-too-many = More than { $count } requests are under way at once.
incoming-too-many-connections = More than { $count } connections are open at once.
incoming-too-slow = The request’s body did not arrive within { $seconds } s.
incoming-unreadable = The request could not be read as HTTP: { $cause }
incoming-not-a-path = The request’s target is not a path. The listener is not a proxy.
incoming-from-page = A web page made the request. The listener takes only servers’ requests.
incoming-public-name = The request has a public name with the listener’s own port, as a web page’s could. Give the tunnel another public port.
incoming-loop = The request was sent to the address that it would be passed on to. Pass requests on to the handler, and not to the tunnel.
incoming-no-handler = The request was recorded. No handler is chosen to pass it on to.
incoming-no-answer =
    { $step ->
        [timeout] The handler did not answer in time.
        [connect] The handler did not accept the connection.
        [dns] The handler’s name was not found.
        [tls] No secure connection to the handler could be made.
        [transfer] The handler broke off the exchange.
        [too_large] The handler’s answer is too large.
       *[other] The request could not be passed on to the handler.
    }
incoming-hung-up = The sender hung up before your handler had answered.
incoming-unsendable = The request cannot be sent as it is: { $cause }

## Verdicts

incoming-fit =
    { $fit ->
        [not_call] not a tool call
        [wrong_signature] wrong signature
        [wrong_key] wrong key
        [unknown_tool] unknown tool
        [differs] differs
        [bad_arguments] bad arguments
        [unverified] not verified
       *[matches] matches
    }
incoming-proof-not-asked = This toolset’s calls have no signature and no key, so none was checked.
incoming-proof-absent =
    { $what ->
        [key] The request has no key where this toolset’s calls have it.
       *[signature] The request has no signature in the header and form of this toolset’s recipe.
    }
incoming-proof-no-secret =
    { $what ->
        [key] The key was not checked: no secret is set.
       *[signature] The signature was not checked: no secret is set.
    }
incoming-proof-verified =
    { $what ->
        [key] The key is your secret.
       *[signature] The signature verifies with your secret.
    }
incoming-proof-previous = The signature verifies with your previous secret. The platform does not use the new one yet.
incoming-proof-wrong =
    { $what ->
        [key] The key is not your secret.
       *[signature] The signature does not verify with your secret.
    }
incoming-proof-wrong-assumed = The signature does not verify by the assumed recipe. Either the secret or the recipe is another.
incoming-unknown-tool = The toolset has no tool named “{ $name }”.
incoming-tool-not-found = The request names no tool where the envelope has the name, and its path belongs to no single tool.
incoming-arguments-not-found = The request has no arguments where the envelope has them.
incoming-body-not-text = The request’s body ({ $count } B) is not text, and is left out.
incoming-body-cut = Only the first { $limit } MiB of the request’s body is kept.

## Differences

incoming-method = The platform sent { $theirs }, and Tooldesk sends { $ours }.
incoming-path = The platform called { $theirs }, and the tool’s URL has { $ours }.
incoming-query-ours = Only Tooldesk sends “{ $name }” in the query.
incoming-query-theirs = Only the platform sent “{ $name }” in the query.
incoming-header-ours = Only Tooldesk sends the header { $name }.
incoming-header-theirs = Only the platform sent the header { $name }.
incoming-header-form = { $name } does not have the recipe’s form, “{ $form }”.
incoming-header-value = The platform’s { $name } is “{ $theirs }”, and Tooldesk’s is “{ $ours }”.
incoming-member-ours = Only Tooldesk sends this.
incoming-member-theirs = Only the platform sent this.
incoming-member-type = The platform’s type is { $theirs }, and Tooldesk’s is { $ours }.
incoming-member-value = The platform sent { $theirs }, and Tooldesk sends { $ours }.
incoming-variant = The platform wrote its calls in the form “{ $name }”, and the toolset is set to another.
incoming-tenant = The platform’s { $key } is “{ $theirs }”, and the toolset’s is “{ $ours }”. A handler that checks it refuses one of them.
incoming-escapes = The platform escapes its strings as “{ $theirs }”, and Tooldesk as “{ $ours }”.
incoming-escapes-unknown = The platform escapes other characters than Tooldesk’s “{ $ours }” does.
incoming-spaces = The platform’s JSON has white space between its values, and Tooldesk’s has none.

## Sending again

incoming-again-nowhere = There is no handler to send it to. Choose an environment to pass requests on to (--env or --origin in a terminal).
incoming-again-masked = Only a masked or cut copy of this request is left, and it calls none of your tools, so it cannot be sent again.
incoming-again-unproved = Only a masked or cut copy of this request is left, and nothing proves that your platform sent it, so it does not get your secret. If you trust its arguments, call the tool with them.
incoming-again-rebuilt = Only a masked or cut copy of this request is left, so its calls are made as Tooldesk makes them, with your secrets.
incoming-again-as-it-came = Your secret did not sign this request, so it is not signed anew. It keeps its old time and id, which your handler may refuse.
