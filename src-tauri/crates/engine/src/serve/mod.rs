//! A toolset as an MCP server on standard input and output.

mod listing;
mod messages;
mod names;
mod relay;
mod setup;
mod stdio;

use std::{
    io,
    sync::{Arc, OnceLock},
    time::Duration,
};

use rmcp::{
    ErrorData, RoleServer, ServerHandler, ServiceExt,
    model::{
        CallToolRequestParams, CallToolResponse, CallToolResult, Implementation, ListToolsResult,
        PaginatedRequestParams, ServerCapabilities, ServerConfig,
    },
    service::{RequestContext, ServerInitializeError},
};
use serde::Serialize;
use serde_json::Value;
pub use setup::{ClientSetup, client_setup};
use tokio::sync::{Mutex, mpsc};
use tooldesk_core::{
    Error, Result,
    json::JsonText,
    limits, message,
    model::{CallResult, Destination, Toolset, Trigger},
    parameters::Aliases,
    platforms::Transport,
};

use self::{
    messages::Arguments,
    names::Names,
    relay::{Flight, Parked},
    stdio::Stdio,
};
use crate::{Desk, Job, OpenTool, Source, Words, calls::AgentCall};

pub struct Serving {
    pub source: Source,
    pub destination: Destination,
    /// Secrets may be used on origins that they were not set for. Approval is still asked of the client.
    pub origins_agreed: bool,
}

struct Server {
    desk: Desk,
    /// The person who started the server, who is told where calls go.
    operator: Job,
    serving: Serving,
    names: Names,
    parked: Parked,
    /// Each call holds a clone until it is recorded.
    flying: mpsc::Sender<()>,
    /// Starting a call blocks on the keyring and the disk. Calls start one to a turn of the runtime, so that those on
    /// their way are not kept waiting, and do not time out, behind a burst.
    turns: Arc<Mutex<()>>,
}

impl Desk {
    /// Serves until the client closes the input or the job is cancelled.
    pub async fn serve(&self, job: &Job, serving: Serving) -> Result<()> {
        let (flying, mut all_landed) = mpsc::channel(1);
        let server = Server {
            desk: self.clone(),
            operator: job.clone(),
            serving,
            names: Names::default(),
            parked: Parked::default(),
            flying,
            turns: Arc::default(),
        };
        let (unwritten, end) = (Arc::new(OnceLock::<io::Error>::new()), job.child_token());
        let ended = match server.serve_with_ct(Stdio::start(unwritten.clone(), end.clone()), end).await {
            Ok(running) => running.waiting().await.map(drop).map_err(|cause| cause.to_string()),
            Err(ServerInitializeError::ConnectionClosed(_) | ServerInitializeError::Cancelled) => Ok(()),
            Err(cause) => Err(cause.to_string()),
        };
        // Calls that the end has cancelled still go into history.
        tokio::time::timeout(Duration::from_secs(5), all_landed.recv()).await.ok();
        let ended = unwritten.get().map_or(ended, |cause| Err(cause.to_string()));
        ended.map_err(|cause| message!("serve-failed", cause = cause).into())
    }
}

pub(crate) fn is_mcp(toolset: &Toolset) -> bool {
    matches!(toolset.rules().transport(), Transport::Mcp)
}

/// Whether a client can take this in one message.
pub(crate) fn fits(content: &impl Serialize) -> bool {
    // Writing stops at the end of the room, which is never touched unless it is needed.
    serde_json::to_writer(vec![0; limits::SERVED_BYTES].as_mut_slice(), content).is_ok()
}

fn protocol_error(error: Error) -> ErrorData {
    ErrorData::internal_error(Words::ENGLISH.say(&error.message), None)
}

impl Server {
    /// The tool as it is now: it may have been disabled or blocked since it was listed. History gets the reason for a
    /// refusal, and the model only that there is no such tool.
    fn offered(&self, call: &AgentCall, is_new: bool) -> Result<OpenTool, ErrorData> {
        let unknown = message!("serve-unknown-tool", tool = shortened(&call.name));
        let told = Words::ENGLISH.say(&unknown);
        let (tool, reason) = match self.names.find(&call.source, &call.name) {
            Ok(open) => match call.source.toolset().left_out(open.tool()) {
                Some(reason) => (Some(open), reason),
                None => return Ok(open),
            },
            Err(error) if error.code() == "no-such-tool" => (None, message!("serve-tool-absent")),
            Err(error) => return Err(protocol_error(error)),
        };
        if is_new {
            call.refuse(&self.operator, tool.as_ref(), reason.into(), &told);
        }
        Err(ErrorData::invalid_params(told, None))
    }

    fn start(&self, mut call: AgentCall, tool: OpenTool, context: &RequestContext<RoleServer>) -> Flight {
        call.aliases = self.names.arguments(call.source.toolset(), tool.tool());
        call.arguments = call.aliases.resolve(&call.arguments);
        let agreeing = self.serving.origins_agreed.then(|| self.operator.clone());
        let (flying, turns) = (self.flying.clone(), self.turns.clone());
        Flight::start(self.operator.clone(), context, |job| async move {
            let _flying = flying;
            let turn = turns.lock().await;
            tokio::task::yield_now().await;
            drop(turn);
            let made = call.make(&job, agreeing.as_ref().unwrap_or(&job), &tool).await;
            made.unwrap_or_else(|error| CallResult::failure(Words::ENGLISH.say(&error.message)))
        })
    }
}

/// No tool has a name this long, and a client hangs up on an answer that is too large.
fn shortened(name: &str) -> &str {
    if name.len() > 1024 { "…" } else { name }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("tooldesk", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        request: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let start = request.and_then(|request| request.cursor).map_or(Ok(0), |cursor| cursor.parse());
        let start =
            start.map_err(|_| ErrorData::invalid_params(Words::ENGLISH.say(&message!("serve-cursor")), None))?;
        let source = self.serving.source.refreshed().map_err(protocol_error)?;
        listing::page(&source, &self.names, start, &self.operator).map_err(protocol_error)
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        mut context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Arguments { text, unreadable } = context.extensions.remove().unwrap_or_default();
        // An answer may come with the same arguments in another spelling.
        let asked =
            format!("{} {}", request.name, text.parse().map_or_else(|_| text.clone(), |it| JsonText::compact(&it)).0);
        let resumed = self.parked.resume(&asked, &request);
        let call = AgentCall {
            desk: self.desk.clone(),
            source: self.serving.source.refreshed().map_err(protocol_error)?,
            destination: self.serving.destination.clone(),
            trigger: Trigger::Serve,
            name: request.name.to_string(),
            arguments: text,
            aliases: Aliases::default(),
            unreadable,
        };
        // A call that was waiting for its answer records its own end.
        let tool = self.offered(&call, !matches!(resumed, Ok(Some(_))))?;
        let flight = match resumed {
            Ok(flight) => flight.unwrap_or_else(|| self.start(call, tool, &context)),
            Err(stale) => {
                let told = Words::ENGLISH.say(&stale);
                call.refuse(&self.operator, Some(&tool), stale.into(), &told);
                return Err(ErrorData::invalid_params(told, None));
            }
        };
        match flight.attend(asked, &self.parked, &context).await? {
            Ok(result) => Ok(read_as::<CallToolResult>(result.to_mcp())?.into()),
            Err(question) => Ok(question.into()),
        }
    }
}

fn read_as<T: serde::de::DeserializeOwned>(value: Value) -> Result<T, ErrorData> {
    serde_json::from_value(value).map_err(|cause| ErrorData::internal_error(cause.to_string(), None))
}
