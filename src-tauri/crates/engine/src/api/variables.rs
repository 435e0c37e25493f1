use tooldesk_core::model::{Destination, Toolset, ToolsetId};

use crate::variables::VariableInScope;

commands! { |desk, _job|
    /// The names that fields can use at this destination. `settings` is their form, if it has unsaved edits.
    variables(toolset: ToolsetId, settings: Option<Toolset>, destination: Destination) -> Vec<VariableInScope> =
        desk.source(toolset)?.variables(settings.as_ref(), &destination);
}
