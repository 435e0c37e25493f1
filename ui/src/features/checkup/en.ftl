checkup-title = Checkup
checkup-heading = Check the endpoint
checkup-about = A handler that never checks the signature answers 200 too. The checkup sends right and wrong calls, and says what to mend.
checkup-run = Run checkup
checkup-real-calls = Sends { $count ->
        [one] one real call
       *[other] { $count } real calls
    } to
checkup-from-panel = The arguments and environment are the test call’s.
checkup-asks = Tooldesk asks first, unless you mark the tool read-only.
checkup-read-only = The tool is marked read-only, so it does not ask.
checkup-needs-arguments = Give the test call arguments that should succeed
checkup-mend-settings = Mend the toolset’s settings first
checkup-fill = Use example arguments
checkup-fast-forward = Fast-forward through retries
checkup-probes = Probes
checkup-outdated = The tool, its arguments, the environment or a secret has changed since the last checkup. Run it again.
checkup-fix = To mend:
checkup-show-calls = Request and reply: { $probe }
checkup-grade-pass = pass
checkup-grade-warn = warn
checkup-grade-fail = fail
checkup-grade-skip = skip
checkup-count-pass = { $count } passed
checkup-count-warn = { $count ->
        [one] 1 warning
       *[other] { $count } warnings
    }
checkup-count-fail = { $count } failed
checkup-count-skip = { $count } skipped
call-title-proof-confirm = Send real calls?
