use tooldesk_core::model::{Destination, ToolsetId};

use crate::sync::{ReopenedSource, SyncDecisions, SyncMode, SyncReport, SyncState, ToolsetSource};

commands! { |desk, job|
    sync(toolset: ToolsetId, destination: Destination, mode: SyncMode, decisions: Option<SyncDecisions>) -> SyncReport =
        desk.sync(job, &desk.source(toolset)?, &destination, (mode, decisions.unwrap_or_default()), false).await;
    sync_state(toolset: ToolsetId) -> SyncState = desk.sync_state(toolset);
    toolset_sources(toolset: ToolsetId) -> Vec<ToolsetSource> = desk.toolset_sources(toolset);
    reopen_source(toolset: ToolsetId, location: String) -> ReopenedSource = desk.reopen_source(job, toolset, &location).await;
    forget_source(toolset: ToolsetId, location: String) -> () = desk.forget_source(toolset, &location);
    /// For completing a Drupal config's `tool_id`.
    known_plugins() -> Vec<String> = desk.known_plugins().map(Vec::from_iter);
}
