use std::path::Path;

use tooldesk_core::{
    diff::DiffLine,
    model::{Secret, ToolId, ToolsetId},
};
use tooldesk_vault::{BackupContents, HistorySize, NameClash, ToolVersion};

use crate::maintenance::*;

commands! { |desk, job|
    /// Opens the vault if that needs no question. Running it again is Retry.
    vault_state() -> VaultState = Ok(desk.vault_state());
    vault_status() -> VaultStatus = desk.vault_status();
    /// Opens the vault with a passphrase, or creates it behind one.
    unlock_vault(passphrase: Secret) -> () = desk.unlock(&passphrase);
    recover_vault(recovery_key: Secret, passphrase: Option<Secret>) -> Vec<LostSecret> =
        desk.recover(&recovery_key, passphrase.as_ref());
    /// Gives the folder that the old vault was moved to.
    start_over() -> String = desk.start_over();
    recovery_key() -> String = Ok(desk.recovery_key()?.expose().to_owned());
    mark_recovery_key_saved() -> () = desk.mark_recovery_key_saved();
    /// Sets or changes the passphrase. Without one, the vault moves to the keyring.
    protect_vault(passphrase: Option<Secret>) -> () = desk.protect(passphrase.as_ref());
    lost_secrets() -> Vec<LostSecret> = desk.lost_secrets();
    check_health(fix: bool) -> Vec<HealthCheck> = Ok(desk.check_health(fix));

    back_up(path: String, passphrase: Secret, toolset: Option<ToolsetId>) -> BackupContents =
        desk.back_up(job, Path::new(&path), &passphrase, toolset);
    preview_backup(path: String, passphrase: Secret) -> BackupPreview =
        desk.preview_backup(&desk.open_backup(job, Path::new(&path), &passphrase)?);
    restore_backup(path: String, passphrase: Secret, clash: NameClash) -> Restored =
        desk.restore(job, desk.open_backup(job, Path::new(&path), &passphrase)?, clash);

    tool_versions(id: ToolId) -> Vec<ToolVersion> = desk.tool_versions(id);
    /// What restoring that version would change.
    version_changes(id: ToolId, version: i64) -> Vec<DiffLine> = desk.version_changes(id, version);
    restore_version(id: ToolId, version: i64, current_version: Option<i64>) -> i64 =
        desk.restore_version(id, version, current_version);

    history_size() -> HistorySize = desk.history_size();
    /// One toolset's, or all. Queued runs stay.
    clear_history(toolset: Option<ToolsetId>) -> () = desk.clear_history(toolset);
    set_history_limit(bytes: Option<i64>) -> () = desk.set_history_limit(bytes);

    certificate_files() -> Vec<CertificateFile> = desk.certificate_files();
    add_certificates(path: String) -> () = desk.add_certificates(Path::new(&path));
    remove_certificates(name: String) -> () = desk.remove_certificates(&name);
}
