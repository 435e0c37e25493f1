//! Looking at a file that editors and git write at any moment.

use std::{
    fs::{self, Metadata},
    io,
    path::Path,
    thread,
    time::{Duration, Instant, SystemTime},
};

use tooldesk_core::{
    Message, Problem, Result,
    formats::{self, text, toolset_file},
    json, message,
    model::{Bundle, Language, ToolsetId},
};
use tooldesk_vault::FileStamp;

use crate::{Words, read_user_file};

/// A file that has been still for this long is taken to be written to its end.
const REST: Duration = Duration::from_millis(150);
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// Some file systems give times in steps of this.
const COARSEST_TIME: Duration = Duration::from_secs(2);

/// What one `stat` says.
#[derive(Clone)]
pub(super) struct Stat {
    /// Another after any write, and when the file or its folder is replaced.
    pub stamp: String,
    modified: Option<SystemTime>,
}

impl Stat {
    pub fn of(path: &str) -> Self {
        match fs::metadata(path) {
            Ok(found) => {
                let modified = found.modified().ok();
                Self { stamp: format!("{} {modified:?} {}", found.len(), identity(&found)), modified }
            }
            Err(error) => Self { stamp: error.kind().to_string(), modified: None },
        }
    }

    fn is_older_than(&self, age: Duration) -> bool {
        self.modified.and_then(|time| time.elapsed().ok()).is_some_and(|elapsed| elapsed >= age)
    }

    /// The stamp, or nothing while a further write could leave it the same.
    pub fn lasting(&self) -> &str {
        let since_epoch = self.modified.and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
        let step = if since_epoch.is_some_and(|time| time.subsec_nanos() == 0) { COARSEST_TIME } else { REST };
        let is_fresh = self.modified.and_then(|time| time.elapsed().ok()).is_some_and(|elapsed| elapsed < step);
        if is_fresh { "" } else { &self.stamp }
    }

    /// Waits for the file to be still. `None` if it goes on changing.
    pub fn at_rest(path: &str) -> Option<Self> {
        let (began, mut stat, mut since) = (Instant::now(), Self::of(path), Instant::now());
        while !stat.is_older_than(REST) && since.elapsed() < REST {
            if began.elapsed() > LONGEST_WAIT {
                return None;
            }
            thread::sleep(REST / 10);
            let next = Self::of(path);
            if next.stamp != stat.stamp {
                (stat, since) = (next, Instant::now());
            }
        }
        Some(stat)
    }
}

#[cfg(unix)]
fn identity(file: &Metadata) -> String {
    use std::os::unix::fs::MetadataExt;
    format!("{} {} {}", file.ino(), file.ctime(), file.ctime_nsec())
}

#[cfg(not(unix))]
fn identity(file: &Metadata) -> String {
    format!("{:?}", file.created().ok())
}

/// The errors of this and of [`parse`] name the file.
pub(super) fn read(path: &str) -> Result<Vec<u8>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(message!("linked-missing", path = path).into()),
        // Reading a pipe would never end.
        Ok(found) if !found.is_file() => Err(message!("linked-not-a-file", path = path).into()),
        _ => read_user_file(Path::new(path)),
    }
}

pub(super) fn parse(path: &str, bytes: &[u8]) -> Result<Bundle> {
    formats::decode(path, bytes)
        .and_then(|text| toolset_file::read(&text))
        .map_err(|error| unusable(path, &error).into())
}

/// YAML that is cut in the middle of a line often still reads. JSON never does.
pub(super) fn ends_line(bytes: &[u8]) -> bool {
    let whole = json::decode(bytes);
    whole.ends_with('\n') && !text::is_json(&whole)
}

/// What to report if a file that has lost its last line break turns out to be cut.
pub(super) fn cut_short(path: &str, bytes: &[u8]) -> Option<Message> {
    let whole = json::decode(bytes);
    let is_open = !whole.ends_with('\n') && !text::is_json(&whole);
    is_open.then(|| message!("linked-cut-short", path = path, line = whole.lines().count()))
}

/// A message holds no other, so one that is the cause of another is put into words here, in each language.
pub(super) fn in_words(error: &Problem) -> [String; 2] {
    Language::ALL.map(|language| Words(language).say(&error.message))
}

pub(super) fn unusable(path: &str, error: &Problem) -> Message {
    let [en, ru] = in_words(error);
    let mut message = message!("linked-unusable", path = path, en = en, ru = ru);
    message.args.extend(error.line().map(|line| ("line".to_owned(), line.to_string())));
    message
}

pub(super) fn digest(bytes: &[u8]) -> String {
    hex::encode(ring::digest::digest(&ring::digest::SHA256, bytes))
}

/// The path to keep. A symbolic link keeps its own name, so that it may be pointed elsewhere.
pub(super) fn settled_path(path: &Path) -> Result<String> {
    let unreadable = |cause: io::Error| message!("file-unreadable", path = path.display(), cause = cause);
    let whole = std::path::absolute(path).map_err(unreadable)?;
    let settled = match whole.parent().zip(whole.file_name()) {
        Some((folder, name)) => dunce::canonicalize(folder).map_or(whole.clone(), |folder| folder.join(name)),
        None => whole,
    };
    Ok(settled.into_os_string().into_string().map_err(|_| message!("linked-path-not-text", path = path.display()))?)
}

pub(super) fn holder(all: &[FileStamp], path: &Path) -> Option<ToolsetId> {
    let real = |path: &Path| dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let wanted = real(path);
    all.iter().find(|file| real(Path::new(&file.path)) == wanted).map(|file| file.toolset)
}
