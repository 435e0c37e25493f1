## Running trials

trials-none = There are no saved trials to run. Save a prompt as a trial, or add "trials" to the toolset file.
trials-gone = This trial has been deleted.
trials-runs-range = The number of runs must be from 1 to { $most }.
trials-too-many-requests = That would be { $count } requests, and the limit is { $most }. Ask for fewer runs.
trials-one-language = The model reads this toolset's descriptions in only one language. Write them in the other too, to try it.
trials-secret-in-prompt = The prompt holds a secret, which must not go to a model. Take it out.
trials-already-running = This toolset's trials are already running.
trials-estimate = This will send { $count ->
        [one] one request
       *[other] { $count } requests
    }, about { $token_count } tokens in all, to { $model } at { $origin }. The answers take some more.
trials-not-kept = The results could not be stored.
trials-run-not-kept = The request and response of this run are no longer kept. Run the trial again.
trials-cancelled = Cancelled before all its runs had ended.
trials-no-result = The run ended before this trial had a result.

## One run

trials-mark-right = right
trials-mark-wrong-tool = wrong tool
trials-mark-no-tool = no tool
trials-mark-unwanted-tool = needless call
trials-mark-extra-call = extra call
trials-mark-invalid-arguments = invalid arguments
trials-mark-other-arguments = other arguments
trials-mark-not-json = arguments are not JSON
trials-mark-error = error
trials-wrong-tool = Expected { $expected }, but the model chose { $chosen }.
trials-made-up-tool = Expected { $expected }, but the model called { $chosen }, and there is no such tool.
trials-no-tool = Expected { $expected }, but the model called no tool.
trials-unwanted-tool = Expected no tool, but the model chose { $chosen }.
trials-extra-call = Expected one call of { $expected }, but the model also called { $chosen }.
trials-argument-differs = Expected { $wanted } for "{ $name }", got { $found }.
trials-argument-absent = Expected { $wanted } for "{ $name }", but the model left it out.

## Results

trials-right = { $right } of { $judged } right
trials-no-choice = only errors
trials-was = was { $right } before you edited { $tools }
trials-was-of = Was { $right } of { $judged } before you edited { $tools }.
trials-was-percent = { $now }% now, { $before }% before you edited { $tools }
trials-was-some = { $count ->
        [one] the one trial that ran before you edited { $tools }
       *[other] the { $count } trials that ran before you edited { $tools }
    } went from { $before }% to { $now }%
trials-outdated-trial = Out of date: the trial has been changed since.
trials-outdated-definitions = Out of date: you have edited { $tools } since.
trials-note-errors = { $count ->
        [one] One run ended in an error and is not counted.
       *[other] { $count } runs ended in an error and are not counted.
    }
trials-note-unfinished = { $count ->
        [one] One trial was stopped before its last run.
       *[other] { $count } trials were stopped before their last run.
    }
trials-note-unrunnable = { $count ->
        [one] One trial cannot be run.
       *[other] { $count } trials cannot be run.
    }
trials-note-outdated = { $count ->
        [one] One result is
       *[other] { $count } results are
    } from before you edited { $tools }. Run the trials again to see what changed.
trials-took-for = The model took { $chosen } for { $expected } in { $times } of { $count ->
        [one] 1 run
       *[other] { $count } runs
    }.
trials-took-none = The model passed over { $expected } and called no tool in { $times } of { $count ->
        [one] 1 run
       *[other] { $count } runs
    }.
trials-took-unwanted = The model called { $chosen } where no tool was wanted in { $times } of { $count ->
        [one] 1 run
       *[other] { $count } runs
    }.
trials-languages = English descriptions: { $en } of { $judged } right. Russian: { $ru } of { $judged }.
trials-languages-percent = On average, a trial is right in { $en }% of its runs with the English descriptions, and in { $ru }% with the Russian.

## The command line

trials-cli-summary = Passed: { $passed } · Failed: { $failed } · Errors: { $errors } · Skipped: { $skipped }
trials-cli-tokens = Tokens: { $input } in, { $output } out
trials-cli-time = { $ms } ms
