//! Asking a model which tool it would call: the request, the reply, and the follow-up with the results.

mod anthropic;
mod choice;
mod complaint;
mod gemini;
mod inquiry;
mod offer;
mod openai;
mod protocol;
mod refusal;
mod waiting;

pub use choice::{Asked, ChosenCall, ModelChoice, ModelFault, ModelPrompt, RefusedDefinition, TokenUsage};
pub use inquiry::{Inquiry, Next};
pub use offer::{Offer, OfferedTool};
