//! Files that the user has picked for an argument. Nothing else makes a call read a file.

use std::{
    borrow::Cow,
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Mutex,
};

use serde_json::{Map, Value};
use tooldesk_core::{
    Result,
    files::{self, DataUrl},
    limits, message,
    model::Trigger,
};

use super::Caller;
use crate::{Desk, desk::random_bytes, read_user_file};

/// Those that are too large to be kept in the arguments, by a random id. They last as long as the process.
#[derive(Default)]
pub(crate) struct PickedFiles(Mutex<HashMap<String, PathBuf>>);

impl Desk {
    /// The value of an argument that sends this file.
    pub fn pick_file(&self, path: &Path) -> Result<String> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let unreadable = |cause: std::io::Error| message!("file-unreadable", path = path.display(), cause = cause);
        let size = if path == Path::new("-") { 0 } else { path.metadata().map_err(unreadable)?.len() };
        if size <= limits::KEPT_FILE_BYTES as u64 {
            return Ok(files::with_content(&name, &read_user_file(path)?));
        }
        if size > limits::REQUEST_BYTES as u64 {
            return Err(message!("files-too-large", limit = limits::REQUEST_BYTES / limits::MIB).into());
        }
        let id = hex::encode(random_bytes::<16>());
        self.picked_files.0.lock().expect("no holder panics").insert(id.clone(), path.to_owned());
        Ok(files::picked(&name, size, &id))
    }
}

impl Caller {
    /// The arguments with the content of each picked file in its place. An agent's or an app's call gets none.
    pub(super) fn with_picked_files<'a>(
        &self,
        arguments: &'a Map<String, Value>,
        trigger: Trigger,
    ) -> Result<Cow<'a, Map<String, Value>>> {
        if !arguments.values().flat_map(files::each).any(|file| file.is_left_out()) {
            return Ok(Cow::Borrowed(arguments));
        }
        let picked = self.desk.picked_files.0.lock().expect("no holder panics").clone();
        let is_users = matches!(trigger, Trigger::Window | Trigger::Terminal);
        let read = |file: &DataUrl| match file.picked_id().and_then(|id| picked.get(id)).filter(|_| is_users) {
            _ if !file.is_left_out() => Ok(None),
            Some(_) if !self.source.toolset().sends_files(self.tools[0].tool()) => {
                Err(message!("file-needs-upload", name = file.label(), limit = limits::KEPT_FILE_BYTES / 1024).into())
            }
            Some(path) => Ok(Some(file.with_content(&read_user_file(path)?))),
            None => Err(file.left_out_error()),
        };
        let members = arguments.iter().map(|(name, value)| Ok((name.clone(), files::rewritten(value, &read)?)));
        members.collect::<Result<_>>().map(Cow::Owned)
    }
}
