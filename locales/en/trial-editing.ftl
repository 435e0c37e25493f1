## Trials as they are saved, imported and exported

trial-prompt-missing = A trial needs a prompt.
trial-share = A trial's share must be a number above 0 and no more than 1, such as 0.8 for four runs in five. This one is { $share }.
trial-tool-blank = The trial's tool has no name. Name one, or leave the tool out if none should be called.
trial-arguments-without-tool = This trial expects arguments but no tool. Name the tool, or take the arguments out.
trial-tool-unknown = The trial "{ $trial }" expects { $tool }, and the toolset has no such tool.
trial-tool-deleted = The trial "{ $trial }" expects { $tool }, which is in Deleted. Restore the tool, or change the trial.
trial-tool-destroyed = The trial "{ $trial }" expects { $tool }, which was deleted for good. Choose its tool again, or delete the trial.
trial-tool-unseen = The trial "{ $trial }" expects { $tool }, which the model does not see. { $en }
trial-tool-renamed = In the linked file the trial "{ $trial }" still expects { $old }, which is now { $new }. Change it there, or it will not run in CI or on another computer.
trial-argument-unknown = The trial "{ $trial }" expects the argument "{ $name }", and the model sees no such parameter of { $tool }.
trial-argument-refused = The trial "{ $trial }" cannot pass: the schema of { $tool } refuses the value that it expects for "{ $name }".
trial-variable = The trial "{ $trial }" names a variable. Variables do not apply to trials, so the braces stay as they are written.
trial-secret = This trial holds a secret, and trials go to models and into toolset files. Take the secret out.
trial-secret-exported = Trial number { $number } holds a stored secret, which must not be exported or shown to a model. Take it out of that trial.
trial-changed = This trial was changed or deleted elsewhere. Open it again.
trial-not-exported = The trial "{ $trial }" was left out, since the export does not have its tool { $tool }.
trials-too-many = A toolset can have no more than { $count } trials.
trials-left-out = { $count ->
    [one] { $count } trial was left out with its tool.
   *[other] { $count } trials were left out with their tools.
}
trials-not-carried = This format has no place for trials, of which the toolset has { $count }. Only a toolset file carries them.
