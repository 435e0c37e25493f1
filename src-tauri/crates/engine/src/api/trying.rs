use tooldesk_core::{
    Finding,
    chat::ModelPrompt,
    model::{Destination, Language, ModelId, ToolsetId},
};

use crate::trying::{Tried, TryId, TryOutcome};

commands! { |desk, job|
    /// Calls no tool. With no `language`, the descriptions are those that the platform's model reads.
    try_prompt(toolset: ToolsetId, model: ModelId, prompt: String, system: String, language: Option<Language>) -> TryOutcome =
        desk.try_prompt(job, toolset, &model, ModelPrompt { text: prompt, system }, language).await;
    /// Sends the calls of that step which have not been sent, and gives the model their results. After an error, read `tried`.
    send_choice(id: TryId, step: usize, destination: Destination) -> Tried =
        desk.send_choice(job, id, step, destination).await;
    tried(id: TryId) -> Tried = desk.tried(id);
    /// What this model's API makes the exporter change, or is expected to refuse. It sends nothing.
    offer_findings(toolset: ToolsetId, model: ModelId, language: Option<Language>) -> Vec<Finding> =
        desk.offer_findings(toolset, &model, language);
}
