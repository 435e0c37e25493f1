use std::{io::Read, path::Path};

use tooldesk_core::{Result, limits, message};

/// A file that the user named, or standard input for `-`, within the import limit.
pub fn read_user_file(path: &Path) -> Result<Vec<u8>> {
    let too_large = || message!("file-too-large", path = path.display(), limit = limits::IMPORT_BYTES / limits::MIB);
    let unreadable = |cause: std::io::Error| message!("file-unreadable", path = path.display(), cause = cause);
    let limit = limits::IMPORT_BYTES as u64;
    let mut bytes = Vec::new();
    if path == Path::new("-") {
        std::io::stdin().take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    } else {
        let file = std::fs::File::open(path).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        if size > limit {
            return Err(too_large().into());
        }
        bytes.reserve(size as usize + 1);
        file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    }
    if bytes.len() > limits::IMPORT_BYTES { Err(too_large().into()) } else { Ok(bytes) }
}
