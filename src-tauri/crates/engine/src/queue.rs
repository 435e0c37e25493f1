//! Deliveries that outlive the process. A file lock held during each attempt keeps two processes from making the same one.

use std::{collections::VecDeque, mem, sync::Arc};

use futures_util::{StreamExt, stream::FuturesUnordered};
use tooldesk_core::{
    ProblemKind, Result, Severity, event, message,
    model::{Mode, Permission, Run, RunId, RunState, SecretKind, ToolId, ToolsetId},
};
use tooldesk_vault::Vault;

use crate::{
    Desk, Job, Notice, OpenTool,
    calls::{Attempts, CallSecrets, FAST_FORWARD_PAUSE, Retries, SecretLookup},
    history::kept_of,
};

/// How long an attempt waits when its secret cannot be used, as with a locked keyring.
const POSTPONE_MS: i64 = 30_000;
/// Attempts in flight at once, so that a long queue opens no flood of connections after a pause.
const MOST_AT_ONCE: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum When {
    IfDue,
    /// An extra attempt. The schedule stays.
    Now,
    /// The next scheduled attempt, without its wait.
    SkippingWait,
}

struct Row {
    vault: Arc<Vault>,
    toolset: ToolsetId,
    /// The delivery is the first one's.
    tools: Vec<ToolId>,
}

impl Row {
    fn save(&self, attempts: &mut Attempts, now: i64) -> Result<()> {
        let state =
            is_pending(&attempts.run).then(|| serde_json::to_string(attempts).expect("a call's state can be written"));
        attempts.run.id = Some(self.vault.save_delivery(
            self.toolset,
            &self.tools,
            &kept_of(&attempts.run),
            state.as_deref(),
            now,
        )?);
        Ok(())
    }
}

fn is_pending(run: &Run) -> bool {
    matches!(run.state, RunState::Running | RunState::Queued)
}

/// The id of the call whose caller this is. History keeps only the start of a reply, and a caller needs all of it.
type Awaited<'a> = Option<&'a str>;

impl Desk {
    pub(crate) async fn enqueue(
        &self,
        job: &Job,
        toolset: ToolsetId,
        tools: &[ToolId],
        mut attempts: Attempts,
        call_secrets: &CallSecrets,
        retries: Retries,
    ) -> Result<Run> {
        attempts.show(RunState::Queued, Some(self.now()), call_secrets);
        let call_id = attempts.state.calls[0].id.clone();
        let _awaiting = self.vault()?.await_call(&call_id)?;
        Row { vault: self.vault()?, toolset, tools: tools.to_vec() }.save(&mut attempts, self.now())?;
        let id = attempts.run.id.expect("saving gave it one");
        let waits = retries == Retries::FastForward
            || retries == Retries::AsAgent && attempts.state.plan.mode == Mode::WaitResult;
        let when = if retries == Retries::FastForward { When::SkippingWait } else { When::IfDue };
        let has_tried = |run: &Run| !run.exchanges.is_empty() || !run.token_steps.is_empty();
        let enough = |run: &Run| !waits && run.state == RunState::Queued && has_tried(run);
        self.follow(job, id, when, Some(&call_id), enough).await
    }

    /// The runs that are waiting for an attempt, or making one.
    pub fn queue(&self) -> Result<Vec<Run>> {
        let vault = self.vault()?;
        vault.deliveries()?.iter().map(|row| Ok(vault.run(row.run)?.run)).collect()
    }

    /// For the warning on quitting. It never opens the vault.
    pub fn pending_deliveries(&self) -> usize {
        self.opener.opened().and_then(|vault| vault.deliveries().ok()).map_or(0, |rows| rows.len())
    }

    pub async fn retry_now(&self, job: &Job, id: RunId) -> Result<Run> {
        self.pending(id)?;
        Ok(self.attempt(job, id, When::Now, None).await?.ok_or(message!("queue-attempt-running"))?)
    }

    pub async fn fast_forward(&self, job: &Job, id: RunId) -> Result<Run> {
        self.pending(id)?;
        self.follow(job, id, When::SkippingWait, None, |_| false).await
    }

    pub fn cancel_delivery(&self, id: RunId) -> Result<Run> {
        let vault = self.vault()?;
        if !vault.cancel_delivery(id)? {
            return Err(message!("queue-not-pending", id = id.0).into());
        }
        Ok(vault.run(id)?.run)
    }

    /// Gives up a delivery whose caller has cancelled, where that means the call and not only the wait for it.
    pub(crate) fn withdraw_if_cancelled(&self, job: &Job, run: Run) -> Result<Run> {
        match run.id {
            Some(id) if job.is_cancelled() && is_pending(&run) => self.cancel_delivery(id),
            _ => Ok(run),
        }
    }

    fn pending(&self, id: RunId) -> Result<()> {
        self.vault()?.delivery(id)?.map(drop).ok_or_else(|| message!("queue-not-pending", id = id.0).into())
    }

    /// Makes each attempt as it falls due, until the job is cancelled or, if `until_empty`, nothing is left.
    pub async fn run_queue(&self, job: &Job, until_empty: bool) -> Result<Vec<Run>> {
        let (mut flying, mut in_flight, mut ended) = (FuturesUnordered::new(), Vec::new(), Vec::new());
        let (mut due, mut next_due, mut is_stale) = (VecDeque::new(), None, true);
        while !job.is_cancelled() || !flying.is_empty() {
            if mem::take(&mut is_stale) {
                let rows = self.opener.opened().map(|vault| vault.deliveries()).transpose()?.unwrap_or_default();
                if until_empty && rows.is_empty() && flying.is_empty() {
                    break;
                }
                let now = self.now();
                let waiting = rows.iter().filter(|row| !in_flight.contains(&row.run));
                due = waiting
                    .filter(|row| row.saved_at > now || row.due_at.is_none_or(|at| at <= now))
                    .map(|row| row.run)
                    .collect();
                next_due = rows.iter().filter_map(|row| row.due_at).filter(|at| *at > now).min();
            }
            while in_flight.len() < MOST_AT_ONCE
                && !job.is_cancelled()
                && let Some(id) = due.pop_front()
            {
                in_flight.push(id);
                flying.push(async move { (id, self.attempt(job, id, When::IfDue, None).await) });
            }
            tokio::select! {
                biased;
                Some((id, attempted)) = flying.next() => {
                    in_flight.retain(|other| *other != id);
                    // One that another process holds is left alone until the next look.
                    if let Some(run) = attempted? {
                        is_stale = due.is_empty();
                        ended.extend((until_empty && run.next_attempt_at.is_none()).then(|| kept_of(&run)));
                    }
                }
                () = job.cancelled(), if flying.is_empty() => {}
                () = self.nap(next_due) => is_stale = true,
            }
        }
        Ok(ended)
    }

    /// Attends to one delivery until it ends or `enough` holds, whichever process makes its attempts.
    /// Cancelling the job leaves the delivery in the queue.
    async fn follow(
        &self,
        job: &Job,
        id: RunId,
        when: When,
        awaited: Awaited<'_>,
        enough: impl Fn(&Run) -> bool,
    ) -> Result<Run> {
        loop {
            let run = match self.attempt(job, id, when, awaited).await? {
                Some(run) => run,
                None => self.as_others_left_it(id, awaited)?,
            };
            if !is_pending(&run) || enough(&run) {
                return Ok(run);
            }
            let pause = async {
                if when == When::SkippingWait {
                    self.clock.sleep(FAST_FORWARD_PAUSE).await
                } else {
                    self.nap(run.next_attempt_at).await
                }
            };
            if job.unless_cancelled(pause).await.is_err() {
                return Ok(run);
            }
        }
    }

    fn as_others_left_it(&self, id: RunId, awaited: Awaited) -> Result<Run> {
        let vault = self.vault()?;
        let kept = vault.run(id).map(|stored| stored.run);
        match awaited {
            // History may also have been cleared since the end.
            Some(call_id) if !kept.as_ref().is_ok_and(is_pending) => vault.take_handover(call_id)?.map_or(kept, Ok),
            _ => kept,
        }
    }

    /// `None` when there was nothing for this process to do.
    async fn attempt(&self, job: &Job, id: RunId, when: When, awaited: Awaited<'_>) -> Result<Option<Run>> {
        let vault = self.vault()?;
        let Some(_claim) = vault.claim_delivery(id)? else { return Ok(None) };
        // Read under the claim: another process may have made this attempt a moment ago.
        let Some(delivery) = vault.delivery(id)? else { return Ok(None) };
        let set_back = (delivery.saved_at - self.now()).max(0);
        let due = delivery.run.next_attempt_at.map(|due| due - set_back);
        let is_early = when == When::IfDue && due.is_some_and(|due| due > self.now());
        if is_early && set_back == 0 {
            return Ok(None);
        }
        let mut attempts: Attempts = serde_json::from_str(&delivery.state)
            .map_err(|cause| message!("queue-unreadable", cause = cause).because(ProblemKind::Vault))?;
        attempts.run = Run { id: Some(id), next_attempt_at: due, ..delivery.run };
        attempts.state.follow_clock_back(set_back);
        let tools = if attempts.run.calls.len() > 1 { vault.run(id)?.tools } else { vec![delivery.tool] };
        let row = Row { vault, toolset: delivery.toolset, tools };
        let mut advanced = if is_early { Ok(()) } else { self.advance(job, &row, &mut attempts, when).await };
        if let (Err(error), When::IfDue) = (&advanced, when)
            && error.is_from_keyring()
        {
            attempts.postpone(error.message.clone(), self.now() + POSTPONE_MS);
            advanced = Ok(());
        }
        let made = advanced.and_then(|()| {
            if awaited.is_none() && !is_pending(&attempts.run) {
                row.vault.hand_over(&attempts.state.calls[0].id, &attempts.run)?;
            }
            row.save(&mut attempts, self.now())
        });
        self.changed.notify_one();
        let run = match made {
            Ok(()) => attempts.run,
            // It was cancelled, or its tool deleted, during the attempt.
            Err(error) if error.kind == ProblemKind::Conflict => {
                return Ok(row.vault.run(id).ok().map(|stored| stored.run));
            }
            Err(error) => return Err(error),
        };
        let finding =
            run.findings.first().filter(|it| it.severity != Severity::Note).map(|it| it.message.logged_code());
        event!("delivery", run = id.0, state = run.state, attempts = run.exchanges.len(), finding = finding);
        job.notify(Notice::Run { run: Box::new(kept_of(&run)) });
        Ok(Some(run))
    }

    async fn advance(&self, job: &Job, row: &Row, attempts: &mut Attempts, when: When) -> Result<()> {
        let source = self.source(row.toolset)?.with_options(attempts.run.variables.clone().into_iter().collect());
        let destination = attempts.run.destination.clone();
        // The request is frozen, so only a token's URL needs values. It fails below if its environment has gone.
        let source = source.at(&destination).unwrap_or(source);
        let stored = match row.vault.tool(row.tools[0]) {
            // Its linked file has dropped it.
            Err(gone) if gone.code() == "vault-tool-gone" => {
                attempts.run.id.map(|id| row.vault.cancel_delivery(id)).transpose()?;
                return Err(gone.message.because(ProblemKind::Conflict));
            }
            stored => stored?,
        };
        let tool = source.expand(OpenTool::from(stored)).value;
        let lookup = SecretLookup::new(&source, Some(&tool), &destination)?;
        if attempts.run.state == RunState::Running {
            let call_secrets = CallSecrets { masker: source.masker()?, ..CallSecrets::default() };
            if attempts.resume(self.now(), &call_secrets)?.is_none() || when == When::IfDue {
                return Ok(());
            }
        }

        // The body is frozen, but each attempt is signed anew, as the toolset signs now.
        if let Some((signing, recipe)) =
            attempts.state.plan.outgoing.signing.as_mut().zip(source.toolset().rules().recipe(source.toolset()))
        {
            signing.recipe = recipe;
        }
        let outgoing = &attempts.state.plan.outgoing;
        let mut kinds: Vec<_> = outgoing.signing.iter().map(|_| SecretKind::Signing).collect();
        kinds.extend(outgoing.request.secrets().map(|(kind, _)| kind.clone()));
        let needs_token = kinds.contains(&SecretKind::AccessToken);
        let oauth = source.toolset().oauth(Some(tool.tool())).filter(|_| needs_token);
        kinds.retain(|kind| *kind != SecretKind::AccessToken);
        kinds.extend(oauth.iter().map(|oauth| oauth.secret_kind()));
        let url = outgoing.request.url.to_string();
        let ready = lookup.for_kinds(job, &url, kinds.into_iter()).await.and_then(|call_secrets| {
            let mut call_secrets =
                if needs_token { lookup.with_oauth(self, &url, call_secrets)? } else { call_secrets };
            call_secrets.hide_model_keys(&source, attempts.run.trigger)?;
            let others = row.tools[1..].iter().filter_map(|id| row.vault.tool(*id).ok()).map(|it| it.entry.tool);
            let mut tools = [tool.tool().clone()].into_iter().chain(others);
            if let Some(blocked) = tools.find(|tool| tool.permission == Permission::Blocked) {
                return Err(message!("call-blocked", tool = blocked.name).into());
            }
            // It never goes on unsigned, nor falls back from an environment's secret to the production one.
            if attempts.run.secret.is_some() && call_secrets.used != attempts.run.secret
                || needs_token && oauth.is_none()
            {
                return Err(message!("queue-secret-changed").into());
            }
            outgoing.prepare(&call_secrets.secrets_with(None), self.clock.now())?;
            Ok((call_secrets, self.sender(&source)?))
        });
        let (call_secrets, sender) = match ready {
            Ok(ready) => ready,
            Err(error) if when == When::IfDue && !error.is_from_keyring() => {
                let call_secrets = CallSecrets { masker: source.masker()?, ..CallSecrets::default() };
                if error.kind == ProblemKind::Input {
                    attempts.state.findings = vec![error.into()];
                    attempts.show(RunState::Failed, None, &call_secrets);
                } else {
                    attempts.postpone(error.message, self.now() + POSTPONE_MS);
                    call_secrets.masker.mask_run(&mut attempts.run);
                }
                return Ok(());
            }
            Err(error) => return Err(error),
        };

        if when == When::SkippingWait {
            attempts.state.skip_wait(self.now());
        }
        let before_send = |attempts: &mut Attempts| {
            attempts.show(RunState::Running, Some(self.now()), &call_secrets);
            row.save(attempts, self.now()).inspect(|()| self.changed.notify_one())
        };
        attempts.make_one(self, job, &sender, &call_secrets, before_send).await?;
        if attempts.run.state == RunState::Cancelled {
            // This process is stopping, which is not a reason to give the delivery up.
            attempts.resume(self.now(), &call_secrets)?;
        }
        Ok(())
    }
}
