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

pub use choice::{Asked, Choice, ChosenCall, Fault, Prompt, RefusedDefinition, Usage};
pub use inquiry::{Inquiry, Next};
pub use offer::{Offer, OfferedTool};
