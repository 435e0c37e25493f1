//! What the replies prove.

use serde_json::Value;

use super::{PlannedProbe, ProbeCall, ProbeReport, Subject, Trial, Tried, leaks, probe_name};
use crate::{
    Message, Severity, Stamp,
    grade::Grade,
    json::{self, Place},
    message,
    model::{FailedStep, Failure, Outcome, Run, Toolset},
    platforms::ProbeId,
};

/// A reply that takes more than this part of the timeout is not well inside it.
const SLOW_SHARE: f64 = 1.0 / 3.0;
const TOO_MANY_REQUESTS: u16 = 429;
const BAD_REQUEST: u16 = 400;

/// How an endpoint took one request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Seen<'a> {
    Accepted,
    /// A 2xx that holds an error, or that the platform cannot read.
    ErrorInside(u16),
    Refused(u16),
    Crashed(u16),
    Redirected(u16),
    NoReply(Option<&'a Failure>),
}

impl<'a> Seen<'a> {
    pub(super) fn of(run: &'a Run) -> Self {
        let reply = match run.exchanges.last().map(|exchange| &exchange.outcome) {
            Some(Outcome::Replied { reply }) => reply,
            Some(Outcome::Failed { failure }) => return Self::NoReply(Some(failure)),
            _ => return Self::NoReply(None),
        };
        match reply.status {
            ..300 if run.ok() && !reports_error(&reply.body) => Self::Accepted,
            status @ ..300 => Self::ErrorInside(status),
            status @ 300..400 => Self::Redirected(status),
            status @ 400..500 => Self::Refused(status),
            status => Self::Crashed(status),
        }
    }

    fn describe(self) -> Message {
        match self {
            Self::Accepted => message!("proof-seen-accepted"),
            Self::ErrorInside(status) => message!("proof-seen-error-inside", status = status),
            Self::Refused(status) => message!("proof-seen-refused", status = status),
            Self::Crashed(status) => message!("proof-seen-crashed", status = status),
            Self::Redirected(status) => message!("proof-seen-redirected", status = status),
            Self::NoReply(failure) => failure.map_or(message!("proof-seen-no-reply"), |it| it.message.clone()),
        }
    }
}

/// The usual ways to say "no" inside a 200, on platforms that take any 2xx for a success.
fn reports_error(body: &str) -> bool {
    let is_set =
        |value: Value| value == true || value.as_object().is_some_and(|it| !it.is_empty()) || has_words(&value);
    let mut reports = false;
    let is_json = json::type_name_of_text(body) == "object"
        && json::each_inside(body, |place, value| {
            reports |= match place {
                Place::Key("error") => json::parse_reply(value).map_or(true, is_set),
                Place::Key("isError") => value == "true",
                Place::Key("ok" | "success") => value == "false",
                _ => false,
            }
        });
    is_json && reports
}

fn has_words(value: &Value) -> bool {
    match value {
        Value::String(text) => !text.trim().is_empty(),
        Value::Array(items) => items.iter().any(has_words),
        Value::Object(members) => members.values().any(has_words),
        _ => false,
    }
}

/// Whether a model could learn from this reply what it did wrong.
fn explains_itself(run: &Run) -> bool {
    let body = run.last_reply().map_or("", |reply| reply.body.trim());
    json::parse_reply(body).map_or(!body.is_empty() && !body.starts_with('<'), |json| has_words(&json))
}

struct Judgement {
    grade: Grade,
    message: Message,
    /// Replaces the probe's usual advice.
    fix: Option<Message>,
}

impl Grade {
    fn since(self, message: Message) -> Judgement {
        Judgement { grade: self, message, fix: None }
    }
}

impl Judgement {
    fn mended_by(self, fix: Message) -> Self {
        Self { fix: Some(fix), ..self }
    }
}

impl Subject<'_> {
    /// `valid` is the correct call, and `rest` every other trial that was sent.
    pub fn judge(&self, probe: &PlannedProbe, valid: &Tried, rest: &[Tried]) -> ProbeReport {
        let all = || [valid].into_iter().chain(rest);
        let is_own = |tried: &&Tried| {
            probe.trials.contains(&tried.trial) || probe.id == ProbeId::RawBytes && tried.trial == Trial::PlainlySpelled
        };
        let mut judged: Vec<(Judgement, &Tried)> = match probe.id {
            ProbeId::Latency => Vec::from_iter(self.latency(all())),
            ProbeId::Leak => Vec::from_iter(leak(all())),
            ProbeId::Unsigned if probe.trials.is_empty() => vec![(judge_without_secret(&valid.run), valid)],
            _ => all().filter(is_own).map(|tried| (self.judge_trial(tried, &valid.run), tried)).collect(),
        };
        judged.sort_by_key(|(judgement, _)| std::cmp::Reverse(judgement.grade));
        // Beside a correct call that failed, a fault still counts, but its absence shows nothing.
        if Seen::of(&valid.run) != Seen::Accepted {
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

    /// Tooldesk's own guess at a platform's rule. A recipe that the user wrote is the one that they mean to check.
    fn rests_on_a_guess(&self, id: ProbeId) -> bool {
        use ProbeId::*;
        let guess = self.toolset.rules().recipe(&Toolset::default()).filter(|recipe| recipe.assumed);
        matches!(id, Unsigned | WrongSecret | Tampered | Stale | RawBytes | OldSecret)
            && guess.is_some_and(|guess| self.toolset.rules().recipe(self.toolset) == Some(guess))
    }

    fn judge_trial(&self, Tried { trial, run, .. }: &Tried, valid: &Run) -> Judgement {
        let seen = Seen::of(run);
        let pass_if = |passed: bool| if passed { Grade::Pass } else { Grade::Fail }.since(seen.describe());
        match trial {
            Trial::Valid => self.judge_valid(run),
            Trial::Unsigned | Trial::WrongSecret | Trial::Tampered | Trial::Stale | Trial::WrongEventId => {
                self.judge_refusal(seen, Grade::Fail)
            }
            Trial::WrongTenant => self.judge_refusal(seen, Grade::Warn),
            Trial::Respelled | Trial::OldSecret => pass_if(seen == Seen::Accepted),
            Trial::PlainlySpelled if seen == Seen::Accepted => Grade::Fail.since(message!("proof-only-plain-json")),
            Trial::PlainlySpelled => Grade::Skip.since(seen.describe()),
            Trial::Repeated | Trial::Redelivered => judge_replay(trial, run, valid),
            Trial::Missing { .. } | Trial::Mistyped { .. } => match seen {
                // The platform took it for a success, and the model reads nothing of the error.
                Seen::ErrorInside(_) if run.model_text() == Some("") => Grade::Fail.since(Seen::Accepted.describe()),
                Seen::Refused(status) | Seen::ErrorInside(status) if explains_itself(run) => {
                    Grade::Pass.since(message!("proof-error-readable", status = status))
                }
                Seen::Refused(status) | Seen::ErrorInside(status) => {
                    Grade::Warn.since(message!("proof-error-unreadable", status = status))
                }
                _ => pass_if(false),
            },
            Trial::MixedBatch { .. } => match run.calls.last().and_then(|call| call.result.as_ref()) {
                Some(result) if !result.ok => Grade::Fail.since(message!("proof-neighbour-failed")),
                _ => Grade::Pass.since(message!("proof-neighbour-succeeded")),
            },
            Trial::NotJson | Trial::WrongShape => match seen {
                Seen::Refused(status) if status != BAD_REQUEST => {
                    Grade::Warn.since(message!("proof-other-status", status = status, wanted = BAD_REQUEST))
                }
                _ => pass_if(seen == Seen::Refused(BAD_REQUEST)),
            }
            .mended_by(message!("proof-fix-invalid-body")),
        }
    }

    fn judge_valid(&self, run: &Run) -> Judgement {
        // A weak secret is no fault of the reply, and a repeated one is the leak probe's.
        let remark = run.findings.iter().find(|finding| {
            finding.severity < Severity::Note
                && finding.field.is_none()
                && !finding.message.code.starts_with("reply-repeats")
        });
        match (Seen::of(run), remark) {
            (Seen::Accepted, None) => Grade::Pass.since(message!("proof-valid")),
            (Seen::Accepted, Some(remark)) => {
                Grade::Warn.since(remark.message.clone()).mended_by(message!("proof-fix-shape"))
            }
            (Seen::ErrorInside(_), Some(remark)) => {
                Grade::Fail.since(remark.message.clone()).mended_by(message!("proof-fix-shape"))
            }
            (seen @ Seen::Refused(401 | 403), _) if !used_a_secret(run) => {
                Grade::Fail.since(seen.describe()).mended_by(message!("proof-fix-valid-no-secret"))
            }
            (seen @ Seen::Refused(401 | 403), _) => {
                Grade::Fail.since(seen.describe()).mended_by(if self.rests_on_a_guess(ProbeId::Unsigned) {
                    message!("proof-fix-valid-assumed")
                } else {
                    message!("proof-fix-valid-refused")
                })
            }
            (seen @ Seen::NoReply(_), _) => Grade::Fail.since(seen.describe()).mended_by(message!("proof-fix-reach")),
            (seen, _) => Grade::Fail.since(seen.describe()),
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

    fn latency<'t>(&self, tried: impl Iterator<Item = &'t Tried>) -> Option<(Judgement, &'t Tried)> {
        let ms = |tried: &Tried| tried.run.duration_ms().unwrap_or(0.0);
        let slowest = tried.max_by(|one, other| ms(one).total_cmp(&ms(other)))?;
        let draft = self.draft(&Stamp::derived_from("")).ok()?;
        let timeout_s = draft.map_or(self.tool.execution.timeout_s, |draft| draft.timeout_s);
        let took = ms(slowest).ceil();
        let judgement = match Seen::of(&slowest.run) {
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

fn judge_replay(trial: &Trial, run: &Run, valid: &Run) -> Judgement {
    let seen = Seen::of(run);
    let [again, first] =
        [run, valid].map(|run| run.last_reply().map(|reply| (reply.status, reply.size, &reply.body, &reply.media)));
    let redelivered = *trial == Trial::Redelivered;
    match seen {
        _ if again == first => Grade::Pass.since(message!("proof-replay-alike")),
        Seen::Accepted | Seen::ErrorInside(_) if redelivered => Grade::Pass.since(message!("proof-redelivery-taken")),
        _ if redelivered => Grade::Fail.since(seen.describe()).mended_by(message!("proof-fix-redelivery")),
        Seen::Refused(status) => Grade::Pass.since(message!("proof-replay-refused", status = status)),
        Seen::Accepted => Grade::Warn.since(message!("proof-replay-differs")),
        _ => Grade::Warn.since(seen.describe()),
    }
}

fn leak<'t>(mut tried: impl Iterator<Item = &'t Tried> + Clone) -> Option<(Judgement, &'t Tried)> {
    let found = tried.clone().find_map(|tried| {
        let (message, fix) = leaks::find(tried)?;
        Some((Grade::Fail.since(message).mended_by(fix), tried))
    });
    found.or_else(|| Some((Grade::Pass.since(message!("proof-no-leak")), tried.next()?)))
}
