//! What takes long to work out from all of a toolset's tools, kept until they change.

use std::sync::{Arc, Mutex};

use tooldesk_core::{Result, model::ToolsetId};
use tooldesk_vault::Vault;

use crate::lock;

/// The toolset, its revision and the order of its tools.
type Revision = (ToolsetId, String, String);

/// Only the latest toolset's is kept, since the window shows one.
pub(crate) struct Latest<T>(Mutex<Option<(Revision, Arc<T>)>>);

impl<T> Default for Latest<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Latest<T> {
    /// `work_out` must read the toolset itself: what was read earlier may be older than the revision.
    pub fn get(&self, vault: &Vault, toolset: ToolsetId, work_out: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        let mut latest = lock(&self.0);
        let revision = (toolset, vault.revision(toolset)?, vault.tool_order(toolset)?);
        match &*latest {
            Some((known, value)) if *known == revision => Ok(value.clone()),
            _ => Ok(latest.insert((revision, Arc::new(work_out()?))).1.clone()),
        }
    }
}
