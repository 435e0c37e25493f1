## The checkup

proof-sending = The checkup makes { $count ->
        [one] one real call
       *[other] { $count } real calls
    } to { $url }
proof-confirm = The checkup sends { $count ->
        [one] one real call
       *[other] { $count } real calls
    } to { $url }, and { $tool } may act on each. Send them?
proof-arguments-refused = The checkup starts from a correct call, but the schema refuses these arguments.
proof-side-effects = A doubled side effect cannot be seen from here. Look in your own data for whether the repeated call acted twice.
proof-question-unanswered = The tool asked the user a question, so the call got through. The checkup does not answer questions.
proof-checkup-summary = Passed: { $passed } · Warnings: { $warned } · Failed: { $failed } · Skipped: { $skipped }
proof-cli-sent = Sent: { $what }
proof-cli-reply = Reply: { $status } { $body }
proof-cli-fix = To mend: { $fix }

proof-probe = { $probe ->
       *[valid] A correct call succeeds
        [unsigned] No signature or key is refused
        [wrong-secret] A wrong secret is refused
        [tampered] A changed body is refused
        [stale] An hour-old call is refused
        [raw-bytes] The same JSON, spelled differently, is accepted
        [replay] A repeated call is handled safely
        [wrong-tenant] Another customer's call is refused
        [event-id] A mismatched event id is refused
        [bad-arguments] Bad arguments get a readable error
        [batch] One bad call does not fail its batch
        [old-secret] The previous secret still works
        [latency] Replies come well inside the timeout
        [leak] Replies hold no secret or stack trace
    }

proof-sent-valid = A correct call
proof-sent-unsigned = A call with no signature or key
proof-sent-wrong-secret = A call with a wrong secret
proof-sent-tampered = A body other than the one that was signed
proof-sent-stale = A correctly signed call, an hour old
proof-sent-respelled = The same JSON with other spacing and escapes, correctly signed
proof-sent-plainly-spelled = The same JSON without the platform's escapes, correctly signed
proof-sent-repeated = The correct call again, byte for byte
proof-sent-redelivered = The same call again, as a retry would send it
proof-sent-wrong-tenant = A call with the right secret and another customer's id
proof-sent-wrong-event-id = A call whose header and body name different events
proof-sent-missing = A call without the required "{ $name }"
proof-sent-mistyped = A call with "{ $name }" of the wrong type
proof-sent-mixed-batch = A batch with bad calls before a correct one
proof-sent-not-json = A body that is not JSON
proof-sent-wrong-shape = A JSON body of the wrong shape
proof-sent-old-secret = A call signed with the previous secret

proof-skip-valid-failed = The correct call failed, so this would prove nothing.
proof-skip-no-auth = This tool's calls carry no signature or key.
proof-skip-no-secret = No secret is set, so calls go unsigned.
proof-skip-only-protected = The call carries a protected value but no signature or key, so there is none to leave out.
proof-skip-not-signed = This tool's calls carry a key, not a signature.
proof-skip-no-body = The request has no body.
proof-skip-no-json = The request has no JSON body.
proof-skip-no-timestamp = The request carries no timestamp.
proof-skip-time-unsigned = The signature does not cover the timestamp, so anyone who holds an old request can renew it.
proof-skip-time-retried = The only signed time is in the body, and an honest retry may bring that body much later.
proof-skip-no-call-id = Calls carry no id, so a repeat cannot be told from an honest second call.
proof-skip-no-bad-call = Calls do not name their tool and the schema refuses no argument, so there is no bad call to send.
proof-skip-background = Nobody reads this tool's reply, so its rows do not matter.
proof-skip-acknowledged = The call was acknowledged. Nobody waits for this tool, so it may check its arguments later.
proof-skip-no-id = The signing recipe sends no event id in a header.
proof-skip-no-arguments = No argument is required, and none has a type that the endpoint could check.
proof-skip-no-rotation = There is no previous secret: no rotation is under way.

proof-seen-accepted = Accepted as a success.
proof-seen-error-inside = Answered { $status } with an error inside.
proof-seen-refused = Refused with { $status }.
proof-seen-crashed = Answered with a server error, { $status }.
proof-seen-redirected = Answered with a redirect, { $status }.
proof-seen-no-reply = There was no reply.
proof-valid = Succeeded, in the platform's reply shape.
proof-assumed = As expected, but the signing recipe is only assumed, so this proves nothing.
proof-open = The call carried no signature or key and was accepted, so anyone who knows the URL can call this tool.
proof-only-plain-json = The platform's own spelling was refused and a plain one accepted: the handler verifies JSON that it wrote out again.
proof-other-status = Refused with { $status }, where the platform asks for { $wanted }.
proof-rate-limited = Answered 429, which shows a rate limit and not a check.
proof-error-readable = Answered { $status } with an error that says why.
proof-error-unreadable = Answered { $status }, but with no text that a model could act on.
proof-neighbour-succeeded = The correct call succeeded beside the bad ones.
proof-neighbour-failed = The correct call failed along with the bad ones.
proof-replay-alike = Answered alike both times.
proof-replay-refused = The repeat was refused with { $status }.
proof-replay-refused-in-row = The repeat was refused in its row.
proof-replay-differs = The repeat was accepted and answered differently, so it may have acted twice.
proof-redelivery-taken = The retry succeeded.
proof-quick = The slowest reply took { $ms } ms of the { $seconds } s allowed.
proof-slow = The slowest reply took { $ms } ms, over a third of the { $seconds } s allowed.
proof-no-leak = None was found in any reply.
proof-leak-secret = A reply repeats a secret or a protected value.
proof-leak-signature = A reply gives away the signature that its request should have had.
proof-leak-trace = A reply holds a stack trace: { $frame }

proof-fix = { $probe ->
       *[valid] Read the reply. If it is about the arguments, run the checkup with some that your endpoint can answer.
        [unsigned] Answer 401 when the signature or key is missing. Do not verify it only when it is there.
        [wrong-secret] Compare the signature or key with the one that your secret gives, in constant time, and answer 401 if they differ.
        [tampered] Compute the signature over the whole body of each request, before you act on it.
        [stale] After verifying the signature, answer 401 if the timestamp is more than a few minutes from your clock.
        [raw-bytes] Compute the signature over the bytes as they arrived, before any parser or middleware reads them.
        [replay] Remember recent call ids. Refuse a repeat, or give it the first answer without acting again.
        [wrong-tenant] Answer 403 unless the customer's id in the body is one that you serve. Ignore this if you serve every customer.
        [event-id] Answer 400 unless the event id in the header equals the one in the body.
        [bad-arguments] Validate arguments in the handler, since the platform may not, and reply with a short error that names the argument.
        [batch] Catch each call's failure and put it in that call's own row, in a reply that succeeds.
        [old-secret] Accept both secrets until nothing signs with the old one. If nothing does, end the rotation in Tooldesk.
        [latency] Reply sooner. Start long work in the background and return an acknowledgement.
        [leak] Keep secrets and stack traces out of replies.
    }
proof-fix-assumed = Give the signature doctor one request that the platform really sent. It confirms or corrects the recipe.
proof-fix-open = Unless it is meant to be public, give the toolset an authentication and a secret, make the handler refuse calls without it, and run the checkup again.
proof-fix-shape = Reply in the shape that the platform reads. Generated handler code shows it.
proof-fix-reach = Start the endpoint, or choose the environment where it runs.
proof-fix-valid-no-secret = The call carried no signature or key. Set the secret that the handler expects, and run the checkup again.
proof-fix-valid-refused = Check that the handler has the same secret, verifies the raw body, and expects the ids in the toolset's settings.
proof-fix-valid-assumed = The signing recipe is only assumed, so your handler may be right. Give the signature doctor one real request, and check the secret and the toolset's ids.
proof-fix-valid-unit-assumed = Check the secret and the toolset's ids. The timestamp is assumed to count milliseconds: if your handler expects seconds, give the signature doctor one real request.
proof-fix-valid-url = The signature covers the URL, so the handler must verify the one that was called here, not its public one. Check the secret and the toolset's ids too.
proof-fix-valid-key-refused = Check that the handler has the same key, looks for it in the same place, and expects the ids in the toolset's settings.
proof-fix-body-unsigned = The recipe leaves the body out of the signature, so no handler can notice this. Sign the body too, if the sender can.
proof-fix-refusal = Answer { $status }, so that the platform and your logs see a refusal.
proof-fix-rate-limited = Raise the limit where you test, and run the checkup again.
proof-fix-invalid-body = Answer 400 when the body is not JSON or has no list of calls.
proof-fix-redelivery = A retry repeats the call's id. Answer a known id with the first result, without acting again.
proof-fix-leak-secret = Leave it out of replies and error texts, which the model reads. Replace the secret if a real reply has held it.
proof-fix-leak-signature = Say only that the signature is wrong. With the expected one, anybody can sign a call.
proof-fix-leak-trace = Log the error, and reply with a short text of your own.
