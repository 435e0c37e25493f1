## Merging

merge-conflict = Both you and the source changed { $place }. Yours stays: "{ $mine }". The source has: "{ $theirs }". Choose in the window, or let the source win with --theirs.
merge-choose = { $name }: both you and the source changed { $place }.
    Yours: { $mine }
    The source's: { $theirs }
merge-confirm-loosen = The source loosens { $tool } ({ $change }). Accept that?
cli-mine-or-theirs = [m]ine, [t]heirs, or Enter to decide later:
formats-confirm-platform = The file would change the toolset "{ $toolset }" from { $from } to { $to }, and so every call that it makes. Import it there? Otherwise, import it under another name.
formats-confirm-unrelated = There is already a toolset "{ $toolset }", and it has none of this file's tools. Import the file into it? Otherwise, import it under another name.
formats-other-recipe = These tools are signed by another recipe than that of "{ $toolset }", and a toolset has only one. Import them as a toolset of their own.
formats-two-platforms = One toolset cannot take toolset files for both { $one } and { $other }. Import each as a toolset of its own, under its own name.
formats-environments-dropped = The file's environments ({ $names }) are left out, since they would also apply to the toolset's other tools.
formats-value-stranded = The file no longer has the instance or header of the protected value "{ $name }". The value is kept for earlier versions. If it was renamed, set the value again.
formats-no-such-entry = The file has no tool "{ $name }". See its names with --dry-run.
formats-draft-left-out = It has unsaved edits in the window. The export has the tool as it was last saved.
formats-cli-restored = restored
formats-cli-left-out = { $count ->
        [one] { $count } tool stays out
       *[other] { $count } tools stay out
    }, as you chose or deleted before: { $names }. Take one with --only NAME.
formats-cli-edits-kept = Your edits to { $count ->
        [one] { $count } tool
       *[other] { $count } tools
    } were kept. Add --theirs to let the file win.
sync-left-out = You deleted it here, so it stays out. Restore it from Deleted, or sync with --theirs.

## Deleted

vault-tool-destroyed = This tool is no longer in Deleted.
cli-in-deleted = Removed tools stay in Deleted for 30 days. See them with `tooldesk deleted`.
cli-nothing-deleted = There are no deleted tools.
cli-not-deleted = Deleted has no tool "{ $name }" of that toolset. See what it has with `tooldesk deleted`.
cli-kept-until = kept until { $time }
cli-undeleted = Restored { $tool }.
cli-undeleted-renamed = Restored as { $tool }, since another tool is now called { $name }.
cli-confirm-empty = Destroy { $count ->
        [one] { $count } deleted tool, with its
       *[other] { $count } deleted tools, with their
    } secrets, cases and versions? This cannot be undone.

## Things that have gone

environment-gone = The environment "{ $name }" has been removed, so nothing was sent. Choose another.
instance-gone = The chosen instance has been removed, so nothing was sent. Choose another in place of "{ $id }".
history-tool-deleted = The tool "{ $tool }" that made this call was deleted. If it is still in Deleted, restore it first.
history-tool-unsaved = The tool that made this call is not saved yet. Save it, or send from its test panel.
own-secret-missing = This tool has its own authentication, so it needs its own secret. Set it in the tool's form, or with `tooldesk secret set TOOLSET/TOOL`.
proof-case-unknown = Outcome unknown: the run was stopped before this case had a result.
health-key-put-back = The keyring had lost the vault's key, and it has been put back. Secrets that were lost with it must be entered again.
cli-private-shared = "{ $key }" shares its value with "{ $other }" in another tool, from which it was renamed. Name one tool, as TOOLSET/TOOL.
secret-unused-environment = The secret of the removed environment "{ $environment }"
secret-unused-private = The protected value "{ $name }" of the instance "{ $instance }"
secret-unused-protected = The protected value "{ $name }"
secret-unused-signing = A signing secret
secret-unused-credential = An API key, token or password
secret-not-for-own-auth = { $count ->
        [one] One tool has its own authentication, and does
       *[other] { $count } tools have their own authentication, and do
    } not use this secret.
secret-variable-shared = { $variable } is also the signing secret of "{ $tool }", so it is not sent. Rename one of the two tools.
