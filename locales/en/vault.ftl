## Opening

vault-no-home = Tooldesk cannot tell where your data folder is. Set TOOLDESK_HOME to a folder for the vault.
vault-missing = There is no vault in { $path }. Check TOOLDESK_HOME.
vault-keyring-absent = No system keyring answers. Start or install one, such as GNOME Keyring or KWallet, and try again. ({ $cause })
vault-keyring-locked = The system keyring is locked, or its prompt was dismissed. Unlock it and try again. Nothing was changed.
vault-keyring-failed = The system keyring reported an error: { $cause }. Try again. Nothing was changed.
vault-key-missing = The system keyring no longer has this vault's key: it was wiped or replaced. Bring the old keyring back and try again, or use the recovery key. Nothing was changed.
vault-key-swapped = The system keyring holds a different key under this vault's name. Bring the old keyring back and try again, or use the recovery key. Nothing was changed.
vault-passphrase-needed = This vault is protected by a passphrase. Enter it, or set TOOLDESK_PASSPHRASE.
vault-passphrase-wrong = That passphrase does not open this vault. Check the keyboard layout and Caps Lock, or use the recovery key.
vault-header-damaged = { $path } is missing or damaged. The recovery key rebuilds it. Nothing was changed.
vault-newer = This was written by a newer release of Tooldesk. Update Tooldesk to open it. Nothing was changed.

## Reading and writing

vault-disk-full = The disk is full, so this was not saved. Everything saved before is intact. Free some space and try again.
vault-disk-failed = The disk refused to read or write the vault; it may be full. Everything saved before is intact. Check the disk and try again.
vault-read-only = The vault's folder or files are read-only. Allow writing to them and try again. Nothing was changed.
vault-file-denied = { $path } is read-only, or not yours to use. Check its permissions and its folder's, then try again. Nothing was changed.
vault-file-failed = Cannot use { $path }: { $cause }.
vault-damaged = The vault's database is damaged. Keep a copy of its folder, and restore a backup into a new vault.
vault-failed = The vault could not do this: { $cause }. Run "tooldesk doctor".
vault-changed-elsewhere = "{ $name }" was changed in another window or terminal after you opened it. Look at that change before you save yours.
vault-toolset-gone = This toolset has been deleted.
vault-tool-gone = This tool has been deleted.
vault-run-gone = History has no run { $id }. It may have been cleared.
vault-delivery-gone = This delivery was cancelled, or its tool was deleted.
vault-secret-lost = The stored secret cannot be read: its keyring item is gone. Enter the secret again.
name-taken = The name "{ $name }" is taken. Choose another.
