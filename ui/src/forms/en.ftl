secret-label-signing = Signing secret
secret-label-credential = Token or password
secret-label-credential-agentblit = API key
secret-remove = Remove secret
secret-remove-title = Remove this secret?
secret-remove-body = It is erased from this computer at once, and cannot be brought back.
secret-remove-bridgemcp = BridgeMCP itself cannot clear a secret: to stop signing there, you must delete the tool and create it again.
secret-rotating = The previous secret is still kept
secret-rotating-body = Calls are signed with the new one. Your handler should take both until the work that began with the old one has finished; the checkup tests that.
secret-end-rotation = End rotation
secret-end-rotation-title = End the rotation?
secret-end-rotation-body = Tooldesk erases the previous secret. Take it out of your handler too.

unsaved-left-out = Unsaved edits are left out
unsaved-left-out-body = The file gets only what is saved. To include the edits, open each of these and save it.
