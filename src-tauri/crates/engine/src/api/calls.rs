use serde::{Deserialize, Serialize};
use tooldesk_core::{
    Message, Result, json,
    json::JsonText,
    message,
    model::{Destination, Run, RunId, SecretKind, SecretSource, Tool, ToolId, ToolsetId, Trigger},
    wire::{RedactedRequest, curl_command},
};
use tooldesk_vault::{DeliveryRow, HistoryQuery, RunRow, StoredRun};
use ts_rs::TS;

use crate::{
    Desk, Job,
    calls::{CallTarget, Options, ResultBasis, Retries, SecretLookup},
    editing::{OpenForm, SecretEdit},
    held::Lifetime,
    history::{Reopened, search_reach, still_hidden},
};

commands! { |desk, job|
    /// A queued mode returns after its first attempt: read the rest with `run`. The caller releases the run's `held`.
    send(request: SendRequest) -> Run = send(desk, job, request).await;
    /// What the result of these calls rests on. While it stays the same, the result is current.
    basis(request: SendRequest) -> ResultBasis = {
        let (target, arguments) = target_of(desk, request)?;
        Ok(target.basis()?.with_arguments(&arguments))
    };
    /// Where a call would go and whose secret it would use. Of the form's secrets it needs no value, only that there is one.
    route(form: OpenForm, destination: Destination) -> Route = route(form.target(desk, destination)?);
    curl(request: RedactedRequest) -> String = Ok(curl_command(&request));
    /// The text indented, if it is a JSON object or array.
    indent_json(text: String) -> Option<String> = Ok(json::indented(&text));

    history(query: HistoryQuery) -> Vec<RunRow> = desk.history(&query);
    /// How far that search looks.
    search_reach(search: String) -> Option<Message> = Ok(search_reach(&HistoryQuery { search, ..HistoryQuery::default() }));
    run(id: RunId) -> StoredRun = desk.stored_run(id).map(|stored| StoredRun { run: desk.held.shortened(stored.run), ..stored });
    send_again(id: RunId) -> Run =
        Ok(desk.held.shortened(desk.send_again(job, id, Default::default(), Trigger::Window, Retries::Queue).await?));
    /// For Edit and send. It fails if a tool has been deleted.
    reopen_run(id: RunId) -> Reopened = desk.reopen(id);
    /// Those of a reopened call's `hidden` that have not been entered again.
    still_hidden(arguments: JsonText, hidden: Vec<String>) -> Vec<String> = Ok(still_hidden(&arguments, hidden));

    queue() -> Vec<DeliveryRow> = desk.vault()?.deliveries();
    retry_now(id: RunId) -> Run = Ok(desk.held.shortened(desk.retry_now(job, id).await?));
    fast_forward(id: RunId) -> Run = Ok(desk.held.shortened(desk.fast_forward(job, id).await?));
    cancel_delivery(id: RunId) -> Run = Ok(desk.held.shortened(desk.cancel_delivery(id)?));
}

#[derive(Deserialize, TS)]
struct SendRequest {
    toolset: ToolsetId,
    /// Several make a batch.
    calls: Vec<CallRequest>,
    destination: Destination,
    /// Its `uid`.
    instance: Option<String>,
    /// The form's unsaved secrets.
    secrets: Vec<SecretEdit>,
    validate: bool,
    /// Builds and signs the request without sending it.
    dry_run: bool,
}

#[derive(Deserialize, TS)]
struct CallRequest {
    /// `None` for a new tool that is not saved yet.
    tool: Option<ToolId>,
    /// The form as it stands, which is called instead of the saved tool.
    draft: Option<Tool>,
    arguments: JsonText,
}

fn target_of(desk: &Desk, request: SendRequest) -> Result<(CallTarget, Vec<JsonText>)> {
    let (mut whole, mut arguments) = (None::<CallTarget>, Vec::new());
    for CallRequest { tool: id, draft, arguments: text } in request.calls {
        let saved = || saved_tool(desk, request.toolset, id.ok_or(message!("vault-tool-gone"))?);
        let form = OpenForm {
            toolset: request.toolset,
            id,
            draft: draft.map_or_else(saved, Ok)?,
            secrets: request.secrets.clone(),
        };
        let one = form.target(desk, request.destination.clone())?;
        match &mut whole {
            Some(whole) => whole.tools.extend(one.tools),
            None => whole = Some(one),
        }
        arguments.push(text);
    }
    Ok((CallTarget { instance: request.instance, ..whole.ok_or(message!("call-nothing"))? }, arguments))
}

async fn send(desk: &Desk, job: &Job, request: SendRequest) -> Result<Run> {
    let options = Options {
        trigger: Trigger::Window,
        validate: request.validate,
        dry_run: request.dry_run,
        retries: Retries::Queue,
    };
    let (target, arguments) = target_of(desk, request)?;
    let run = desk.call(job, target, &arguments, options).await?;
    let mut run = desk.withdraw_if_cancelled(job, run)?;
    desk.held.hold_long_texts(&mut run, Lifetime::UntilReleased);
    Ok(run)
}

/// A batch holds only ids, so a tool of it that is in Deleted is named here.
fn saved_tool(desk: &Desk, toolset: ToolsetId, id: ToolId) -> Result<Tool> {
    let vault = desk.vault()?;
    vault.tool(id).map(|stored| stored.entry.tool).or_else(|error| {
        let deleted = vault.deleted_tools(Some(toolset))?.into_iter().find(|deleted| deleted.id == id);
        Err(deleted.map_or(error, |deleted| message!("call-batch-tool-deleted", tool = deleted.name).into()))
    })
}

#[derive(Serialize, TS)]
struct Route {
    url: String,
    secret: Option<SecretSource>,
    kind: Option<SecretKind>,
}

fn route(CallTarget { source, tools, destination, unsaved, .. }: CallTarget) -> Result<Route> {
    let (tool, lookup) =
        (tools[0].tool(), SecretLookup::new(&source, tools.first(), &destination)?.with_unsaved(&unsaved));
    let kind = source.toolset().secret_kind(Some(tool));
    let secret = kind.as_ref().and_then(|kind| {
        // This runs as the form is edited, so the keyring is left alone wherever it can be.
        let typed = unsaved.contains_key(kind).then(|| lookup.find(kind).ok().flatten()).flatten();
        typed.map(|found| found.source).or_else(|| lookup.owner(kind).map(|owner| SecretSource::Stored { owner }))
    });
    Ok(Route { url: source.url(Some(tool), &destination)?, secret, kind })
}
