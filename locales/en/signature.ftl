## The captured request

signature-capture-empty = There is no request to examine. Paste one as raw HTTP or as a curl command.
signature-capture-too-large = The request is larger than { $limit } MiB. Capture a smaller one.
signature-capture-unreadable = This is neither raw HTTP nor a curl command. Paste the request line, one header a line, a blank line, then the body.
signature-capture-body-elsewhere = The command takes its body from a file or builds it from parts, so its bytes are unknown. Put the body in --data-raw.
signature-length-differs = Content-Length is { $declared }, but the pasted body has { $pasted } bytes. It was reformatted or cut after it was sent: copy the raw body.
signature-end-ignored = The capture has no usable Content-Length, so the line end after the body was taken for part of the paste. If it was really sent, the signer left it out.
signature-paste-prompt = Paste the request, then press { $keys }.
signature-secret-missing = There is no signing secret to try. Set the one that the sender uses, then examine the request again.
signature-recipe-holds-secret = The header { $header } carries a stored secret beside the signature. A recipe is exported as it is, so it cannot hold one.
signature-variable-missing = There is no signing secret to try. Put it in { $name }.

## Verdicts

signature-matches = The signature is right: the toolset's recipe and secret reproduce it.
signature-matches-assumed = The assumed recipe reproduces this signature. If the request came from the real platform, confirm the recipe.
signature-found = Another recipe reproduces this signature. Adopt it, and calls will be signed the same way.
signature-other-recipe = The secret is right, but this is not how { $platform } signs. Change the sender to follow { $platform }'s recipe.
signature-credential-matches = The request is not signed. It carries your stored secret as a credential.
signature-credential-instead = The request is not signed. It carries a credential instead.
signature-absent = No header holds anything like an HMAC signature. Check that the capture has all its headers.
signature-no-match = None of { $count } recipes and usual mistakes reproduces { $header }. Most likely the sender has another secret, or the body changed before it was captured.
signature-cut-short = The body is large, so the rarer recipes were not tried. Capture a smaller request.

## Mistakes

signature-reserialised = The body was re-serialised: the signature covers the same JSON written another way. Sign and verify the very bytes that are sent, before any parsing.
signature-line-end-signed = A line end was added to the body before signing, as echo does. Sign the body without it.
signature-line-end-sent = A line end was added to the body after signing. Send exactly the bytes that were signed.
signature-wrong-encoding = The signature is written in { $found }, where the recipe has { $expected }. Change the sender's encoding.
signature-encoded-twice = The signature is the base64 of the digest's hex text. Encode the digest's bytes once.
signature-wrong-key-form = The signer made the key from the secret in another way than the recipe does: one uses its text, the other decodes it. Compare the key forms.
signature-secret-line-end = The sender's secret has white space: a line end after it, as a file or echo leaves. Trim it there.
signature-secret-white-space = The sender's secret has white space around it. Trim it there.
signature-secret-white-space-stored = The stored secret has white space around it, and the sender's has none. Enter it again without.
signature-secret-quoted = The sender's secret includes the quotes around it. Remove them from its settings.
signature-previous-secret = The request was signed with the previous secret. Give the sender the current one.

## The recipe

signature-adopt-nothing = No recipe reproduces this request as it is, so there is nothing to adopt.
signature-adopt-file = A toolset file is never changed. Copy "recipe" from --json into its "signing" key.
signature-adopted = Adopted and confirmed for { $toolset }.
signature-adopt-hint = To adopt this, run the command again with --adopt.
signature-label-preset = Preset
signature-label-header = Header
signature-label-signed = Signed text
signature-label-algorithm = Algorithm
signature-label-encoding = Encoding
signature-label-key = Key form
signature-label-timestamp = Timestamp
