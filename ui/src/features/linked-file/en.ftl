## Linking

linkfile-link = Link to a file…
linkfile-link-other = Link to another file…
linkfile-link-title = Link “{ $name }” to a file
linkfile-about = The file is the toolset’s working copy. Save writes to it, and an edit or a change of branch shows here at once.
linkfile-in-file = In the file, as plain text
linkfile-in-file-list = Tools, settings, environments, variables and cases. Anyone who has the file can read them.
linkfile-in-vault = In the encrypted vault
linkfile-in-vault-list = Secrets, drafts, versions and history, and a copy of the definitions.
linkfile-existing-hint = An existing file is read, never overwritten. If it differs from this toolset, you are asked first.
linkfile-choose = Choose an existing file…
linkfile-create = Create a file…
linkfile-create-title = Create a toolset file
linkfile-pick = Open a toolset file
linkfile-filter = Toolset files (YAML, JSON)
linkfile-filter-all = All files
linkfile-opening = Reading the file…
linkfile-linked = Linked to { $name }.
linkfile-linked-title = “{ $toolset }” is linked to { $name }
linkfile-done = Done
linkfile-unlink = Unlink the file…
linkfile-unlink-title = Unlink { $name }?
linkfile-unlink-body = The toolset stays in the vault as it is now, and the file stays where it is. Neither follows the other any more.
linkfile-unlink-action = Unlink
linkfile-section = Linked file
linkfile-section-about = Keep this toolset in a file beside your handler, to share it through git. Secrets stay in the vault.
linkfile-stays = { $name } stays on disk.
call-title-linked-confirm-adopt = Make the toolset what the file says?
call-action-linked-confirm-adopt = Link
call-title-linked-confirm-leave = Link to another file?
call-action-linked-confirm-leave = Link

## The file's state

linkfile-state = linked
linkfile-copy-path = Copy the path
linkfile-last-good = The last good state is in use

## Changes that wait for consent

linkfile-waiting = { $count ->
    [one] A change in the file waits for your consent
   *[other] { $count } changes in the file wait for your consent
}
linkfile-review = Review
linkfile-review-command = Review the file’s waiting changes
linkfile-waiting-title = Changes that wait for your consent
linkfile-waiting-about = These are in the file, but not yet in use. Tick the ones that you agree to. Everything else has been taken.
linkfile-waiting-none = Nothing waits any more.
linkfile-waiting-hint = What you leave unticked goes on waiting, and the file is not changed.
linkfile-kind-permission = loosens
linkfile-kind-origin = moves a secret
linkfile-kind-command = runs a program
linkfile-tick-all = Tick all { $count }
linkfile-tick-none = Untick all
linkfile-later = Not now
linkfile-accept = { $count ->
    [0] Agree
    [one] Agree to { $count } change
   *[other] Agree to { $count } changes
}
