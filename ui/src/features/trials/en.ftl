## Try

try-ui-title = Try
try-ui-try = Try
try-ui-command = Try a prompt on the model
try-ui-now = Try the typed prompt
try-ui-cancel = Stop waiting for the model
try-ui-prompt = Prompt
try-ui-placeholder = Ask as a user would
try-ui-system = System prompt
try-ui-add-system = Add a system prompt
try-ui-remove-system = Remove the system prompt
try-ui-pane = The model’s choice
try-ui-empty = The model’s choice appears here
try-ui-empty-next = Try a prompt, or open a saved trial. No tool is called until you send the call.
try-ui-waiting = Waiting for the model…
try-ui-choice = Choice
try-ui-tokens = { $input ->
    [one] { $input } token
   *[other] { $input } tokens
} in, { $output } out
try-ui-request = Request { $number } to the model
try-ui-call-valid = arguments are valid
try-ui-call-invalid = arguments are not valid
try-ui-call-unknown = no such tool
try-ui-says = The model says
try-ui-answer = The model’s answer
try-ui-no-text = The model wrote nothing.
try-ui-partial = What the model had written
try-ui-send = { $count ->
    [1] Send the call
   *[other] Send the calls
}
try-ui-send-valid = { $count ->
    [1] Send the valid call
   *[other] Send the valid calls
}
try-ui-send-to = Send to { $name }
try-ui-nothing-sent = Nothing has been sent.
try-ui-sending = Sending, then asking the model…
try-ui-tell = Tell the model what is wrong
try-ui-ask-again = Ask the model again
try-ui-save = Save as trial

## Saved trials

trials-ui-title = Trials
trials-ui-trial = Trial
trials-ui-saved = Saved trials
trials-ui-empty = A trial is a prompt with the tool that it should get. Save a few, and run them after each edit of a description.
trials-ui-new = New trial
trials-ui-edit = Edit trial
trials-ui-delete = Delete trial
trials-ui-deleted = Deleted the trial “{ $prompt }”
trials-ui-run-all = { $count ->
    [1] Run all, once
   *[other] Run all, { $count } times
}
trials-ui-run-command = Run all trials
trials-ui-run = Run
trials-ui-run-one = Run this trial
trials-ui-times = Runs of each trial
trials-ui-n-times = { $count ->
    [1] Once
   *[other] { $count } times
}
trials-ui-cancel = Cancel the runs
trials-ui-progress = { $done } of { $total } runs
trials-ui-with-model = with { $label }
trials-ui-status = Trials: { $done } of { $total }
trials-ui-stopped = The runs stopped
trials-ui-details = Show the details
trials-ui-should-pick = Should pick
trials-ui-runs = Runs
trials-ui-since-last = Since last
trials-ui-no-tool = no tool
trials-ui-not-run = not run
trials-ui-cannot-run = cannot run
trials-ui-outdated = out of date
trials-ui-dot = Run { $number }: { $outcome }
trials-ui-dot-right = right
trials-ui-dot-wrong = wrong
trials-ui-dot-error = error
trials-ui-dot-none = not run
trials-ui-run-of = Run { $number } of { $total }
trials-ui-passed = The trial passes: { $right } of { $judged } right, and it needs { $percent }%.
trials-ui-failed = The trial fails: { $right } of { $judged } right, and it needs { $percent }%.
trials-ui-error-not-counted = An error counts as neither right nor wrong.
trials-ui-confusions = Wrong picks

## A trial's form

trials-ui-prompt-example = Where is my parcel, order A-1042?
trials-ui-no-tool-option = No tool: the model should just answer
trials-ui-find-tool = Find a tool
trials-ui-optional = optional
trials-ui-arguments-hint = Each argument listed here must have this value. The others may be anything.
trials-ui-share = Right runs needed, %
trials-ui-share-hint = At 100 the trial passes only when every run is right.

## Languages

trials-ui-language = Language of the descriptions
trials-ui-descriptions-en = English descriptions
trials-ui-descriptions-ru = Russian descriptions
trials-ui-languages = English and Russian
trials-ui-languages-about = Run the trials with each language’s descriptions, to see which the model follows better.
trials-ui-run-both = Run in both languages
trials-ui-differing = Where they differ
trials-ui-in-en = English
trials-ui-in-ru = Russian

## Editing a tool

trials-ui-edit-tool = Edit
trials-ui-edit-tool-named = Edit { $name }
trials-ui-back = Back to Trials
trials-ui-save-and-run = Save and run the trials
trials-ui-save-and-return = Save and go back
trials-ui-unsaved = The model gets only what is saved, and these have unsaved edits:

## The question before a large run

call-title-trials-estimate = Start this many runs?
call-action-trials-estimate = Run
