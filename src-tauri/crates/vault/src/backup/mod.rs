//! One passphrase-encrypted file with a whole vault, or with one toolset to share.

mod container;
mod restore;
mod write;

pub use restore::{Backup, NameClash};
use serde::{Deserialize, Serialize};
use tooldesk_core::{
    Result,
    model::{Model, Run, SecretSlot, Tool, ToolEntry, ToolId, Toolset, ToolsetId, Trial, Upstream},
};
use ts_rs::TS;

use crate::NoteScope;

/// Told how many records are done. An error from it cancels the work.
pub type OnProgress<'a> = &'a dyn Fn(u32) -> Result<()>;

/// A vault note whose key starts so is about these very files, and stays out of backups.
const LOCAL_NOTE_PREFIX: &str = "local.";

/// A chunk is a series of these in JSON. Each comes after those that it refers to.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Record<R = Box<Run>> {
    Toolset {
        id: ToolsetId,
        toolset: Box<Toolset>,
        new_tool_id: Option<ToolId>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        linked_file: Option<String>,
    },
    Tool {
        id: ToolId,
        toolset: ToolsetId,
        version: i64,
        entry: Box<ToolEntry>,
        deleted_at: Option<i64>,
        /// Format 1 does not have it, and its tools all are.
        untraced: Option<bool>,
    },
    Trial {
        toolset: ToolsetId,
        trial: Box<Trial>,
    },
    Upstream {
        toolset: ToolsetId,
        upstream: Box<Upstream>,
    },
    Version {
        tool: ToolId,
        version: i64,
        replaced_at: i64,
        definition: Box<Tool>,
    },
    Secret {
        toolset: ToolsetId,
        slot: SecretSlot,
        origins: Vec<String>,
        value: Option<String>,
    },
    Model {
        model: Box<Model>,
        has_key: bool,
        key: Option<String>,
    },
    Note {
        scope: NoteScope,
        key: String,
        value: String,
    },
    Run {
        toolset: ToolsetId,
        tools: Vec<ToolId>,
        run: R,
    },
    HistoryLimit {
        bytes: i64,
    },
    TrialResult(crate::trial_results::BackedUp),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct BackupContents {
    /// Their names.
    pub toolsets: Vec<String>,
    /// Their labels.
    pub models: Vec<String>,
    pub tools: u32,
    pub secrets: u32,
    /// Secrets that were unreadable when the backup was made, and are only marked in it.
    pub lost_secrets: u32,
    pub runs: u32,
    pub records: u32,
}

impl BackupContents {
    fn count<R>(&mut self, record: &Record<R>) {
        self.records += 1;
        match record {
            Record::Toolset { toolset, .. } => self.toolsets.push(toolset.name.clone()),
            Record::Tool { deleted_at, .. } => self.tools += u32::from(deleted_at.is_none()),
            Record::Secret { value: Some(_), .. } => self.secrets += 1,
            Record::Secret { value: None, .. } => self.lost_secrets += 1,
            Record::Model { model, has_key, key } => {
                self.models.push(model.label.clone());
                self.secrets += u32::from(key.is_some());
                self.lost_secrets += u32::from(*has_key && key.is_none());
            }
            Record::Run { .. } => self.runs += 1,
            Record::Trial { .. } | Record::TrialResult(_) => {}
            Record::Upstream { .. } | Record::Version { .. } | Record::Note { .. } | Record::HistoryLimit { .. } => {}
        }
    }
}
