## Work and questions

cancelled = Cancelled.
not-agreed = Nothing was done, since you did not agree.
confirm-approval = { $tool } needs approval. Send this?
confirm-approval-body = The body, with the tool's fixed values:
confirm-send-secret = The stored secret was not set for { $origin }. Send it there, now and from now on?
confirm-sign-for-origin = The signing secret was not set for { $origin }. Sign requests to it, now and from now on?
command-unknown = Tooldesk has no command "{ $command }".
command-arguments = The arguments of "{ $command }" could not be read, at { $place }. This is a fault in Tooldesk.

## Toolsets and files

no-such-toolset = There is no toolset "{ $name }". See them with `tooldesk list`.
no-such-tool = The toolset "{ $toolset }" has no tool "{ $name }".
no-such-environment = The toolset has no environment "{ $name }".
no-such-instance = The tool has no instance "{ $id }".
toolset-name-missing = Enter a name for the toolset.
environment-name = Give this environment a name of its own.
env-file-line = { $path }, line { $line }: write it as NAME=value.
env-file-quotes = { $path }, line { $line }: a value that begins with a quote must end with the same one, and a comment needs a space before it. Put a value that has quotes inside quotes of the other kind.
env-file-expansion = { $path }, line { $line }: Tooldesk does not expand other variables or ~ in a value. Write it out in full, or put it in single quotes to take it as it is.
env-file-encoding = { $path }, line { $line }: the value is not UTF-8. Save the file as UTF-8.
file-unreadable = Could not read { $path }: { $cause }.
log-unwritable = TOOLDESK_LOG names { $path }, which cannot be written: { $cause }.
file-too-large = { $path } is larger than { $limit } MiB. Split it into smaller files.
secret-no-owner = Choose the tool, toolset or environment that this secret belongs to.
secret-rotation-open = A rotation is still open, so the secret from before it stays the previous one. End the rotation once no job uses it.
demo-no-port = The demo could not listen on this machine: { $cause }.

## Calls

call-nothing = There is no tool to call.
call-no-batches = { $platform } sends one call in a request, so it has no batches.
call-batch-tool-deleted = The batch calls "{ $tool }", which was deleted, so nothing was sent. Restore it from Deleted, or remove its call.
call-blocked = { $tool } is blocked, so nothing was sent. Change its permission to call it.
call-schema-broken = The arguments cannot be validated, because the tool's schema is not valid.
call-sending = Sending to { $url }
call-disabled = { $tool } is disabled. A test call goes through, but the model is not offered it.
call-local = { $platform } itself could not call { $host }: the address is not public.
call-unsigned = No signing secret is set, so the request is unsigned. Anyone could send the endpoint the same.
call-cancelled-in-flight = Cancelled before a reply came. The endpoint may have acted on the request.
call-not-recorded = This call could not be added to history.
signing-secret-missing = This tool's calls are signed, and its signing secret is not set. Set it first.
secret-variable-missing = This call needs a secret, and nothing was sent without it. Set { $variables }.
reply-repeats-secret = The reply repeats a secret. Tooldesk hid it, but the platform would record it. Leave it out of the reply.
reply-repeats-protected = The reply repeats the protected value "{ $key }", which the model could read. Leave it out of the reply.
reply-repeats-too-often = The reply repeats secrets more than { $count } times, so Tooldesk hid all of it. Leave them out of the reply.
formats-secret-in-tool = The field { $field } of "{ $tool }" holds a stored secret, which must not be exported or shown to a model. Take it out of that field.
formats-secret-in-toolset = The toolset's setting { $field } holds a stored secret, which must not be exported or shown to a model. Take it out of that setting.
model-text-masked = A secret is hidden in the text for the model. Cases judge the text as it came.
history-cut = History keeps only the first { $limit } MiB of each reply and result, so this one is cut.
history-arguments-masked = These arguments held a secret, which history does not keep. Enter them again in the test panel.

## Sending

send-dns = DNS: the name { $host } was not found. Check its spelling and your connection.
send-connect = Connect: could not reach { $host }: { $cause }. Check that the server is running on that port.
send-certificate = TLS: the certificate of { $host } is not trusted: { $cause }. If it comes from your own authority, add that in Settings.
send-proxy = Proxy: { $proxy } did not connect the call to { $host }: { $cause }. Check the proxy, or add this host to NO_PROXY.
send-certificate-expired = TLS: the certificate of { $host } has expired. Renew it, or check this computer's clock.
send-certificate-early = TLS: the certificate of { $host } is not valid yet. Check this computer's clock.
send-certificate-name = TLS: the certificate of { $host } is for another name. Call it by that name, or issue one with { $name } in its subjectAltName.
send-tls = TLS: the handshake with { $host } failed: { $cause }. Check that this port speaks https.
send-transfer = The exchange with { $host } broke off: { $cause }. Look in the server's log.
send-timeout = Timeout: after { $seconds } s { $step ->
        [dns] the host's name was still not resolved. Check your connection.
        [connect] there was still no connection. Check the address and the firewall.
        [download] the reply had begun but not ended. Make the handler finish sooner.
       *[reply] there was still no reply. Make the handler answer sooner.
    }
send-too-large = The reply is larger than { $limit } MiB, so Tooldesk stopped reading. Return less.
send-encoding-unknown = The reply's Content-Encoding is "{ $encoding }", which Tooldesk cannot undo. Use gzip, deflate, br, zstd or none.
send-encoding-broken = The reply's Content-Encoding says "{ $encoding }", but its body is not valid in it: { $cause }. Check the server's compression.
send-method-invalid = "{ $method }" is not an HTTP method.
send-ca-invalid = The added certificates cannot be read. Use PEM text that starts with -----BEGIN CERTIFICATE-----.

## Queue

queue-not-pending = Call { $id } is not in the queue. It may have ended or been cancelled.
queue-attempt-running = An attempt is on its way already. Wait for its outcome.
queue-postponed = The attempt that was due was not sent, and is tried again shortly. Retry now asks for what it needs.
queue-secret-changed = This delivery began with a secret that is gone or no longer applies, and is not sent with another. Send the call anew.
queue-unreadable = A queued delivery cannot be read: { $cause }. Cancel it.

## Command line

cli-error = error
cli-warning = warning
cli-note = note
cli-no-input = Could not read from the terminal: { $cause }.
cli-needs-yes = There is no terminal to ask on. Add --yes to agree.
cli-yes-or-no = [y/N]
cli-tool-asks = { $tool } asks: { $question }
cli-needs-answer = There is no terminal to ask on, so the answer is "cancel". Give one with --answer.
cli-answer-prompt = Answer as JSON, or nothing to decline:
cli-toolset-with-file = With --file, leave the toolset's name out: "{ $name }" is not needed.
cli-no-toolsets = There are no toolsets yet. Start with `tooldesk demo --once` or `tooldesk import FILE`.
cli-which-toolset = Name the toolset. There are: { $names }.
cli-tool-count = { $count ->
        [one] 1 tool
       *[other] { $count } tools
    }
cli-tool-state = { $enabled ->
        [true] enabled
       *[false] disabled
    }{ $signed ->
        [true] , has a secret
       *[false] {""}
    }
cli-state = { $state ->
        [succeeded] ok
        [failed] failed
        [queued] queued
        [running] running
        [cancelled] cancelled
        [unknown] outcome unknown
        [invalid] invalid arguments
        [refused] refused
        [declined] declined
       *[other] not sent
    }
cli-milliseconds = { $ms } ms
cli-replied = { $status } { $reason } · { $ms } ms · { $bytes } B
cli-no-reply = No reply · { $ms } ms
cli-outcome-unknown = Outcome unknown
cli-not-sent = Not sent
cli-invalid-not-sent = Nothing was sent. Add --no-validate to send these arguments anyway.
cli-curl-note = The command takes secrets from environment variables. A signed request goes stale within minutes.
cli-attempt = { $tool }: attempt { $number } of { $allowed }: { $outcome }. The next is due in { $seconds } s.
cli-next-attempt = Attempt { $number } of { $allowed } { $count ->
        [0] is due
       *[other] in { $count } s
    }
cli-still-queued = Call { $id } is still queued. Its retries are sent only while the window or `tooldesk queue run` is running.
cli-queue-empty = The queue is empty.
cli-queue-left = Deliveries still queued: { $count }. They wait until the window or `tooldesk queue run` is running.
cli-delivery-cancelled = Call { $id } is cancelled.
cli-no-calls = No calls were found.
cli-confirm-clear = Delete this history for good?
cli-clear-toolset-only = History is cleared for a whole toolset. Leave the tool's name out.
cli-no-auth = This toolset has no authentication, so it has no use for a secret. Choose one in its settings first.
cli-no-such-private = No instance or header here has a protected value "{ $key }". Add the key to the tool first.
cli-environment-secret-shared = An environment has one secret for all its tools. Leave the tool's name out.
cli-secret-not-set = No such secret is set there, so nothing was removed. Check the toolset, tool and environment.
cli-secret-prompt = Secret:
cli-secret-set = The secret is stored.
cli-secret-removed = The secret is removed.
cli-rotation-ended = The previous secret is forgotten.
cli-demo =
    The demo endpoint is at { $origin }, until Ctrl-C. In another terminal, try:
      tooldesk call { $tool } --args '{ $arguments }'
      tooldesk check { $tool }
      tooldesk test { $toolset }
