linked-plain-text = { $path } is plain text: whoever can read it sees the tools, their URLs and their cases. Secrets, drafts, versions and history stay in the encrypted vault.
linked-has-credential = The file seems to have a credential written out, at { $place }. It is used as it stands. Protect the value to keep it in the vault instead.
linked-confirm-adopt =
    The vault's toolset "{ $toolset }" differs from { $path }, and would become what the file says.
    Settings that are replaced: { $settings }
    Tools that are changed: { $changed }
    Tools that go to Deleted: { $removed }
    Secrets stay, and tools keep their earlier versions. Settings, cases and trials have no versions: export the toolset first to keep them. Link it?
linked-confirm-leave = The toolset "{ $toolset }" is linked to { $old }. Link it to { $path } instead?
linked-taken = { $path } is already linked to the toolset "{ $toolset }". Remove that link first.
linked-none = The toolset "{ $toolset }" is not linked to a file.
linked-no-file = There is no file { $path }. To write it from a toolset, name that toolset with --into.
linked-path-not-text = The path { $path } is not valid Unicode, so it cannot be linked.
linked-protect-first = "{ $place }" has a credential written out, which must not go into a plain text file. Protect the value, then link again.

linked-missing = The linked file { $path } is missing. Bring it back, link the toolset to its new place, or remove the link.
linked-not-a-file = { $path } is not an ordinary file.
linked-cut-short = { $path } seems to be cut short at line { $line }. If it is whole, end it with a line break.
linked-unusable = Cannot use { $path }. { $en }
linked-not-saved = Nothing was saved. { $en }
linked-read-only = { $path } is read-only, so nothing was saved.
linked-changed-meanwhile = The file or its toolset changed at this very moment, so nothing was saved. Try again.
linked-name-waits = The linked file already has a tool "{ $name }", which waits for your consent. Agree to it, or choose another name.
linked-secret = Nothing was saved: { $place } holds a stored secret, and the linked file is plain text. Take the secret out of that field.
linked-credential = Nothing was saved: { $place } looks like a credential, and the linked file is plain text. Protect the value. If it is no secret, add "{ $key }": ordinary under credentials in the file.

linked-waits-permission = The file loosens the tool "{ $tool }" ({ $change }).
linked-waits-origin = The file's setting { $setting } would take a stored secret to { $origin }.
linked-waits-tool-origin = The file's tool "{ $tool }" would take a stored secret to { $origin }.
linked-waits-command = The file sets a command to run on this computer: { $command }
linked-waits-program = The file changes the folder or the variables of the command { $command }

linked-done = { $count ->
    [one] The toolset "{ $toolset }" is linked to { $path }, with { $count } tool.
   *[other] The toolset "{ $toolset }" is linked to { $path }, with { $count } tools.
}
linked-removed = The toolset "{ $toolset }" is no longer linked to { $path }. Both stay as they are.
linked-accepted = { $count ->
    [one] Agreed to { $count } change of the linked file.
   *[other] Agreed to { $count } changes of the linked file.
}
linked-needs-yes = This waits for your consent. Run the command again with --yes to agree.
linked-needs-allow-run = This waits for your consent. Run the command again with --allow-run to agree.
linked-last-good-state = The toolset is used as the file last had it, and cannot be changed until the file is mended.
linked-how-to-agree = { $count ->
    [one] { $count } change is not in use until you agree: tooldesk link "{ $path }"
   *[other] { $count } changes are not in use until you agree: tooldesk link "{ $path }"
}
linked-usable-again = { $path } is in use again, with nothing waiting.
linked-up-to-date = The toolset "{ $toolset }" follows { $path }.
linked-state-unusable = not usable
linked-state-waiting = waiting for consent: { $count }
linked-kept = kept while the toolset is linked
