//! The vault's folder. Everything in it is private to the user.

use std::{
    fs::{DirBuilder, File, OpenOptions},
    io,
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;
use tooldesk_core::{Problem, ProblemKind, Result, message};

pub const DATABASE: &str = "vault.db";
pub const HEADER: &str = "vault.json";
pub const LOCK: &str = "vault.lock";

/// A folder among the user's data.
pub fn default_home() -> Result<PathBuf> {
    dirs::data_local_dir()
        .map(|data| data.join("tooldesk"))
        .ok_or_else(|| message!("vault-no-home").because(ProblemKind::Vault))
}

/// Words a failure to read or write `path`.
pub fn failure(path: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| {
        let path = path.display();
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
                message!("vault-disk-full")
            }
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
                message!("vault-file-denied", path = path)
            }
            io::ErrorKind::NotFound => message!("vault-file-missing", path = path),
            _ => message!("vault-file-failed", path = path, cause = error),
        }
        .because(ProblemKind::Vault)
    }
}

pub fn create_folder(path: &Path) -> Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).map_err(failure(path))
}

/// Opens `path` for writing, and makes it if it is missing.
pub fn open(path: &Path) -> Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(path).map_err(failure(path))
}

/// Waits for the lock on `path`. It lasts until the file is dropped or the process dies.
pub fn lock(path: &Path) -> Result<File> {
    let file = open(path)?;
    file.lock().map_err(failure(path))?;
    Ok(file)
}

/// Replaces `path` with what `fill` writes, wholly or not at all. A link to it stays a link.
pub fn replace<T>(
    path: &Path,
    failure: impl Fn(io::Error) -> Problem,
    fill: impl FnOnce(&mut File) -> Result<T>,
) -> Result<T> {
    // A pipe or a device cannot be replaced, only written to.
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return fill(&mut File::options().write(true).open(path).map_err(&failure)?);
    }
    let path = dunce::canonicalize(path).or_else(|_| std::path::absolute(path)).map_err(&failure)?;
    let folder = path.parent().unwrap_or(&path);
    let mut file = NamedTempFile::new_in(folder).map_err(&failure)?;
    let value = fill(file.as_file_mut())?;
    let settle = || {
        file.as_file().sync_all()?;
        file.persist(&path)?;
        if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
    };
    settle().map(|()| value).map_err(failure)
}
