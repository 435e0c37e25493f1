//! Opening the vault, and keeping it safe.

mod backups;
mod certificates;
mod doctor;
mod gate;
mod lost;
mod versions;

pub use backups::{BackupPreview, Restored};
pub use certificates::CertificateFile;
pub use doctor::{HealthCheck, HealthResult, HealthTopic};
pub(crate) use gate::Gate;
pub use gate::{VaultState, VaultStatus, WayIn, entered_passphrase};
pub use lost::LostSecret;
