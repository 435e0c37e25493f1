## Opening

vault-no-home = Tooldesk cannot tell where your data folder is. Set TOOLDESK_HOME to a folder for the vault.
vault-missing = There is no vault in { $path }. Check TOOLDESK_HOME.
vault-keyring-absent = No system keyring answers. Start or install one, such as GNOME Keyring or KWallet, and try again. ({ $cause })
vault-keyring-locked = The system keyring is locked, or its prompt was dismissed. Unlock it and try again. Nothing was changed.
vault-keyring-failed = The system keyring reported an error: { $cause }. Try again. Nothing was changed.
vault-keyring-copies-differ = The system keyring holds the item { $name } more than once, with different values. Delete the wrong one there.
vault-keyring-refused = The Keychain did not give access: { $cause }. Try again, and choose Always Allow when macOS asks. Nothing was changed.
vault-keyring-waiting = Waiting for the system keyring. If it asks to be unlocked, answer it.
vault-keychain-asks = macOS asks once for the vault's key and once for each secret that is used. Enter your login password and choose Always Allow. The window and the command line ask separately, and again after an update. A vault with a passphrase never uses the Keychain.
vault-key-missing = The system keyring no longer has this vault's key: it was wiped or replaced. Bring the old keyring back and try again, or use the recovery key (in a terminal, "tooldesk recover"). Nothing was changed.
vault-key-swapped = The system keyring holds a different key under this vault's name. Bring the old keyring back and try again, or use the recovery key (in a terminal, "tooldesk recover"). Nothing was changed.
vault-passphrase-needed = This vault is protected by a passphrase. Enter it, or set TOOLDESK_PASSPHRASE.
vault-passphrase-wrong = That passphrase does not open this vault. Check the keyboard layout and Caps Lock, or use the recovery key (in a terminal, "tooldesk recover").
vault-header-damaged = { $path } is missing or damaged. The recovery key rebuilds it (in a terminal, "tooldesk recover"). Nothing was changed.
vault-newer = This was written by a newer release of Tooldesk. Update Tooldesk to open it. Nothing was changed.

## Reading and writing

vault-disk-full = The disk is full, so this was not saved. Everything saved before is intact. Free some space and try again.
vault-disk-failed = The disk refused to read or write the vault; it may be full. Everything saved before is intact. Check the disk and try again.
vault-read-only = The vault's folder or files are read-only. Allow writing to them and try again. Nothing was changed.
vault-file-denied = { $path } is read-only, or not yours to use. Check its permissions and its folder's, then try again. Nothing was changed.
vault-file-missing = { $path } does not exist, or its folder does not. Check the path.
vault-file-failed = Cannot use { $path }: { $cause }.
vault-damaged = The vault's database is damaged. Start a new vault (in a terminal, "tooldesk recover --start-over"), which keeps the old files, and restore a backup into it.
vault-failed = The vault could not do this: { $cause }. Run "tooldesk doctor".
vault-changed-elsewhere = "{ $name }" was changed in another window or terminal after you opened it. Look at that change before you save yours.
vault-toolset-gone = This toolset has been deleted.
vault-tool-gone = This tool has been deleted.
vault-run-gone = History has no run { $id }. It may have been cleared.
vault-delivery-gone = This delivery was cancelled, or its tool was deleted.
vault-secret-lost = The stored secret cannot be read: its keyring item is gone. Enter the secret again.
name-taken = The name "{ $name }" is taken. Choose another.

## Passphrases and recovery

vault-passphrase-empty = The passphrase is empty. Enter one.
vault-passphrases-differ = The two passphrases differ. Enter them again.
vault-recovery-key-malformed = That is not a recovery key. It has eight groups of eight characters, 0–9 and A–F.
vault-recovery-key-wrong = That recovery key belongs to another vault, or has a typing mistake. Nothing was changed.
vault-start-over-needless = There is no vault here that fails to open, so nothing was moved.
vault-protection-keyring = Vault encrypted · key in the system keyring
vault-protection-passphrase = Vault encrypted · key behind your passphrase
vault-set-aside = The old vault was moved to { $path }. Nothing in it was deleted.
vault-ca-unknown = No certificate file "{ $name }" has been added. "tooldesk vault ca" lists them.

## Backups

backup-not-a-backup = { $path } is not a Tooldesk backup. For a toolset file, use Import.
backup-passphrase-wrong = That passphrase does not open this backup, or the file was changed. Nothing was restored.
backup-damaged = This backup was changed or cut short. Nothing was restored. Use another copy of it.
backup-over-vault = { $path } is in the vault's own folder. Choose another place for the backup.
backup-contents = Toolsets: { $toolsets } · tools: { $tools } · secrets: { $secrets } · calls: { $runs }
backup-lost-secrets = { $count ->
    [one] One secret was unreadable, so the backup only marks it. It must be entered again.
   *[other] { $count } secrets were unreadable, so the backup only marks them. They must be entered again.
}

## Health check

health-result-pass = ok
health-result-warn = warning
health-result-fail = problem
health-keyring-answers = The system keyring answers.
health-keyring-none = No system keyring answers, so a new vault will ask for a passphrase. In scripts, set TOOLDESK_PASSPHRASE.
health-keyring-unused = No system keyring answers. This vault has a passphrase and needs none.
health-vault-none = There is no vault in { $path } yet. The first command that needs one makes it.
health-vault-opens = The vault in { $path } opens.
health-intact = Every page and table of the database is intact.
health-damaged = The database is damaged ({ $cause }). Export what still reads and keep a copy of the folder, then restore a backup into a new vault.
health-files-private = Only you can read the vault's files.
health-file-open = Other users can read or change { $path }. Give it the permissions 600 with chmod.
health-secrets-readable = Every stored secret can be read.
health-lost-signing = The signing secret of { $owner } is unreadable. Enter it again.
health-lost-previous = The previous signing secret of { $owner } is unreadable. End its rotation.
health-lost-credential = The API key or token of { $owner } is unreadable. Enter it again.
health-lost-protected = The protected value "{ $key }" of { $owner } is unreadable. Enter it again.
health-orphans-none = The keyring has no leftover items of this vault.
health-orphans = An interrupted change left items in the keyring that nothing uses: { $count }. "tooldesk doctor --fix" deletes them.
health-orphans-deleted = Leftover keyring items deleted: { $count }.
health-recovery-saved = You have saved the recovery key.
health-recovery-unsaved = You have not saved the recovery key. Get it in Settings, or with "tooldesk vault recovery-key".
health-proxy-none = No proxy is set, so calls go direct.
health-proxy = Calls over { $scheme } go through { $proxy }, except to this machine and to the hosts that the proxy settings leave out.
health-proxy-invalid = { $variable } is not an http://, https:// or socks5:// address, so that proxy cannot be used. Correct or unset it.
health-roots-system = The system's root certificates load.
health-roots-none = The system's root certificates do not load ({ $cause }), so public HTTPS sites will be refused. Install them, and check SSL_CERT_FILE and SSL_CERT_DIR.
health-roots-added = Extra certificates trusted from { $name }: { $count }.
health-roots-variable = { $variable } names { $path }, which is not a readable PEM certificate file. Correct or unset it.

## Terminal

vault-ask-passphrase = Vault passphrase:
vault-ask-new-passphrase = New passphrase:
vault-ask-again = Again:
vault-ask-recovery-key = Recovery key:
vault-no-keyring-choose = There is no usable system keyring, so the new vault needs a passphrase.
vault-no-keyring-variable = There is no usable system keyring, so the new vault needs a passphrase. Set TOOLDESK_PASSPHRASE, or run this in a terminal to be asked for one. If you have a keyring, start or unlock it.
history-search-reach = The search read the first { $count } characters of each call's tool name, id, URL, arguments and result.
vault-history-trim-confirm = History is already larger than that. Delete its oldest calls?
vault-start-over-confirm = Move the vault that does not open into a folder of its own, so that a new, empty one can be made?
vault-recovered = The vault opens again, with every tool.
vault-recovery-key-note = Keep this key away from this computer. With the vault's folder, it opens everything in it.
vault-history-size = Calls in history: { $runs }, { $size } MiB on disk, no limit
vault-history-size-limited = Calls in history: { $runs }, { $size } of { $limit } MiB on disk
vault-ca-none = No extra certificates. Add some with "tooldesk vault ca --add FILE".
vault-versions-none = This tool has no earlier versions.
vault-version-replaced = replaced { $time }
vault-version-restored = Restored version { $version } as version { $new }.
vault-version-gone = This tool has no earlier version { $version }.
backup-ask-passphrase = Backup passphrase:
backup-overwrite-confirm = { $path } exists. Replace it?
backup-written = Wrote { $path }.
backup-replace-confirm = This vault already has: { $names }. Replace these toolsets, with their secrets and history? (--keep-both adds them under new names.)
backup-restored = Restored: { $names }.
vault-recover-needs-terminal = --passphrase prompts, and there is no terminal. Put the new passphrase in TOOLDESK_PASSPHRASE instead.
