deleted-title = Deleted
deleted-link = Deleted · { $count }
deleted-about-linked = A tool that the linked file does not have stays here with its secrets, cases, unsaved edits and versions. If another branch has it, it comes back with that branch.
deleted-about = A deleted tool stays here for 30 days, with its secrets, cases, unsaved edits and versions.
deleted-none = Nothing is in Deleted
deleted-none-body = Tools come here when you delete them, or when an import or a refresh removes them.
deleted-at = Deleted { $time }
deleted-days-left = { $count ->
    [one] { $count } day left
   *[other] { $count } days left
}
deleted-cases = { $count ->
    [one] { $count } case
   *[other] { $count } cases
}
deleted-secrets = { $count ->
    [one] { $count } secret
   *[other] { $count } secrets
}
deleted-restore = Restore
deleted-restore-all = Restore all
deleted-restored = { $count ->
    [1] Restored { $name }.
   *[other] Restored { $count } tools.
}
deleted-renamed = { $old } is back as { $name }, since another tool has its name.
deleted-destroy = Delete for good
deleted-destroy-title = Delete “{ $name }” for good?
deleted-destroy-body = { $count ->
    [1] Its
   *[other] Their
} secrets, cases, unsaved edits and versions go too. History stays. This cannot be undone.
deleted-empty = Empty…
deleted-empty-title = { $count ->
    [one] Delete { $count } tool for good?
   *[other] Delete { $count } tools for good?
}

## Moving tools here

deleted-move-body = { $count ->
    [1] It goes to Deleted, where you can restore it for 30 days with its
   *[other] They go to Deleted, where you can restore them for 30 days with their
} secrets, cases and versions. Queued deliveries are cancelled.
deleted-move-linked-body = { $count ->
    [1] It is taken out of the linked file and goes to Deleted, where you can restore it with its
   *[other] They are taken out of the linked file and go to Deleted, where you can restore them with their
} secrets, cases and versions. Queued deliveries are cancelled.
deleted-moved = { $count ->
    [1] Moved { $names } to Deleted.
   *[other] Moved { $count } tools to Deleted.
}
deleted-undo = Undo

## A tool that came here while it was open

deleted-open-title = This tool was moved to Deleted
deleted-open-body = If a change of branch removed it, it comes back with its branch.
deleted-open-with-edits = Your unsaved edits stay with it. If a change of branch removed it, it comes back with its branch.
