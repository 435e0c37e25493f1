use tooldesk_core::model::{Destination, Toolset, ToolsetId};

use crate::variables::VariableInScope;

commands! { |desk, _job|
    /// The names that fields can use at this destination. `settings` is their form, if it has unsaved edits.
    /// In a case, a capture wins over a variable of its name.
    variables(toolset: ToolsetId, settings: Option<Toolset>, destination: Destination, in_case: bool) -> Vec<VariableInScope> =
        desk.source(toolset)?.variables(settings.as_ref(), &destination, in_case);
}
