//! What the replies prove.

use super::{
    CheckupSubject, PlannedProbe, ProbeCall, ProbeReport, ProbeRequest, SentProbe, leaks, probe_name, seen::Seen,
};
use crate::{
    Finding, Message, Severity,
    grade::Grade,
    message,
    model::{FailedStep, Failure, Run},
    platforms::{ProbeId, webhook::Unpublished},
};

/// A reply that takes more than this part of the timeout is not well inside it.
const SLOW_SHARE: f64 = 1.0 / 3.0;
const TOO_MANY_REQUESTS: u16 = 429;
const BAD_REQUEST: u16 = 400;

pub(super) struct Judgement {
    grade: Grade,
    message: Message,
    /// Replaces the probe's usual advice.
    fix: Option<Message>,
}

impl Grade {
    pub(super) fn since(self, message: Message) -> Judgement {
        Judgement { grade: self, message, fix: None }
    }
}

impl Judgement {
    pub(super) fn mended_by(self, fix: Message) -> Self {
        Self { fix: Some(fix), ..self }
    }
}

impl CheckupSubject<'_> {
    /// `valid` is the correct call, and `rest` every other probe request that was sent.
    pub fn judge(&self, probe: &PlannedProbe, valid: &SentProbe, rest: &[SentProbe]) -> ProbeReport {
        let all = || [valid].into_iter().chain(rest);
        let is_own = |tried: &&SentProbe| {
            probe.requests.contains(&tried.request)
                || probe.id == ProbeId::RawBytes && tried.request == ProbeRequest::PlainlySpelled
        };
        let mut judged: Vec<(Judgement, &SentProbe)> = match probe.id {
            ProbeId::Latency => Vec::from_iter(self.latency(all())),
            ProbeId::Leak => Vec::from_iter(leak(all())),
            ProbeId::Unsigned if probe.requests.is_empty() && probe.skip.is_none() => {
                vec![(judge_without_secret(&valid.run), valid)]
            }
            _ => all().filter(is_own).map(|tried| (self.judge_probe_request(tried, &valid.run), tried)).collect(),
        };
        judged.sort_by_key(|(judgement, _)| std::cmp::Reverse(judgement.grade));
        // Beside a correct call that failed, a fault still counts, but its absence shows nothing.
        if self.seen(&valid.run) != Seen::Accepted {
            judged.retain(|(judgement, _)| judgement.grade == Grade::Fail);
        }
        let calls = judged.iter().map(|(_, tried)| ProbeCall::from(*tried)).collect();
        let skipped = || Grade::Skip.since(probe.skip.clone().unwrap_or(message!("proof-skip-valid-failed")));
        let mut worst = judged.into_iter().next().map_or_else(skipped, |(judgement, _)| judgement);
        if worst.grade == Grade::Pass && self.rests_on_a_guess(probe.id) {
            worst = Grade::Warn.since(message!("proof-assumed")).mended_by(message!("proof-fix-assumed"));
        }
        let usual_fix = message!("proof-fix", probe = probe_name(probe.id));
        let fix = (worst.grade > Grade::Pass).then(|| worst.fix.unwrap_or(usual_fix));
        ProbeReport {
            id: probe.id,
            result: worst.grade,
            title: probe.title.clone(),
            message: worst.message,
            fix,
            calls,
        }
    }

    /// A guessed rule that agrees with itself proves nothing. A guessed unit changes none of these verdicts.
    fn rests_on_a_guess(&self, id: ProbeId) -> bool {
        use ProbeId::*;
        matches!(id, Unsigned | WrongSecret | Tampered | Stale | RawBytes | OldSecret)
            && self.toolset.guess() == Some(Unpublished::SigningRule)
    }

    fn judge_probe_request(&self, SentProbe { request: probe_request, run, .. }: &SentProbe, valid: &Run) -> Judgement {
        if let Some(judgement) = self.judge_on_mcp(probe_request, run) {
            return judgement;
        }
        let seen = self.seen(run);
        let pass_if = |passed: bool| if passed { Grade::Pass } else { Grade::Fail }.since(seen.describe());
        match probe_request {
            ProbeRequest::Valid => self.judge_valid(run),
            ProbeRequest::Tampered if seen == Seen::Accepted && !self.signs_body() => {
                pass_if(false).mended_by(message!("proof-fix-body-unsigned"))
            }
            ProbeRequest::Unsigned
            | ProbeRequest::WrongSecret
            | ProbeRequest::Tampered
            | ProbeRequest::Stale
            | ProbeRequest::WrongEventId => self.judge_refusal(seen, Grade::Fail),
            ProbeRequest::UnsignedInSession | ProbeRequest::WrongSecretInSession => {
                self.judge_refusal(seen, Grade::Fail)
            }
            ProbeRequest::WrongTenant => self.judge_refusal(seen, Grade::Warn),
            ProbeRequest::Respelled | ProbeRequest::OldSecret => pass_if(seen == Seen::Accepted),
            ProbeRequest::PlainlySpelled if seen == Seen::Accepted => {
                Grade::Fail.since(message!("proof-only-plain-json"))
            }
            ProbeRequest::PlainlySpelled => Grade::Skip.since(seen.describe()),
            ProbeRequest::Repeated | ProbeRequest::Redelivered => self.judge_replay(probe_request, run, valid),
            ProbeRequest::Missing { .. } | ProbeRequest::Mistyped { .. } => self.judge_bad_arguments(run),
            ProbeRequest::MixedBatch { .. } => match run.calls.last().and_then(|call| call.result.as_ref()) {
                Some(result) if !result.ok => Grade::Fail.since(message!("proof-neighbour-failed")),
                _ => Grade::Pass.since(message!("proof-neighbour-succeeded")),
            },
            ProbeRequest::NotJson | ProbeRequest::WrongShape => {
                self.judge_invalid_body(seen).mended_by(message!("proof-fix-invalid-body"))
            }
        }
    }

    fn signs_body(&self) -> bool {
        self.toolset.signing_recipe(Some(self.tool)).is_some_and(|recipe| recipe.signed.contains("{body}"))
    }

    fn judge_valid(&self, run: &Run) -> Judgement {
        match (self.seen(run), remark(run)) {
            (Seen::Accepted, None) => match run.findings.iter().find(|finding| is_about_size(finding)) {
                Some(large) => Grade::Warn.since(large.message.clone()).mended_by(message!("proof-fix-large")),
                None => Grade::Pass.since(message!("proof-valid")),
            },
            (Seen::Accepted, Some(remark)) => {
                Grade::Warn.since(remark.message.clone()).mended_by(message!("proof-fix-shape"))
            }
            (Seen::ErrorInside(_), Some(remark)) => {
                Grade::Fail.since(remark.message.clone()).mended_by(message!("proof-fix-shape"))
            }
            (seen @ Seen::Refused(401 | 403), _) => Grade::Fail.since(seen.describe()).mended_by(self.why_refused(run)),
            (seen @ Seen::NoReply(_), _) => Grade::Fail.since(seen.describe()).mended_by(message!("proof-fix-reach")),
            (seen, _) => Grade::Fail.since(seen.describe()),
        }
    }

    fn why_refused(&self, valid: &Run) -> Message {
        match (self.toolset.signing_recipe(Some(self.tool)), self.toolset.guess()) {
            _ if !used_a_secret(valid) => message!("proof-fix-valid-no-secret"),
            (None, _) => message!("proof-fix-valid-key-refused"),
            (_, Some(Unpublished::SigningRule)) => message!("proof-fix-valid-assumed"),
            (_, Some(Unpublished::TimestampUnit)) => message!("proof-fix-valid-unit-assumed"),
            (Some(recipe), None) if recipe.signed.contains("{url}") => message!("proof-fix-valid-url"),
            _ => message!("proof-fix-valid-refused"),
        }
    }

    fn judge_bad_arguments(&self, run: &Run) -> Judgement {
        let seen = self.seen(run);
        // The envelope found no error where it looks, so the reply's words never reach the model.
        let unread = remark(run).filter(|it| it.is_error() && self.toolset.webhook().is_some());
        match (seen, unread) {
            (Seen::Accepted, _) if self.is_background() => Grade::Skip.since(message!("proof-skip-acknowledged")),
            // The platform took it for a success, and the model reads nothing of the error.
            (Seen::ErrorInside(_), _) if run.ok() && run.model_text() == Some("") => {
                Grade::Fail.since(Seen::Accepted.describe())
            }
            (Seen::Refused(_) | Seen::ErrorInside(_), Some(remark)) => {
                Grade::Warn.since(remark.message.clone()).mended_by(message!("proof-fix-shape"))
            }
            (Seen::Refused(status) | Seen::ErrorInside(status), _) if self.explains_itself(run) => {
                Grade::Pass.since(message!("proof-error-readable", status = status))
            }
            (Seen::Refused(status) | Seen::ErrorInside(status), _) => {
                Grade::Warn.since(message!("proof-error-unreadable", status = status))
            }
            _ => Grade::Fail.since(seen.describe()),
        }
    }

    /// A connector must answer 400. No webhook platform names a status, so there only a crash is worth a word.
    fn judge_invalid_body(&self, seen: Seen) -> Judgement {
        match (seen, self.toolset.webhook()) {
            (Seen::Refused(BAD_REQUEST), _) | (Seen::Refused(_) | Seen::ErrorInside(_), Some(_)) => {
                Grade::Pass.since(seen.describe())
            }
            (Seen::Refused(status), None) => {
                Grade::Warn.since(message!("proof-other-status", status = status, wanted = BAD_REQUEST))
            }
            (Seen::NoReply(_), _) | (_, None) => Grade::Fail.since(seen.describe()),
            _ => Grade::Warn.since(seen.describe()),
        }
    }

    fn judge_replay(&self, probe_request: &ProbeRequest, run: &Run, valid: &Run) -> Judgement {
        let seen = self.seen(run);
        let [again, first] =
            [run, valid].map(|run| run.last_reply().map(|reply| (reply.status, reply.size, &reply.body, &reply.media)));
        let redelivered = *probe_request == ProbeRequest::Redelivered;
        match seen {
            _ if again == first => Grade::Pass.since(message!("proof-replay-alike")),
            _ if redelivered && run.ok() => Grade::Pass.since(message!("proof-redelivery-taken")),
            _ if redelivered => Grade::Fail.since(seen.describe()).mended_by(message!("proof-fix-redelivery")),
            Seen::Refused(status) => Grade::Pass.since(message!("proof-replay-refused", status = status)),
            Seen::ErrorInside(_) if self.envelope_with_rows().is_some() => {
                Grade::Pass.since(message!("proof-replay-refused-in-row"))
            }
            Seen::Accepted => Grade::Warn.since(message!("proof-replay-differs")),
            _ => Grade::Warn.since(seen.describe()),
        }
    }

    fn judge_refusal(&self, seen: Seen, if_accepted: Grade) -> Judgement {
        let wanted = self.toolset.rules().refusal_status();
        let unclear = |message| {
            let status = wanted.unwrap_or(401);
            Grade::Warn.since(message).mended_by(message!("proof-fix-refusal", status = status))
        };
        match (seen, wanted) {
            (Seen::Refused(TOO_MANY_REQUESTS), _) => {
                Grade::Warn.since(message!("proof-rate-limited")).mended_by(message!("proof-fix-rate-limited"))
            }
            (Seen::Refused(status), Some(wanted)) if status != wanted => {
                unclear(message!("proof-other-status", status = status, wanted = wanted))
            }
            (Seen::Refused(_), _) => Grade::Pass.since(seen.describe()),
            (Seen::Accepted, _) => if_accepted.since(seen.describe()),
            (Seen::NoReply(_), _) => Grade::Fail.since(seen.describe()),
            _ => unclear(seen.describe()),
        }
    }

    fn latency<'t>(&self, tried: impl Iterator<Item = &'t SentProbe>) -> Option<(Judgement, &'t SentProbe)> {
        let ms = |tried: &SentProbe| tried.run.duration_ms().unwrap_or(0.0);
        let slowest = tried.max_by(|one, other| ms(one).total_cmp(&ms(other)))?;
        let outgoing = self.outgoing().ok()?;
        let timeout_s = outgoing.map_or(self.tool.execution.timeout_s, |outgoing| outgoing.timeout_s);
        let took = ms(slowest).ceil();
        let judgement = match self.seen(&slowest.run) {
            Seen::NoReply(Some(Failure { step: FailedStep::Timeout, message })) => Grade::Fail.since(message.clone()),
            _ if took > f64::from(timeout_s) * 1000.0 * SLOW_SHARE => {
                Grade::Warn.since(message!("proof-slow", ms = took, seconds = timeout_s))
            }
            _ => Grade::Pass.since(message!("proof-quick", ms = took, seconds = timeout_s)),
        };
        Some((judgement, slowest))
    }
}

fn used_a_secret(run: &Run) -> bool {
    run.exchanges.iter().any(|exchange| exchange.signature.is_some() || exchange.request.secrets().next().is_some())
}

fn judge_without_secret(valid: &Run) -> Judgement {
    if used_a_secret(valid) {
        return Grade::Skip.since(message!("proof-skip-only-protected"));
    }
    Grade::Warn.since(message!("proof-open")).mended_by(message!("proof-fix-open"))
}

fn is_about_size(finding: &Finding) -> bool {
    finding.message.code == "reply-large"
}

/// The gravest finding about the reply. A weak secret is no fault of the reply, and a repeated one is the leak probe's.
pub(super) fn remark(run: &Run) -> Option<&Finding> {
    let about_reply = run.findings.iter().filter(|finding| {
        finding.severity < Severity::Note
            && finding.field.is_none()
            && !is_about_size(finding)
            && !finding.message.code.starts_with("reply-repeats")
    });
    about_reply.min_by_key(|finding| finding.severity)
}

fn leak<'t>(mut tried: impl Iterator<Item = &'t SentProbe> + Clone) -> Option<(Judgement, &'t SentProbe)> {
    let found = tried.clone().find_map(|tried| {
        let (message, fix) = leaks::find(tried)?;
        Some((Grade::Fail.since(message).mended_by(fix), tried))
    });
    found.or_else(|| Some((Grade::Pass.since(message!("proof-no-leak")), tried.next()?)))
}
