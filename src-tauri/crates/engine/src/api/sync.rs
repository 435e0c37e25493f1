use tooldesk_core::model::{Destination, ToolsetId};

use crate::sync::{Decisions, Mode, Report, SyncState};

commands! { |desk, job|
    sync(toolset: ToolsetId, destination: Destination, mode: Mode, decisions: Option<Decisions>) -> Report =
        desk.sync(job, &desk.source(toolset)?, &destination, (mode, decisions.unwrap_or_default()), false).await;
    sync_state(toolset: ToolsetId) -> SyncState = desk.sync_state(toolset);
    /// For completing a Drupal config's `tool_id`.
    known_plugins() -> Vec<String> = desk.known_plugins().map(Vec::from_iter);
}
