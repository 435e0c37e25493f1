## The way in

vault-ui-opening = Opening the vault… If the system asks you to unlock its keyring, answer it.
vault-ui-create-title = Choose a passphrase
vault-ui-create-about = Tooldesk encrypts your tools and secrets. It found no system keyring to hold the key, so it will ask for this passphrase at each start.
vault-ui-create = Create the vault
vault-ui-retry-keyring = Try the keyring again
vault-ui-why-no-keyring = Why not the keyring?
vault-ui-unlock-title = Unlock your vault
vault-ui-unlock = Unlock
vault-ui-passphrase = Passphrase
vault-ui-passphrase-new = New passphrase
vault-ui-passphrase-again = Repeat the passphrase
vault-ui-passphrase-hint = Four or more unrelated words make a strong one.
vault-ui-stuck-title = The vault did not open
vault-ui-use-key = Use the recovery key
vault-ui-recover-title = Recover the vault
vault-ui-recover-about = The recovery key brings back every tool and its history. Secrets that were in a lost keyring are marked, for you to enter again.
vault-ui-recover-passphrase = From now on, open it with a passphrase instead of the keyring
vault-ui-recover = Recover
vault-ui-back = Back
vault-ui-no-key = I have no recovery key
vault-ui-start-over = Start a new vault
vault-ui-start-over-about = The old vault moves to a folder of its own, in case its key turns up. Nothing is deleted. The new one starts empty: restore a backup or import your toolset files into it.
vault-ui-set-aside = Set the old vault aside
vault-ui-continue = Continue
vault-ui-lost-title = Secrets to enter again
vault-ui-lost-about = Every tool is here, but a secret that was lost with its keyring item must be entered again. Until then, calls that need it are not sent.
vault-ui-lost-end-rotation = End the rotation
vault-ui-lost-enter = Enter them again
vault-ui-lost-banner = Unreadable secrets: { $count }. Calls that need them are not sent.

## Protection

vault-ui-title = Vault
vault-ui-opens-with = Opens with
vault-ui-opens-with-keyring = The system keyring
vault-ui-opens-with-passphrase = Your passphrase
vault-ui-folder = Folder
vault-ui-key = Recovery key
vault-ui-key-is-saved = Saved
vault-ui-key-not-saved = Not saved yet
vault-ui-banner-keyring = Save your recovery key. It opens the vault if the system keyring is ever lost.
vault-ui-banner-passphrase = Save your recovery key. It opens the vault if you forget the passphrase.
vault-ui-show-key = Show the recovery key
vault-ui-later = Later
vault-ui-key-about = Keep it in a password manager or on paper, away from this computer. Anyone who has both it and the vault's folder can read the vault.
vault-ui-key-limits = It brings back your tools and history, but not secrets from a lost keyring. A backup holds those too.
vault-ui-key-saved = I have saved it
vault-ui-use-passphrase = Use a passphrase…
vault-ui-change-passphrase = Change the passphrase…
vault-ui-passphrase-about = Tooldesk will ask for it at each start, and keep nothing in the system keyring. The recovery key stays the same.
vault-ui-set-passphrase = Set the passphrase
vault-ui-passphrase-set = The vault now opens with the new passphrase.
vault-ui-use-keyring = Use the system keyring
vault-ui-use-keyring-about = The key and the secrets move to the system keyring. The vault then opens with no question while you are logged in, and the passphrase stops working.
vault-ui-move = Move

## Backups

vault-ui-backups = Backups
vault-ui-back-up = Back up the vault…
vault-ui-backup-title = Back up the vault
vault-ui-backup-about = One encrypted file with every toolset, secret, version and call. It restores on any computer, with the passphrase that you give it.
vault-ui-save-file = Save the file…
vault-ui-backup-saved = The file is saved
vault-ui-backup-next = Keep or send its passphrase apart from it. Without the passphrase nobody can open it, you included.
vault-ui-done = Done
vault-ui-sharing = Sharing
vault-ui-share = Share with secrets…
vault-ui-share-title = Share “{ $name }” with its secrets
vault-ui-share-about = One encrypted file with this toolset's saved tools, cases and secrets, but no history. A colleague opens it with “Restore a backup”.
vault-ui-restore = Restore a backup…
vault-ui-restore-title = Restore a backup
vault-ui-restore-about = Takes a backup or a shared toolset. You will see what it holds before anything changes.
vault-ui-file = File
vault-ui-choose-file = Choose…
vault-ui-clash = Already in this vault: { $names }
vault-ui-clash-keep_both = Keep both
vault-ui-clash-keep_both-hint = The restored ones get a number after their names.
vault-ui-clash-replace = Replace
vault-ui-clash-replace-hint = The ones that are here now are deleted, with their secrets and history.
vault-ui-restore-now = Restore
vault-ui-restoring = Restoring
vault-ui-restored = { $count ->
    [one] Restored { $count } toolset.
   *[other] Restored { $count } toolsets.
}

## History, certificates and health

vault-ui-history = History
vault-ui-limit = Size limit
vault-ui-no-limit = No limit
vault-ui-history-size = { $count ->
    [one] { $count } call takes
   *[other] { $count } calls take
} { $size }. Past the limit, the oldest calls are deleted.
vault-ui-clear = Clear all history
vault-ui-clear-title = Delete the history of every toolset?
vault-ui-clear-about = Queued deliveries stay. This cannot be undone.
vault-ui-trim-title = Delete the oldest calls?
vault-ui-trim-about = History is already larger than this limit. This cannot be undone.
vault-ui-ca = Certificate authorities
vault-ui-ca-about = HTTPS calls trust the system's authorities, and any that you add here as a PEM file: your company's, or mkcert's.
vault-ui-ca-add = Add a certificate…
vault-ui-ca-remove = Stop trusting { $name }
vault-ui-ca-count = { $count ->
    [one] { $count } certificate
   *[other] { $count } certificates
}
vault-ui-health = Health check
vault-ui-health-about = Looks at the keyring, the database, the secrets, and the proxy and certificate settings. It sends nothing.
vault-ui-health-run = Run the check
vault-ui-health-fix = Delete leftover items
