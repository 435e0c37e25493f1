//! The checkup's probe requests on an MCP server. Each is an ordinary call, which nobody answers or signs in for.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use tooldesk_core::{
    Result,
    checkup::{CheckupSubject, ProbeRequest, SentProbe},
    json::JsonText,
    message,
    model::Trigger,
    wire::Secrets,
};

use crate::{
    Answer, BoxFuture, Job, Notice, Question, User,
    calls::{CallSecrets, Caller, Keeping, Options},
};

/// Stands in for the user, and declines to answer.
struct Bystander {
    job: Job,
    was_asked: AtomicBool,
}

impl User for Bystander {
    fn ask(&self, question: Question) -> BoxFuture<'_, Answer> {
        self.was_asked.fetch_or(matches!(question, Question::Elicit { .. }), Ordering::Relaxed);
        Box::pin(async { Answer::Cancel })
    }

    fn notify(&self, notice: Notice) {
        if let Notice::Note { .. } = notice {
            self.job.notify(notice);
        }
    }
}

/// `caller` has nothing that gets tokens, so a refusal is final.
pub(super) async fn send(
    job: &Job,
    caller: &mut Caller,
    subject: &CheckupSubject<'_>,
    probe_request: ProbeRequest,
    real: &Secrets,
) -> Result<SentProbe> {
    let spoiled = probe_request.secrets(real);
    caller.after_handshake = probe_request
        .is_in_session()
        .then(|| Box::new(CallSecrets { secrets: spoiled.clone(), ..caller.call_secrets.clone() }));
    caller.call_secrets.secrets = if probe_request.is_in_session() { real.clone() } else { spoiled };
    // Over HTTP each has a session of its own, since an open one would hide a missing check. A program has no key to
    // spoil, and may not bear a second copy of itself, so it is shared as cases share it.
    let trigger = if caller.call_secrets.program.is_some() { Trigger::Case } else { Trigger::Terminal };
    let options = Options { validate: false, ..Options::new(trigger) };
    let arguments = [JsonText::compact(&probe_request.arguments().unwrap_or(subject.arguments).clone().into())];

    let bystander = Arc::new(Bystander { job: job.clone(), was_asked: AtomicBool::new(false) });
    let own_job = Job::new(bystander.clone());
    let mut call = Box::pin(caller.call(&own_job, &arguments, options, Keeping::Nothing));
    let mut run = match job.unless_cancelled(&mut call).await {
        Ok(raw) => raw?.0,
        Err(cancelled) => {
            // It tells the server to stop.
            own_job.cancel();
            return call.await.and(Err(cancelled));
        }
    };
    run.findings
        .extend(bystander.was_asked.load(Ordering::Relaxed).then(|| message!("proof-question-unanswered").note()));
    Ok(SentProbe::new(probe_request, run, None, &caller.call_secrets.masker))
}
