secret-label-signing = Signing secret
secret-label-credential = Token or password
secret-label-credential-agentblit = API key
secret-issued-retell = Retell issues it: copy it from your dashboard there.
secret-remove = Remove secret
secret-remove-title = Remove this secret?
secret-remove-body = It is erased from this computer at once, and cannot be brought back.
secret-rotating = The previous secret is still kept
secret-rotating-body = Calls are signed with the new one. Your handler should take both until the work that began with the old one has finished; the checkup tests that.
secret-end-rotation = End rotation
secret-end-rotation-title = End the rotation?
secret-end-rotation-body = Tooldesk erases the previous secret. Take it out of your handler too.

secret-lost-title = { $count ->
    [one] A secret was typed here and never saved
   *[other] Secrets were typed here and never saved
}
secret-lost-body = Drafts never keep secrets. Enter again: { $names }.
secret-lost-entered = Entered again: { $names }. Save to keep it.
secret-lost-here = What was typed here was never saved. Enter it again.
secret-lost-dismiss = Dismiss
secret-lost-of-environment = the secret of the environment “{ $name }”
secret-lost-of-instance = { $key } of the instance “{ $name }”

secrets-unused = Secrets not in use
secrets-unused-of-tool = Nothing sends these now. They are kept in case you restore an earlier version.
secrets-unused-of-toolset = Nothing sends these now. They are kept in case you go back to the earlier settings.
secrets-unused-remove = Remove: { $name }

unsaved-left-out = Unsaved edits are left out
unsaved-left-out-body = The file gets only what is saved. To include the edits, open each of these and save it.
