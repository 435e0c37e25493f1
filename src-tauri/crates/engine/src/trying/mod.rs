//! Try: one prompt to a model, and then, at the user's press, the calls that it chose.

mod held;
mod press;

use std::sync::Arc;

pub(crate) use held::HeldTries;
use serde::{Deserialize, Serialize};
use tooldesk_core::{
    Finding, Result, Severity,
    chat::{Asked, ModelChoice, ModelFault, ModelPrompt},
    model::{Language, Model, ModelId, OpenModel, RunId, RunState, ToolsetId},
};
use ts_rs::TS;

use crate::{Desk, Job, Source, chat::Asker};

/// It means nothing after a restart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct TryId(pub u32);

/// What a choice was the answer to.
#[derive(Clone, Debug, PartialEq)]
pub struct AskedPrompt {
    pub toolset: ToolsetId,
    pub model: Model,
    pub prompt: ModelPrompt,
    /// Of the descriptions, if not the one that the platform's model reads.
    pub language: Option<Language>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum TryOutcome {
    Chose { tried: Box<Tried> },
    Failed { fault: Box<ModelFault> },
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Tried {
    pub id: TryId,
    pub model: Model,
    pub prompt: String,
    pub system: String,
    /// Each but the first is the model's answer to the results of the one before.
    pub steps: Vec<TryStep>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TryStep {
    pub choice: ModelChoice,
    /// For the first of its calls, as far as they have been dealt with.
    pub sent: Vec<SentCall>,
    /// The calls were dealt with, and the model then gave no answer.
    pub failure: Option<ModelFault>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SentCall {
    /// Absent if history could not take it.
    pub run: Option<RunId>,
    pub state: RunState,
    pub ok: bool,
    /// Empty where the model reads nothing, as with a background operation.
    pub model_text: String,
}

impl From<ModelChoice> for TryStep {
    fn from(choice: ModelChoice) -> Self {
        Self { choice, sent: Vec::new(), failure: None }
    }
}

impl Desk {
    /// Calls no tool.
    pub async fn try_prompt(
        &self,
        job: &Job,
        toolset: ToolsetId,
        model: &ModelId,
        prompt: ModelPrompt,
        language: Option<Language>,
    ) -> Result<TryOutcome> {
        let (source, open) = (self.source(toolset)?, self.open_model(model)?);
        source.check_prompt(&prompt.text, &prompt.system)?;
        let asking = AskedPrompt { toolset, model: open.model.clone(), prompt, language };
        let asker = self.asker_for(&source, open, language)?;
        Ok(match asker.ask(&asking.prompt, job).await? {
            Asked::Chose { choice } => TryOutcome::Chose { tried: self.hold_choice(asking, choice).into() },
            Asked::Failed { fault } => TryOutcome::Failed { fault: fault.into() },
        })
    }

    /// Makes a choice ready for the press. One that is held already comes back with what has been sent of it.
    pub fn hold_choice(&self, asking: AskedPrompt, choice: ModelChoice) -> Tried {
        self.tries.hold(asking, choice).shown()
    }

    pub fn tried(&self, id: TryId) -> Result<Tried> {
        Ok(self.tries.get(id)?.shown())
    }

    /// What the exporter must change for this model's API, and what it expects the vendor to refuse.
    pub fn offer_findings(
        &self,
        toolset: ToolsetId,
        model: &ModelId,
        language: Option<Language>,
    ) -> Result<Vec<Finding>> {
        let offer = self.source(toolset)?.offer(self.vault()?.model(model)?.api, language)?;
        let mut findings = Vec::from_iter(offer.findings().iter().filter(|it| it.severity != Severity::Note).cloned());
        findings.sort_by_key(|finding| finding.severity);
        Ok(findings)
    }

    fn asker_for(&self, source: &Source, open: OpenModel, language: Option<Language>) -> Result<Asker> {
        let offer = Arc::new(source.offer(open.model.api, language)?);
        self.asker(source, open, offer)
    }
}
