//! Sends the checkup's probe requests, one at a time. They are not recorded in history.

mod mcp;

use std::sync::Arc;

use serde::Serialize;
use tooldesk_core::{
    Finding, Problem, Result, Stamp,
    checkup::{self, CheckupSubject, KnownSecrets, PlannedProbe, ProbeReport, ProbeRequest, SentProbe},
    grade::Tally,
    json::JsonText,
    message,
    model::{Permission, SecretKind, Trigger},
    platforms::{self, Transport},
    schema::Validator,
    wire::Secrets,
};
use ts_rs::TS;

use crate::{
    Desk, Job,
    calls::{Attempts, CallTarget, Caller, Keeping, Retries, SecretLookup},
    oauth::{Client, Held, Trail},
};

/// What a checkup would do.
#[derive(Clone, Debug, Serialize, TS)]
pub struct CheckupPlan {
    pub url: String,
    pub calls: usize,
    /// It asks before it sends.
    pub asks: bool,
    /// The platform retries this tool, which a checkup plays only when it is fast-forwarded.
    pub retries: bool,
    pub probes: Vec<PlannedProbe>,
    /// What the schema says against the arguments. With any, there are no probes.
    pub violations: Vec<Finding>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CheckupReport {
    /// No probe failed.
    pub ok: bool,
    pub tool: String,
    pub url: String,
    /// The correct call got no reply.
    pub unreachable: bool,
    pub summary: Tally,
    pub probes: Vec<ProbeReport>,
    pub findings: Vec<Finding>,
}

fn lookup(target: &CallTarget) -> Result<SecretLookup<'_>> {
    Ok(SecretLookup::new(&target.source, target.tools.first(), &target.destination)?.with_unsaved(&target.unsaved))
}

/// What a checkup sends unless it is told otherwise.
pub fn checkup_arguments(CallTarget { source, tools, destination, .. }: &CallTarget) -> Result<JsonText> {
    checkup::default_arguments(source.toolset(), source.scope(destination)?, &tools[0].entry, &source.captures()?)
}

/// Reads no secret and sends nothing.
pub fn plan_checkup(target: &CallTarget, arguments: &JsonText) -> Result<CheckupPlan> {
    let target = &target.clone().ready()?.value;
    let lookup = lookup(target)?;
    let has = |kind: SecretKind| lookup.owner(&kind).is_some() || target.unsaved.contains_key(&kind);
    let kind = target.source.toolset().secret_kind(Some(target.tools[0].tool()));
    let secret = kind.is_some_and(|kind| kind.buys_tokens() || has(kind));
    plan(target, arguments, KnownSecrets { secret, previous: has(SecretKind::PreviousSigning) })
}

fn plan(target: &CallTarget, arguments: &JsonText, known: KnownSecrets) -> Result<CheckupPlan> {
    let (toolset, tool) = (target.source.toolset(), target.tools[0].tool());
    let url = target.source.url(Some(tool), &target.destination)?;
    let arguments = arguments.parse_object().map_err(|error| error.in_field("arguments"))?;
    let violations = Validator::new(&platforms::input_schema(toolset, tool)?)?.violations(&arguments.clone().into());
    let subject = CheckupSubject { toolset, tool, url: &url, instance: None, arguments: &arguments };
    let probes = if violations.is_empty() { subject.plan(known)? } else { Vec::new() };
    Ok(CheckupPlan {
        calls: probes.iter().map(|probe| probe.requests.len()).sum(),
        asks: !tool.is_read_only() || tool.permission == Permission::NeedsApproval,
        retries: subject.is_retried(),
        url,
        probes,
        violations,
    })
}

impl Desk {
    /// Says how many real calls it will make, and asks unless the tool is marked read-only.
    pub async fn checkup(
        &self,
        job: &Job,
        target: CallTarget,
        arguments: Option<JsonText>,
        fast_forward: bool,
    ) -> Result<CheckupReport> {
        let (written, target) = (target.clone(), target.ready()?.value);
        let source = target.source.clone();
        let (toolset, entry) = (source.toolset(), target.tools[0].entry.clone());
        let arguments = arguments.map_or_else(|| checkup_arguments(&written), Ok)?;
        let kind = toolset.secret_kind(Some(&entry.tool));
        let has_token = kind.as_ref().is_some_and(SecretKind::buys_tokens);
        let (secret, previous) = {
            let lookup = lookup(&target)?;
            let previous = (kind == Some(SecretKind::Signing)).then(|| lookup.find(&SecretKind::PreviousSigning));
            (kind.map(|kind| lookup.find(&kind)).transpose()?.flatten(), previous.transpose()?.flatten())
        };
        let plan = plan(
            &target,
            &arguments,
            KnownSecrets { secret: has_token || secret.is_some(), previous: previous.is_some() },
        )?;
        if let Some(violation) = plan.violations.first() {
            job.note(message!("proof-arguments-refused"));
            return Err(violation.clone().into());
        }

        let mut caller = self.caller(job, written).await?;
        let url = caller.call_secrets.masker.for_definitions().mask(&plan.url).into_owned();
        job.note(message!("proof-sending", count = plan.calls, url = url));
        if plan.asks {
            job.confirm(message!("proof-confirm", count = plan.calls, tool = entry.tool.name, url = url)).await?;
        }
        if let Some(program) = &caller.call_secrets.program {
            program.agree(self, job).await?;
        }
        let mut secrets = caller.call_secrets.secrets.clone();
        secrets.extend(previous.map(|found| (SecretKind::PreviousSigning, found.secret)));
        let (instance, arguments) = (caller.instance.clone(), arguments.parse_object()?);
        let subject = CheckupSubject {
            toolset,
            tool: &entry.tool,
            url: &plan.url,
            instance: instance.as_ref(),
            arguments: &arguments,
        };
        let oauth = caller.call_secrets.oauth.clone().filter(|client| !client.is_unset);
        // An MCP call would put a good token in place of a probe's.
        caller.call_secrets.oauth.take_if(|client| client.server.is_some());
        let mut prober =
            Prober { job, oauth, subject, secrets, first: self.stamp(), retries: Retries::for_test(fast_forward) };

        job.progress(0, plan.calls);
        let token = prober.take_token(&caller, None).await?;
        let mut valid = prober.send(&mut caller, ProbeRequest::Valid).await?;
        // A token that was revoked while it was kept says nothing of the endpoint.
        if token.is_some() && valid.run.status() == Some(401) {
            prober.take_token(&caller, token.as_ref()).await?;
            valid = prober.send(&mut caller, ProbeRequest::Valid).await?;
        }
        let mut rest = Vec::new();
        for probe_request in subject.requests_after(&valid, &plan.probes) {
            job.progress(rest.len() + 1, plan.calls);
            prober.take_token(&caller, None).await?;
            rest.push(prober.send(&mut caller, probe_request).await?);
        }

        let probes: Vec<_> = plan.probes.iter().map(|probe| subject.judge(probe, &valid, &rest)).collect();
        let summary: Tally = probes.iter().map(|probe| probe.result).collect();
        let mut findings = caller.call_secrets.findings;
        if rest.iter().any(|tried| matches!(tried.request, ProbeRequest::Repeated | ProbeRequest::Redelivered)) {
            findings.push(message!("proof-side-effects").note());
        }
        let (tool, unreachable) = (entry.tool.name.clone(), valid.run.unreachable());
        Ok(CheckupReport { ok: summary.failed == 0, tool, url, unreachable, summary, probes, findings })
    }
}

struct Prober<'a> {
    job: &'a Job,
    oauth: Option<Box<Client>>,
    subject: CheckupSubject<'a>,
    /// The real ones, with the previous secret during a rotation.
    secrets: Secrets,
    /// The correct call's stamp, from which its repeats are made again.
    first: Stamp,
    retries: Retries,
}

impl Prober<'_> {
    async fn take_token(&mut self, caller: &Caller, rejected: Option<&Held>) -> Result<Option<Held>> {
        let Some(client) = &self.oauth else { return Ok(None) };
        let mut trail = Trail::default();
        let held = client.token(self.job, &caller.call_secrets.masker, rejected, &mut trail).await;
        let masked = |message| caller.call_secrets.masker.masked_message(message);
        trail.findings.into_iter().for_each(|finding| self.job.note(masked(finding.message)));
        self.secrets.extend(held.iter().map(|held| (SecretKind::AccessToken, held.tokens.access.clone())));
        held.map(Some).map_err(|error| Problem { message: masked(error.message), ..error })
    }

    async fn send(&self, caller: &mut Caller, probe_request: ProbeRequest) -> Result<SentProbe> {
        let tried = match self.subject.toolset.rules().transport() {
            Transport::Http(_) => self.send_forged(caller, probe_request).await?,
            Transport::Mcp => mcp::send(self.job, caller, &self.subject, probe_request, &self.secrets).await?,
        };
        self.job.check().map(|()| tried)
    }

    async fn send_forged(&self, caller: &Caller, probe_request: ProbeRequest) -> Result<SentProbe> {
        let fresh = caller.desk.stamp();
        let mut forged = self.subject.forge(&probe_request, &self.secrets, &self.first, &fresh)?;
        // They are about the definition, and a probe is judged by its reply.
        forged.state.plan.findings.clear();
        let mut run = caller.new_run(Trigger::Terminal);
        run.secret.take_if(|_| {
            matches!(probe_request, ProbeRequest::Unsigned | ProbeRequest::WrongSecret | ProbeRequest::OldSecret)
        });
        let (mut attempts, forged) = (Attempts::new(forged.state.clone(), run, self.retries), Arc::new(forged));
        (attempts.probe, attempts.written_at, attempts.leaves_raw) = (Some(forged.clone()), Some(fresh.now), true);
        let run = attempts.make_all(caller, self.job, self.retries, Keeping::Nothing).await?;
        let right_signature = run.exchanges.first().and_then(|first| forged.right_signature(&self.secrets, first));
        Ok(SentProbe::new(probe_request, run, right_signature, &caller.call_secrets.masker))
    }
}
