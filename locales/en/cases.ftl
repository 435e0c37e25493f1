## Saved cases

proof-running = Running { $count ->
        [one] one case
       *[other] { $count } cases
    } against { $places }
proof-cases-summary = Passed: { $passed } · Failed: { $failed } · Skipped: { $skipped } · { $ms } ms
proof-cli-model-read = The model read: { $text }
proof-no-cases = There are no saved cases to run. Save a call as a case, or add "cases" to a tool in the toolset file.
proof-no-such-case = There is no case named "{ $name }".
proof-case-not-run = The run was cancelled before this case.
proof-case-cancelled = Cancelled on its way. The endpoint may have acted.
proof-case-invalid = Not sent: the schema refuses the arguments. If that is the point of the case, turn its validation off.
proof-case-invalid-at = At "{ $pointer }":
proof-case-status = { $status } is not an HTTP status. Use 100 to 599.
proof-case-pointer = "{ $pointer }" is not a JSON pointer. Start it with a slash, as in /customer/tier.
proof-case-value = The value expected at "{ $pointer }" is not JSON. Put text in double quotes.
proof-case-unnamed = Give the case a name.
proof-case-name-taken = This tool already has a case named "{ $name }". Choose another name.
proof-case-changed = This case was changed or deleted elsewhere. Open it again.
proof-case-secret = This case holds a secret, and cases go into toolset files. Take the secret out.
proof-unmet-ok = Expected a success, but the call failed (HTTP { $status }).
proof-unmet-failure = Expected a failure, but the call succeeded.
proof-unmet-status = Expected status { $wanted }, got { $status }.
proof-unmet-contains = The result does not contain "{ $text }".
proof-unmet-absent = Expected { $wanted } at "{ $pointer }", but the result has nothing there.
proof-unmet-value = Expected { $wanted } at "{ $pointer }", got { $found }.
proof-case-lacks-failed = Not sent: it needs "{ $name }" from the case "{ $case }", which failed.
proof-case-lacks-skipped = Not sent: it needs "{ $name }" from the case "{ $case }", which was skipped.
proof-case-disabled = { $tool } is disabled, so it is not called for another tool's case. Enable it.
proof-case-refused = Calling { $tool } was not agreed to.
proof-case-unwanted = Not sent: the cases that need its values will not run.
proof-capture-absent = Cannot capture "{ $name }": the result has nothing at "{ $pointer }".
proof-capture-large = Cannot capture "{ $name }": the value at "{ $pointer }" is too large to be sent on. Capture a part of it.
proof-capture-taken = The case "{ $case }" already captures "{ $name }". Choose another name.
proof-capture-doubled = Several cases capture "{ $name }", so it is unclear which value is meant: { $cases }. Give each its own name.
proof-capture-cycle = These cases wait for each other's captures ({ $names }), so none can go first: { $cases }. Take one of these names out.
proof-capture-own = The case "{ $case }" uses "{ $name }", which it captures itself. Rename the capture, or give a variable of that name a first value.
proof-pick-secret = This value holds a secret, and cases go into toolset files. It can be captured, but not expected.
proof-pick-secret-key = A key on the way to this value is a secret, and cases go into toolset files.
proof-pick-named = This value has { "{{" }{ $name }{ "}}" } in it, which a case would read as a variable or a capture. Expect another part of the result.
proof-pick-large = This value is too large for a case. Choose a part of it.
proof-pick-shadowed = A case looks first in what the model reads, which has another value at "{ $pointer }". Choose the value there.
proof-pick-unseen = A case does not see this value. Choose one in the result or in the last reply's body.
proof-unmet-schema = At "{ $pointer }" the schema expects { $rule }, got { $found }.
proof-unmet-schema-root = The schema expects { $rule } of the whole result, got { $found }.
proof-unmet-schema-missing = The schema requires "{ $pointer }", but the result has nothing there.
proof-unmet-schema-extra = The result has "{ $pointer }", which the schema does not allow.
proof-unmet-schema-somewhere = The result does not meet the schema, and there are too many branches to say where.
proof-unmet-schema-more = The result breaks the schema in more places.
proof-unmet-schema-unchecked = The result could not be checked against the schema.
proof-unmet-not-json = The schema expects JSON, but the result is not JSON.
proof-cli-replied = The handler replied: { $text }
proof-cli-diff = Expected (-) and actual (+):
proof-cli-captured = Captured { $name } = { $value }
proof-unmet-time = Expected a reply within { $most } ms, but it took { $ms } ms.
