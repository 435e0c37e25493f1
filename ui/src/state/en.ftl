draft-saved = Saved.
draft-unsaved = Unsaved changes
draft-discard = Discard changes
draft-discard-title = Discard the unsaved changes?
draft-conflict-title = This was changed elsewhere while you were editing
draft-conflict-title-of = { $name } was changed elsewhere while you were editing
draft-conflict-count = { $count ->
    [one] { $count } conflict
   *[other] { $count } conflicts
}
draft-conflict-body = Everything else has been merged.
draft-take-theirs = Take the saved one
draft-conflict-apply = Use the chosen values
draft-conflict-unanswered = Not saved yet: first choose what to keep in the fields that were also changed elsewhere.
draft-kept = { $cause } Your unsaved edits are kept.
draft-secret-left-out = The secret typed before the authentication or the platform changed was left out.
draft-case-gone-short = Removed elsewhere
draft-case-gone = This case was removed elsewhere while you were editing. Save adds it again.
