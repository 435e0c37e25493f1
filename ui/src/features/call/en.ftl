## The test panel

call-title = Test call
call-send = Send
call-send-command = Send the test call
call-cancel-command = Cancel the test call
call-send-anyway = Send anyway
call-preview = Preview the request
call-environment = Environment
call-own-url = Tool’s URL
call-base-url = Base URL
call-add-environment = Add an environment…
call-edit-environments = Edit environments…
call-environment-removed = Removed: { $name }
call-destination-reopened = The test panel now sends to where that call went.
call-instance = Instance
call-instance-removed = A removed instance
call-no-instance = No instance
call-arguments = Arguments
call-approval-body = Body, with the fixed values
call-under-way = Sending…
call-idle-title = Call this tool
call-idle = Send calls the tool as it stands in the form, saved or not, and shows what the model would read.
call-earlier = Earlier calls
call-cannot-use = It needs { $secret }, which cannot be read. Enter it again.
call-will-use = It will use { $secret }.
call-tool-disabled = This tool is disabled. You can test it here, but the model does not see it.
call-invalid-title = The arguments do not fit the schema
call-invalid = Nothing was sent. Correct them, or send them as they are to see how the endpoint copes.
call-batch-add = Add a call to the batch
call-batch-number = Call { $number }
call-batch-tool = Tool of call { $number }
call-batch-remove = Remove call { $number }
call-batch-deleted = A deleted tool
call-batch-in-deleted = Deleted: { $name }
call-hidden-title = Enter again: { $names }
call-hidden = { $count ->
    [one] This value held a secret, which History does not keep. Send waits until you enter it or go on without it.
   *[other] These values held a secret, which History does not keep. Send waits until you enter them or go on without them.
}
call-hidden-leave-out = { $count ->
    [one] Go on without it
   *[other] Go on without them
}
call-hidden-in-batch = { $name } (call { $number })
call-hidden-number = the number that is missing from the JSON

## A run

call-tabs = Parts of the call
call-tab-result = Result
call-tab-request = Request
call-tab-response = Response
call-tab-signature = Signature
call-state-running = sending
call-state-queued = queued
call-state-succeeded = succeeded
call-state-failed = failed
call-state-cancelled = cancelled
call-state-unknown = outcome unknown
call-state-not_sent = not sent
call-state-invalid = invalid arguments
call-state-refused = refused
call-state-declined = declined
call-turned-away-invalid = Nothing was sent: the arguments do not fit the tool’s schema
call-turned-away-refused = Nothing was sent: Tooldesk refused the call
call-turned-away-declined = Nothing was sent: the user did not agree
call-unknown-title = The endpoint may or may not have acted
call-unknown = No reply has been recorded. If Tooldesk is still waiting for one, it will appear here. If Tooldesk was stopped, look in the endpoint’s log before you send this again.
call-outcome-unknown = outcome unknown
call-outcome-not_sent = not sent
call-step-refused = address refused
call-step-dns = DNS failed
call-step-connect = no connection
call-step-tls = TLS failed
call-step-timeout = timed out
call-step-transfer = transfer failed
call-step-too_large = reply too large
call-step-decoding = reply not decodable
call-signed-with = Signed with { $secret }
call-sent-with = Sent with { $secret }
call-as-instance = instance { $id }
call-secret-tool = the tool’s secret
call-secret-toolset = the toolset’s secret
call-secret-environment = the secret of environment { $name }
call-secret-unsaved = the unsaved secret in the form
call-secret-variable = the secret in { $name }
call-model-reads = What the model reads
call-block-text = Text block
call-block-image = Image
call-block-structured = Structured content
call-meta = _meta, which the model does not get
call-blocks-rest = The remaining blocks
call-block-other = Other block

## Attempts

call-attempts = Attempts
call-requests = Requests
call-timings = Timings
call-attempt-number = Attempt { $number }
call-which-request = Which request
call-attempt-of = attempt { $number } of { $total }
call-attempt-in = Attempt { $number } of { $total } in { $time }
call-attempt-now = Attempt { $number } of { $total } is on its way
call-not-durable = These retries are not in the queue, so they end when Tooldesk quits.
call-retry-now = Retry now
call-fast-forward = Fast-forward
call-fast-forward-hint = Play the rest of the retry window in seconds
call-cancel-delivery = Cancel
call-phase-dns = DNS
call-phase-connect = Connection
call-phase-first_byte = First byte
call-phase-download = Download
call-reused = reused

## Request, response and signature

call-request-head = Address and headers
call-request-body = Request body
call-copy-curl = Copy as curl
call-curl-secrets = The curl command holds no secret: it reads each one from the environment variable that it names.
call-file-piece = [file of { $size }]
call-curl-files = The curl command takes the path of each file from TOOLDESK_FILE, TOOLDESK_FILE_2 and so on.
call-curl-stale = The curl command repeats this signature, so it goes stale: an endpoint that checks the time soon refuses it.
call-response-head = Status and headers
call-response-body = Response body · { $size }
call-outdated = outdated
call-outdated-about = The tool, its arguments, the environment or a secret has changed since this call.
call-response-binary = This is not text, so its bytes are not shown.
call-response-cut = Only a part of this reply was kept.
call-image-not-kept = The image is too large for history to keep.
call-image-broken = The image cannot be drawn: its bytes are damaged, or this window does not know its format.
call-no-response-unknown = No reply was read. The endpoint may or may not have acted.
call-no-response-not_sent = The request was not sent.
call-assumed = assumed
call-signature-assumed = The platform does not publish its signing rule, so this one is assumed. Give the signature doctor one real request to confirm it.
call-signature-made = How it was made
call-signature-sent = The signature and its headers
call-signed-text = Signed text
call-signed-body = { $count ->
    [one] the body’s { $count } byte, exactly as sent
   *[other] the body’s { $count } bytes, exactly as sent
}
call-algorithm = Algorithm
call-key = Key
call-key-text = as UTF-8
call-key-base64 = decoded from base64
call-key-hex = decoded from hex
call-encoding = Encoding
call-encoding-hex = lower-case hex
call-encoding-hex-upper = upper-case hex
call-encoding-base64 = base64
call-encoding-base64-url = base64url

## Questions

call-confirm-title = Go ahead?
call-confirm = Allow
call-approval-title = Approve this call?
call-title-confirm-send-secret = Send the secret to a new address?
call-title-confirm-sign-for-origin = Sign for a new address?
call-elicit-title = { $tool } asks
call-accept = Accept
call-decline = Decline
call-elicit-hint = The tool is told which of the three you chose.
