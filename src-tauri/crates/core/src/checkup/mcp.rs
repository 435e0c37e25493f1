//! What an MCP server's replies prove. It has signs of its own: `isError`, JSON-RPC's errors, and the challenge of a 401.

use super::{
    CheckupSubject, ProbeRequest,
    judge::{Judgement, remark},
    seen::Seen,
};
use crate::{
    Finding, Message,
    excerpt::excerpt,
    grade::Grade,
    message,
    model::{Run, SecretKind},
    platforms::Transport,
};

const INVALID_PARAMS: &str = "-32602";
const INTERNAL_ERROR: &str = "-32603";
const QUOTED_CHARS: usize = 200;

/// What came of a call that the server took.
enum Answer<'a> {
    Result,
    /// It asked the user something first.
    Question,
    /// A result with `isError`, and its text.
    ToolError(&'a str),
    /// A JSON-RPC error.
    ProtocolError(&'a Message),
    /// A result that no client would take.
    Malformed(&'a Finding),
}

/// `None` where no JSON-RPC response came.
fn answer(run: &Run) -> Option<Answer<'_>> {
    let with_code = |is_it: fn(&str) -> bool| run.findings.iter().find(|finding| is_it(&finding.message.code));
    let is_malformed = |code: &str| {
        matches!(code, "mcp-result-shape" | "mcp-is-error-not-boolean" | "mcp-output-missing" | "mcp-output-mismatch")
    };
    let result = run.calls.first()?.result.as_ref()?;
    Some(match (with_code(|code| code == "mcp-error-response"), with_code(is_malformed)) {
        _ if with_code(|code| code == "proof-question-unanswered").is_some() => Answer::Question,
        _ if result.ok => Answer::Result,
        (Some(error), _) => Answer::ProtocolError(&error.message),
        (_, Some(finding)) => Answer::Malformed(finding),
        _ if result.blocks.is_empty() && run.findings.iter().any(Finding::is_error) => return None,
        _ => Answer::ToolError(result.model_text.as_deref().unwrap_or_default().trim()),
    })
}

fn why_unanswered(run: &Run) -> Option<Message> {
    run.findings.iter().find(|finding| finding.is_error()).map(|finding| finding.message.clone())
}

/// What a result says inside its text is the tool's own business.
pub(super) fn is_accepted(run: &Run) -> bool {
    matches!(answer(run), Some(Answer::Result | Answer::Question))
}

fn has_challenge(run: &Run) -> bool {
    run.last_reply().is_some_and(|reply| {
        let mut challenges = reply.headers.iter().filter(|it| it.name.eq_ignore_ascii_case("www-authenticate"));
        challenges.any(|it| it.value.to_ascii_lowercase().contains("bearer"))
    })
}

impl CheckupSubject<'_> {
    pub(super) fn is_on_mcp(&self) -> bool {
        matches!(self.toolset.rules().transport(), Transport::Mcp)
    }

    /// `None` where the reply means what it would on any platform.
    pub(super) fn judge_on_mcp(&self, probe_request: &ProbeRequest, run: &Run) -> Option<Judgement> {
        match probe_request {
            _ if !self.is_on_mcp() => None,
            ProbeRequest::Valid => self.judge_mcp_valid(run),
            ProbeRequest::Missing { .. } | ProbeRequest::Mistyped { .. } => self.judge_mcp_bad_arguments(run),
            _ => self.judge_mcp_refusal(probe_request, run),
        }
    }

    fn judge_mcp_valid(&self, run: &Run) -> Option<Judgement> {
        let in_shape = message!("proof-fix-mcp-shape");
        Some(match (answer(run), self.seen(run)) {
            (_, Seen::Refused(401 | 403)) if self.uses_oauth() => {
                Grade::Fail.since(self.seen(run).describe()).mended_by(message!("proof-fix-mcp-token"))
            }
            (_, Seen::Refused(401)) if has_challenge(run) && self.toolset.secret_kind(Some(self.tool)).is_none() => {
                Grade::Fail.since(self.seen(run).describe()).mended_by(message!("proof-fix-mcp-sign-in"))
            }
            (_, Seen::Refused(401 | 403)) => return None,
            (Some(Answer::Question), _) => Grade::Pass.since(message!("proof-question-unanswered")),
            (Some(Answer::Result), _) => Grade::Warn.since(remark(run)?.message.clone()).mended_by(in_shape),
            (Some(Answer::ToolError(text)), _) => {
                Grade::Fail.since(message!("proof-mcp-tool-error", text = excerpt(text, QUOTED_CHARS)))
            }
            (Some(Answer::ProtocolError(error)), _) => Grade::Fail.since(error.clone()),
            (Some(Answer::Malformed(finding)), _) => Grade::Fail.since(finding.message.clone()).mended_by(in_shape),
            (None, _) if self.toolset.has_program() => {
                Grade::Fail.since(why_unanswered(run)?).mended_by(message!("proof-fix-mcp-program"))
            }
            (None, Seen::NoReply(Some(_))) => return None,
            (None, _) => Grade::Fail.since(why_unanswered(run)?),
        })
    }

    fn judge_mcp_bad_arguments(&self, run: &Run) -> Option<Judgement> {
        let judgement = match answer(run) {
            Some(Answer::Question) => Grade::Pass.since(message!("proof-mcp-asks-for-arguments")),
            Some(Answer::ToolError("")) => Grade::Warn.since(message!("proof-mcp-error-empty")),
            Some(Answer::ToolError(_)) => Grade::Pass.since(message!("proof-mcp-error-readable")),
            Some(Answer::ProtocolError(error)) => match error.args.get("code").map(String::as_str) {
                Some(INVALID_PARAMS) => Grade::Warn.since(message!("proof-mcp-protocol-error")),
                Some(INTERNAL_ERROR) => Grade::Fail.since(error.clone()),
                _ => Grade::Warn.since(error.clone()),
            },
            Some(Answer::Result | Answer::Malformed(_)) => Grade::Fail.since(Seen::Accepted.describe()),
            None if matches!(self.seen(run), Seen::Refused(_)) => Grade::Warn.since(self.seen(run).describe()),
            None => Grade::Fail.since(why_unanswered(run)?),
        };
        Some(judgement.mended_by(message!("proof-fix-mcp-arguments")))
    }

    fn judge_mcp_refusal(&self, probe_request: &ProbeRequest, run: &Run) -> Option<Judgement> {
        let is_in_session = probe_request.is_in_session();
        let reached_call =
            run.exchanges.last().is_some_and(|it| it.request.body.to_string().contains("\"tools/call\""));
        Some(match (answer(run), self.seen(run)) {
            (Some(Answer::Result | Answer::Question | Answer::Malformed(_)), _) => match is_in_session {
                true => {
                    Grade::Fail.since(message!("proof-mcp-handshake-only")).mended_by(message!("proof-fix-mcp-each"))
                }
                false => Grade::Fail.since(message!("proof-mcp-open")),
            },
            (_, Seen::Refused(429)) => return None,
            _ if is_in_session && !reached_call => {
                Grade::Warn.since(message!("proof-mcp-no-session")).mended_by(message!("proof-fix-mcp-sessions"))
            }
            (_, Seen::Refused(status)) if self.uses_oauth() && status != 401 => Grade::Warn
                .since(message!("proof-other-status", status = status, wanted = 401))
                .mended_by(message!("proof-fix-mcp-challenge")),
            (_, Seen::Refused(_)) if self.uses_oauth() && !has_challenge(run) => {
                Grade::Warn.since(message!("proof-mcp-no-challenge")).mended_by(message!("proof-fix-mcp-challenge"))
            }
            (_, Seen::Refused(status)) if reached_call && !is_in_session => {
                Grade::Pass.since(message!("proof-mcp-refused-at-call", status = status))
            }
            _ => return None,
        })
    }

    fn uses_oauth(&self) -> bool {
        self.toolset.secret_kind(Some(self.tool)).as_ref().is_some_and(SecretKind::buys_tokens)
    }
}
