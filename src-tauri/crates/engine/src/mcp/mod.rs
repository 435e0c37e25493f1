//! The MCP client: rmcp's lifecycles, over Tooldesk's own sender and programs.

mod authorisation;
mod call;
mod conversation;
mod duplex;
mod endpoint;
mod event_stream;
mod fault;
mod in_session;
mod link;
mod monitor;
mod opening;
mod pool;
mod record;
mod session;
mod settings;
mod status;
mod stdio;
mod streamable;

pub(crate) use call::call;
pub use monitor::SessionStatus;
pub(crate) use pool::Connections;
use serde_json::{Value, json};
use tooldesk_core::{
    ProblemKind, Result, json, limits, message,
    model::{Destination, Run},
};

use self::{conversation::Conversation, endpoint::Endpoint, fault::Fault, session::Session};
use crate::{
    Desk, Job, Source,
    calls::{CallSecrets, SecretLookup},
    lock,
};

/// A server that gives new cursors for ever is stopped here.
const MOST_PAGES: usize = 2_000;

/// One request of the toolset's own, in its kept session. The result is unmasked.
pub(crate) async fn request(
    desk: &Desk,
    job: &Job,
    source: &Source,
    destination: &Destination,
    method: &str,
    params: Value,
) -> Result<Value> {
    let source = &source.ready_at(destination)?.value;
    let url = source.url(None, destination)?;
    let lookup = SecretLookup::new(source, None, destination)?;
    let call_secrets = lookup.with_oauth(desk, &url, lookup.for_call(job, &url, None).await?)?;
    if let Some(program) = &call_secrets.program {
        program.agree(desk, job).await?;
    }
    let endpoint = Endpoint::new(desk, source, None, destination, &call_secrets)?;
    let mut run = Run::default();
    let mut conversation = Conversation::new(desk, job, endpoint, &call_secrets, &mut run);
    let result = conversation.request(method, params, &[]).await;
    conversation.end().await;
    result.map_err(|fault| fault.into_error(&call_secrets.masker))
}

/// What a server said of itself, and every page of its `tools/list`.
pub(crate) struct ListedTools {
    pub server: String,
    pub entries: Vec<Value>,
}

/// Leaves the last page's exchanges and the findings in `run`, unmasked.
pub(crate) async fn list_tools(
    desk: &Desk,
    job: &Job,
    source: &Source,
    destination: &Destination,
    call_secrets: &CallSecrets,
    run: &mut Run,
) -> Result<ListedTools> {
    let endpoint = Endpoint::new(desk, source, None, destination, call_secrets)?;
    let mut conversation = Conversation::new(desk, job, endpoint, call_secrets, run);
    let entries = read_pages(&mut conversation).await;
    if let Some(session) = conversation.session().filter(|_| entries.is_ok()) {
        session.link.monitor.set_tools_changed(false);
    }
    let server =
        call_secrets.masker.mask(&conversation.session().map(Session::server).unwrap_or_default()).into_owned();
    conversation.end().await;
    entries.map(|entries| ListedTools { server, entries }).map_err(|fault| fault.into_error(&call_secrets.masker))
}

async fn read_pages(conversation: &mut Conversation<'_>) -> Result<Vec<Value>, Fault> {
    let failed = |message: tooldesk_core::Message| Fault::from(message.because(ProblemKind::Failed));
    let (mut entries, mut cursors, mut bytes) = (Vec::new(), std::collections::HashSet::new(), 0);
    let (mut params, mut values) = (json!({}), 0);
    loop {
        conversation.run.exchanges.clear();
        // An empty cursor is one like any other, but some servers mean "no more" by it, and refuse it or start again.
        let may_be_past_end = params["cursor"] == "";
        let mut page = match conversation.request("tools/list", params, &[]).await {
            Err(fault) if may_be_past_end && fault.error.message.code == "mcp-error-response" => return Ok(entries),
            page => page?,
        };
        let Some(Value::Array(tools)) = page.get_mut("tools").map(Value::take) else {
            return Err(failed(message!("sync-no-list")));
        };
        if may_be_past_end && tools.first().is_none_or(|first| entries.contains(first)) {
            return Ok(entries);
        }
        values += tools.iter().map(json::count_values).sum::<usize>();
        if values > limits::VALUES {
            return Err(failed(json::too_many_values(limits::VALUES).message));
        }
        entries.extend(tools);
        limits::check_tool_count(entries.len()).map_err(|error| failed(error.message))?;
        bytes += conversation.run.last_reply().map_or(0, |reply| reply.size);
        if bytes > limits::IMPORT_BYTES {
            return Err(failed(message!("sync-too-large", limit = limits::IMPORT_BYTES / limits::MIB)));
        }
        match &page["nextCursor"] {
            Value::Null => return Ok(entries),
            cursor if may_be_past_end && cursor == "" => return Ok(entries),
            cursor if !cursors.insert(cursor.to_string()) || cursors.len() >= MOST_PAGES => {
                return Err(failed(message!("sync-endless-pages", count = cursors.len())));
            }
            cursor => params = json!({ "cursor": cursor }),
        }
    }
}
