use tooldesk_core::model::{ToolsetId, Trial};

use crate::editing::OpenTrial;

commands! { |desk, _|
    list_trials(toolset: ToolsetId) -> Vec<OpenTrial> = desk.source(toolset)?.trials();
    /// `replaces` is the trial as it was opened. Without it the trial is new, unless the toolset has the very same.
    save_trial(toolset: ToolsetId, replaces: Option<Trial>, trial: Trial) -> Trial =
        desk.save_trial(toolset, replaces.as_ref(), trial);
    delete_trial(toolset: ToolsetId, uid: String) -> () = desk.delete_trial(toolset, &uid);
    restore_trial(toolset: ToolsetId, uid: String) -> () = desk.restore_trial(toolset, &uid);
}
