## A lesson's title

learning-title-can = Tooldesk can send what this platform sends
learning-title-in-part = Tooldesk can learn part of this request
learning-title-other-ids = Tooldesk already sends this, with other ids
learning-title-already = Tooldesk already sends this
learning-title-nothing = What this request shows

## Its lines

learning-signature = Signature
learning-credential = Credential
learning-envelope = Envelope
learning-variant = Form of a call
learning-tool = Tool name
learning-arguments = Arguments
learning-id = New for each call
learning-time = Time
learning-ids = Same in each call
learning-writing = JSON
learning-rows = A row for each call
learning-result = The model reads
learning-error = Error

## What they say

learning-code = { $code }
learning-whole-body = The whole body
learning-whole-reply = The whole reply
learning-whole-row = The whole row
learning-not-in-body = Not in the body
learning-nowhere = None
learning-also-at = also at { $code }
learning-recipe = { $algorithm } of { $code }, in { $encoding }
learning-recipe-unknown = By an unknown recipe
learning-in-seconds = time in seconds
learning-in-milliseconds = time in milliseconds
learning-in-iso8601 = time in ISO 8601
learning-key-decoded = key decoded from { $form }
learning-bearer = A bearer token
learning-basic = The password of { $code }
learning-in-query = A key in the query, as { $code }
learning-in-own-header = A key in the header { $code }
learning-of = { $platform }'s
learning-differs-at = absent, or of another type: { $code }
learning-as-text = as JSON in a string
learning-id-uuid = sent as a UUID
learning-id-ulid = sent as a ULID
learning-id-digits = sent as digits
learning-id-number = sent as a number
learning-ids-kept = kept among the toolset's ids
learning-escapes-minimal = Escaped as JavaScript does
learning-escapes-ascii = In ASCII, as Python writes it
learning-escapes-dotnet = Escaped as .NET does
learning-escapes-unseen = a call with é and < would settle it
learning-escapes-other = the nearest that Tooldesk writes
learning-white-space = Tooldesk leaves out the white space

## On what grounds

learning-proved = proved: { $reason }
learning-guess = a guess
learning-chosen = your choice
learning-kept = stays as it is
learning-unchecked = not checked
learning-reproduced = reproduced with your secret
learning-not-reproduced = not reproduced
learning-unsigned = not signed
learning-needs-secret = needs your secret
learning-your-secret = your secret
learning-not-your-secret = not the stored credential
learning-hidden = hidden in the record
learning-tool-known = a tool of yours
learning-tool-at-path = the URL of a tool of yours
learning-not-your-tool = not a tool of yours
learning-fit = fit its schema
learning-misfit = do not fit its schema
learning-in-header = a header repeats it
learning-id-differs = differs between its calls
learning-id-in-row = the reply's row repeats it
learning-row-has-id = has the call's id
learning-same-bytes = gives the same bytes
learning-matches = matches
learning-differs = differs
learning-no-call = has no call
learning-seen = seen in this request

## What to know or do

learning-store-secret = Store the platform's signing secret in the toolset's settings, and Tooldesk will prove the recipe on this request.
learning-store-credential = After adopting, store the platform's token or key as the toolset's credential. It is never taken from a request.
learning-body-masked = A secret in this body was hidden when it was recorded, so these are not the bytes that were signed. Paste the original request into the signature doctor.
learning-auth-stays = The request has neither a signature nor a credential, so anyone could have sent it. The toolset's authentication stays as it is.
learning-also-sends = The request also carries a credential in { $name }. To send that too, give the tool a protected fixed value.
learning-secret-will-be-sent = The platform sends your secret and does not sign with it. Adopting stores it as the credential, which calls then send.
learning-secret-will-sign = The platform signs with your credential and does not send it. Adopting stores it as the signing secret.
learning-body-not-json = The body is not a JSON object or list, or it repeats a key, so it shows no envelope.
learning-body-unread = The body is past a limit, so it shows no envelope. Capture a smaller request.
learning-too-many-values = Outside its arguments the body has more than { $count } values, which is too many for an envelope.
learning-no-arguments = The body has no object that could be a tool's arguments, so it shows no envelope.
learning-no-tools = This toolset has no tools yet, so the name and the arguments are guesses. Add the tool that was called, and Tooldesk will prove them.
learning-tool-unknown = The request calls none of this toolset's tools ({ $known }), so the name and the arguments are guesses. Add the tool, or choose where its name is.
learning-name-among-arguments = The tool's name stands among the arguments, which an envelope cannot say. Give each tool a parameter for it, or use the HTTP platform with a fixed value.
learning-no-such-place = "{ $place }" is not a place that can be chosen there. These are: { $known }.
learning-place-unused = "{ $place }" was not used: this request and reply leave no such choice.
learning-no-reply = Without a reply of your handler, the rules for reading replies stay as they are.
learning-reply-failed = Your handler answered { $status }, which does not show how a result is read. The rules for replies stay as they are.
learning-reply-too-large = The reply is too large to learn from. The rules for replies stay as they are.
learning-calls-need-rows = The request holds { $count } calls. Tooldesk will send one at a time until a reply shows it a row for each.
learning-credentials-emptied = An envelope never holds a secret, or what looks like one. These are sent empty: { $places }.
learning-stand-ins = An envelope is exported, so what may be personal or part of a conversation is replaced by an example or left empty. You can edit it later: { $places }.
learning-replaces-body = Adopting replaces the body of the toolset's envelope.
learning-adopted-unproved = Adopted for { $toolset }. How the platform proves itself is not confirmed.
