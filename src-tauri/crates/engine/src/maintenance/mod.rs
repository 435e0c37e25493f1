//! Opening the vault and looking after it: backups, earlier versions, certificates and the health check.

mod backups;
mod certificates;
mod health;
mod lost_secrets;
mod opening;
mod versions;

pub use backups::{BackupPreview, Restored};
pub use certificates::CertificateFile;
pub use health::{HealthCheck, HealthResult, HealthTopic};
pub use lost_secrets::LostSecret;
pub(crate) use opening::VaultOpener;
pub use opening::{VaultState, VaultStatus, WayIn, entered_passphrase};
