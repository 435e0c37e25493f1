//! What a model is asked, and what comes of it. All that can be shown or stored of it is masked.

use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;
use ts_rs::TS;

use super::{OfferedTool, protocol::Call};
use crate::{
    Finding, Problem,
    json::JsonText,
    model::{Exchange, ModelApi},
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ModelPrompt {
    pub text: String,
    /// A blank one is not sent.
    #[serde(default)]
    pub system: String,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Asked {
    Chose { choice: ModelChoice },
    Failed { fault: ModelFault },
}

/// What serde derives for a tagged enum cannot read a float while digits are kept exact.
impl<'de> Deserialize<'de> for Asked {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Either {
            choice: Option<ModelChoice>,
            fault: Option<ModelFault>,
        }
        match Either::deserialize(deserializer)? {
            Either { fault: Some(fault), .. } => Ok(Self::Failed { fault }),
            Either { choice: Some(choice), .. } => Ok(Self::Chose { choice }),
            _ => Err(de::Error::missing_field("choice")),
        }
    }
}

/// A whole answer, right or wrong.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ModelChoice {
    pub calls: Vec<ChosenCall>,
    pub text: String,
    pub usage: Option<TokenUsage>,
    /// Of the last request, without any wait before it.
    pub time_ms: f64,
    pub exchange: Exchange,
    /// A [`Transcript`], if a call waits for its result. It is text, so that its digits survive storage and the window.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(skip)]
    pub(super) transcript: Option<JsonText>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ChosenCall {
    /// Absent if the model was given no such tool.
    pub tool: Option<OfferedTool>,
    /// The tool's own name, or else the one that the model made up.
    pub name: String,
    /// Under the tool's own names. If they are not a JSON object, this is what the model wrote.
    pub arguments: JsonText,
    /// None, if the tool exists and takes the arguments. A call that has any is never sent.
    pub problems: Vec<Finding>,
}

impl ChosenCall {
    /// Whether the arguments are a JSON object.
    pub fn is_readable(&self) -> bool {
        self.arguments.parse_object().is_ok()
    }
}

/// As the server counted them. Cached and thinking tokens are included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct TokenUsage {
    pub input: u64,
    pub output: u64,
}

/// The model was not reached, or gave no whole answer. That says nothing of what it would choose.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ModelFault {
    pub error: Problem,
    /// Further prompts would end the same way.
    pub is_lasting: bool,
    pub refused: Vec<RefusedDefinition>,
    /// What there is of an answer.
    pub text: String,
    pub usage: Option<TokenUsage>,
    pub time_ms: f64,
    pub exchange: Exchange,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RefusedDefinition {
    pub tool: OfferedTool,
    /// The vendor's words, at the field and the place in the schema that they name.
    pub finding: Finding,
}

/// What a follow-up repeats.
#[derive(Serialize, Deserialize)]
pub(super) struct Transcript {
    pub api: ModelApi,
    pub system: Option<String>,
    pub messages: Vec<Value>,
    /// Those of the last message, which wait for results.
    pub calls: Vec<Call>,
}
