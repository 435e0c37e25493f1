use tooldesk_core::model::{Destination, ToolsetId};

use crate::sync::{Mode, Report, SyncState};

commands! { |desk, job|
    sync(toolset: ToolsetId, destination: Destination, mode: Mode) -> Report =
        desk.sync(job, &desk.source(toolset)?, &destination, mode).await;
    sync_state(toolset: ToolsetId) -> SyncState = desk.sync_state(toolset);
    /// For completing a Drupal config's `tool_id`.
    known_plugins() -> Vec<String> = desk.known_plugins().map(Vec::from_iter);
}
