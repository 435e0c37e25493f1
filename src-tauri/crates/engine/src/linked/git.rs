//! Which branch a file is on. Git's own files are read, and git is never run.

use std::{
    fs::{self, File},
    io::{Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use tooldesk_core::linked::Occasion;

const LOG_END_BYTES: u64 = 4096;

/// Each is empty where it is not known, as outside a repository.
#[derive(Default)]
pub(super) struct Branches {
    now: String,
    last: String,
}

impl Branches {
    pub fn around(path: &str) -> Self {
        let Some(git) = git_folder(path) else { return Self::default() };
        let head = end_of(&git.join("HEAD")).unwrap_or_default();
        let log = end_of(&git.join("logs/HEAD")).unwrap_or_default();
        let last = log.rsplit_once("\tcheckout: moving from ").and_then(|(_, rest)| rest.split(' ').next());
        Self {
            now: head.trim().trim_start_matches("ref: refs/heads/").to_owned(),
            last: last.unwrap_or_default().to_owned(),
        }
    }

    pub fn occasion<'a>(&'a self, digest: &'a str, accepted: &'a [String]) -> Occasion<'a> {
        Occasion { branch: &self.now, last_branch: &self.last, digest, accepted }
    }
}

fn git_folder(path: &str) -> Option<PathBuf> {
    let git = dunce::canonicalize(path).ok()?.ancestors().map(|folder| folder.join(".git")).find(|git| git.exists())?;
    // A worktree or a submodule has a file that says where its folder is.
    let Some(pointer) = end_of(&git) else { return Some(git) };
    Some(git.with_file_name(pointer.strip_prefix("gitdir:")?.trim()))
}

fn end_of(path: &Path) -> Option<String> {
    let size = fs::metadata(path).ok().filter(|found| found.is_file())?.len();
    let (mut file, mut bytes) = (File::open(path).ok()?, Vec::new());
    file.seek(SeekFrom::Start(size.saturating_sub(LOG_END_BYTES))).and_then(|_| file.read_to_end(&mut bytes)).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}
