//! Sends an incoming request to the handler again.

use bytes::Bytes;
use http::Request;
use tooldesk_core::{
    Result,
    diagnosis::CapturedRequest,
    incoming::renewed,
    message,
    model::{Arrival, AuthCheck, Destination, Kept, Permission, Run, RunId, SecretKind, Trigger},
    wire::{HIDDEN, RedactedText},
};
use tooldesk_vault::StoredRun;

use super::{
    known::{Known, Route, is_tool},
    recorder::Passed,
    records::received_of,
};
use crate::{
    Again, Desk, Job, OpenTool,
    calls::{Approval, Retries},
    sender::StepTimes,
};

impl Desk {
    /// The platform's own request, with a new time and id. Where only a masked one is left, its calls are made as
    /// Tooldesk makes them, with Tooldesk's secrets, and the run is not an incoming one.
    pub(crate) async fn send_incoming_again(
        &self,
        job: &Job,
        id: RunId,
        again: Again,
        trigger: Trigger,
    ) -> Result<Run> {
        let StoredRun { toolset, tools, run } = self.vault()?.run(id)?;
        let known = Known::read(&self.source(toolset)?, Some(&run.destination))?;
        let destination = known.source.current(again.destination.clone().unwrap_or_else(|| run.destination.clone()))?;
        let port = self.listener(toolset).map_or(0, |listener| listener.port);
        let route = known.route(self, &Some(destination.clone()), port)?.ok_or(message!("incoming-again-nowhere"))?;

        let has_mask = |request: &CapturedRequest| String::from_utf8_lossy(&request.to_http()).contains(HIDDEN);
        let Some(request) = self.raw_request(&run, &[Kept::Whole]).filter(|request| !has_mask(request)) else {
            if tools.is_empty() || !tools.iter().all(is_tool) {
                return Err(message!("incoming-again-masked").into());
            }
            // Anyone can have a request masked, by putting a key in it.
            if !matches!(received_of(&run)?.proof, AuthCheck::Verified | AuthCheck::Previous | AuthCheck::NotAsked) {
                return Err(message!("incoming-again-unproved").into());
            }
            let own = Destination::Origin { origin: route.origin_text() };
            let destination = if destination == Destination::Own { own } else { destination };
            job.note(message!("incoming-again-rebuilt"));
            return self
                .rebuild_and_send(job, id, Again { destination: Some(destination), ..again }, trigger, Retries::None)
                .await;
        };

        let found = known.find(&request);
        // A tool that was renamed since is known by its id alone.
        let by_id: Vec<_> =
            tools.iter().filter_map(|id| self.vault().ok()?.tool(*id).ok()).map(OpenTool::from).collect();
        let called: Vec<_> = by_id.iter().chain(known.tools_of(&found).flatten()).collect();
        ask_permission(job, &known, &called, &run, &route).await?;

        let mut signers = known.secrets(&found, &run.destination)?;
        signers.remove(&SecretKind::Credential);
        let mut signers = Vec::from_iter(signers.into_values());
        let mut secret = None;
        if known.source.toolset().secret_kind(found.first_tool()) == Some(SecretKind::Signing) {
            let lookup = known.lookup(&found, &destination)?;
            if lookup.find(&SecretKind::Signing)?.is_some() {
                let mut call_secrets =
                    lookup.for_kinds(job, route.origin.as_str(), [SecretKind::Signing].into_iter()).await?;
                secret = call_secrets.secrets.remove(&SecretKind::Signing);
                signers.extend(secret.clone());
            }
        }
        let request = renewed(&found, &request, &signers, secret.as_ref(), &self.stamp())?.unwrap_or_else(|| {
            job.note(message!("incoming-again-as-it-came"));
            request.clone()
        });

        let (request, at, marks) = (to_pass(&request)?, self.now(), StepTimes::start());
        let outcome = Some(job.unless_cancelled(route.pass(request.clone(), &marks, async {})).await?);
        let passed = Passed { at, request, destination, outcome, timings: marks.timings() };
        let (passage, destination) = passed.read(Arrival::SentAgain).await;
        self.record_one(&known, passage, destination)
    }
}

async fn ask_permission(job: &Job, known: &Known, called: &[&OpenTool], stored: &Run, route: &Route) -> Result<()> {
    let with = |permission| called.iter().map(|open| open.tool()).filter(move |tool| tool.permission == permission);
    if let Some(blocked) = with(Permission::Blocked).next() {
        return Err(message!("call-blocked", tool = blocked.name).into());
    }
    let Some(first) = with(Permission::NeedsApproval).next() else { return Ok(()) };
    let mut shown = stored.clone();
    for request in shown.exchanges.iter_mut().map(|exchange| &mut exchange.request) {
        request.url = RedactedText::from(route.origin_text()).join(std::mem::take(&mut request.url));
    }
    let names = with(Permission::NeedsApproval).map(|tool| tool.name.as_str());
    Approval::of(names, [&shown], known.source.toolset(), first).ask(job).await
}

fn to_pass(request: &CapturedRequest) -> Result<Request<Bytes>> {
    let head = Request::builder().method(request.method.as_str()).uri(&request.path);
    let head =
        request.headers.iter().fold(head, |head, header| match header.name.eq_ignore_ascii_case("content-length") {
            true => head.header(&header.name, request.body.len()),
            false => head.header(&header.name, header.value.as_bytes()),
        });
    Ok(head.body(request.body.clone().into()).map_err(|cause| message!("incoming-unsendable", cause = cause))?)
}
