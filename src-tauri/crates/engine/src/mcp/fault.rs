//! Why a request has no result.

use serde_json::Value;
use tooldesk_core::{
    Problem, ProblemKind, message,
    model::Failure,
    wire::{Masker, Reply},
};

pub(super) struct Fault {
    pub error: Problem,
    /// What a client would tell the model.
    pub model_text: String,
    /// The HTTP reply, if its status is what failed the request.
    pub reply: Option<Box<Reply>>,
}

impl From<Problem> for Fault {
    fn from(error: Problem) -> Self {
        Self { error, model_text: "The MCP server gave no result".to_owned(), reply: None }
    }
}

impl Fault {
    pub fn of_error_response(error: &Value) -> Self {
        let (code, text) = (&error["code"], error["message"].as_str().unwrap_or_default());
        Self {
            error: message!("mcp-error-response", code = code, text = text).because(ProblemKind::Failed),
            model_text: format!("MCP error {code}: {text}"),
            reply: None,
        }
    }

    /// For an exchange that brought no JSON-RPC response.
    pub fn of_outcome(outcome: Option<Result<Reply, Failure>>) -> Self {
        let reply = match outcome {
            Some(Ok(reply)) => reply,
            Some(Err(failure)) => {
                return Self {
                    model_text: format!("The MCP server {}", failure.for_model()),
                    error: failure.into_error(),
                    reply: None,
                };
            }
            None => return message!("mcp-session-ended").because(ProblemKind::Unreachable).into(),
        };
        let message = match reply.status {
            status @ (401 | 403) => message!("mcp-unauthorized", status = status),
            status @ (404 | 405) => message!("mcp-not-here", status = status),
            status if !reply.is_success() => message!("mcp-status", status = status),
            status => message!("mcp-no-response", status = status),
        };
        Self { error: message.because(ProblemKind::Failed), model_text: reply.status_and_body(), reply: None }
            .with(reply)
    }

    pub fn with(self, reply: Reply) -> Self {
        Self { reply: (reply.status >= 300).then(|| Box::new(reply)), ..self }
    }

    pub fn status(&self) -> Option<u16> {
        self.reply.as_ref().map(|reply| reply.status)
    }

    /// A 401 or a 403, with its headers. The server has not acted, and the session is kept.
    pub fn refusal(&self) -> Option<&Reply> {
        self.reply.as_deref().filter(|reply| matches!(reply.status, 401 | 403))
    }

    pub fn into_error(self, masker: &Masker) -> Problem {
        Problem { message: masker.masked_message(self.error.message), ..self.error }
    }
}
