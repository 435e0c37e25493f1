//! Answers MCP's requests, the same on either transport.

use std::{sync::Arc, time::Duration};

use rmcp::{
    ErrorData, RoleServer, ServerHandler,
    model::{
        CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
        PaginatedRequestParams, ServerCapabilities, ServerConfig,
    },
    service::RequestContext,
};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{Mutex, RwLock};
use tooldesk_core::{
    Problem, Result,
    json::JsonText,
    message,
    model::{CallResult, Trigger},
    parameters::Aliases,
};

use super::{
    Serving, is_mcp, listing,
    messages::ArgumentsText,
    names::Names,
    notices::SessionLevel,
    relay::{Flight, Parked},
};
use crate::{Desk, Job, OpenTool, Words, calls::AgentCall};

/// For the calls that the end has cancelled to go into history.
const RECORDED_WITHIN: Duration = Duration::from_secs(5);

/// What all clients share.
pub struct ToolsetServer {
    desk: Desk,
    /// The person who started the server, who is told where calls go.
    operator: Job,
    serving: Serving,
    names: Names,
    parked: Parked,
    /// Each call holds this for reading until it is recorded.
    flying: Arc<RwLock<()>>,
    /// Starting a call blocks on the keyring and the disk. Calls start one to a turn of the runtime, so that those on
    /// their way are not kept waiting, and do not time out, behind a burst.
    turns: Arc<Mutex<()>>,
}

/// The server as one client has it: for a session, or for one request of the stateless lifecycle.
pub struct Connection {
    server: Arc<ToolsetServer>,
    level: SessionLevel,
}

impl ToolsetServer {
    pub fn new(desk: Desk, operator: Job, serving: Serving) -> Arc<Self> {
        let (names, parked, flying, turns) = Default::default();
        Arc::new(Self { desk, operator, serving, names, parked, flying, turns })
    }

    pub fn connection(self: &Arc<Self>) -> Connection {
        Connection { server: self.clone(), level: SessionLevel::default() }
    }

    pub async fn end(&self) {
        self.parked.cancel_all();
        tokio::time::timeout(RECORDED_WITHIN, self.flying.write()).await.ok();
    }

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
        let tool = self.serving.allowed.apply(tool);
        call.aliases = self.names.arguments(call.source.toolset(), tool.tool());
        call.arguments = call.aliases.resolve(&call.arguments);
        let agreeing = self.serving.origins_agreed.then(|| self.operator.clone());
        let (flying, turns) = (self.flying.clone().try_read_owned(), self.turns.clone());
        Flight::start(self.operator.clone(), call.source.toolset().has_program(), context, |job| async move {
            let _flying = flying;
            let turn = turns.lock().await;
            tokio::task::yield_now().await;
            drop(turn);
            let made = call.make(&job, agreeing.as_ref().unwrap_or(&job), &tool).await;
            made.map_or_else(|error| CallResult::failure(Words::ENGLISH.say(&error.message)), |made| made.result)
        })
    }
}

/// No tool has a name this long, and a client hangs up on an answer that is too large.
fn shortened(name: &str) -> &str {
    if name.len() > 1024 { "…" } else { name }
}

fn protocol_error(error: Problem) -> ErrorData {
    ErrorData::internal_error(Words::ENGLISH.say(&error.message), None)
}

impl ServerHandler for Connection {
    fn get_info(&self) -> ServerConfig {
        let mut offered = ServerCapabilities::builder().enable_tools().build();
        offered.logging = is_mcp(self.server.serving.source.toolset()).then(Default::default);
        ServerConfig::new(offered).with_server_info(Implementation::new("tooldesk", env!("CARGO_PKG_VERSION")))
    }

    #[expect(deprecated, reason = "MCP has deprecated logging, and clients still use it")]
    async fn set_level(
        &self,
        request: rmcp::model::SetLevelRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<(), ErrorData> {
        self.level.set(request.level);
        Ok(())
    }

    /// rmcp asks only in order to hold a call's `Mcp-Param-…` headers against its arguments.
    fn get_tool(&self, name: &str) -> Option<rmcp::model::Tool> {
        let ToolsetServer { serving, names, .. } = &*self.server;
        listing::with_argument_headers(&serving.source.refreshed().ok()?, names, name)
    }

    async fn list_tools(
        &self,
        request: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let ToolsetServer { serving, names, operator, .. } = &*self.server;
        let start = request.and_then(|request| request.cursor).map_or(Ok(0), |cursor| cursor.parse());
        let start =
            start.map_err(|_| ErrorData::invalid_params(Words::ENGLISH.say(&message!("serve-cursor")), None))?;
        let source = serving.source.refreshed().map_err(protocol_error)?;
        listing::page(&source, names, start, operator).map_err(protocol_error)
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        mut context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let server = &self.server;
        let ArgumentsText { text, unreadable } = ArgumentsText::take(&mut context.extensions);
        // An answer may come with the same arguments in another spelling.
        let asked =
            format!("{} {}", request.name, text.parse().map_or_else(|_| text.clone(), |it| JsonText::compact(&it)).0);
        let resumed = server.parked.resume(&asked, &request);
        let call = AgentCall {
            desk: server.desk.clone(),
            source: server.serving.source.refreshed().map_err(protocol_error)?,
            destination: server.serving.destination.clone(),
            trigger: Trigger::Serve,
            name: request.name.to_string(),
            arguments: text,
            aliases: Aliases::default(),
            unreadable,
        };
        // A call that was waiting for its answer records its own end.
        let tool = server.offered(&call, !matches!(resumed, Ok(Some(_))))?;
        let flight = match resumed {
            Ok(flight) => flight.unwrap_or_else(|| server.start(call, tool, &context)),
            Err(stale) => {
                let told = Words::ENGLISH.say(&stale);
                call.refuse(&server.operator, Some(&tool), stale.into(), &told);
                return Err(ErrorData::invalid_params(told, None));
            }
        };
        match flight.attend(asked, &server.parked, &self.level, &context).await? {
            Ok(result) => Ok(for_clients(&result)?.into()),
            Err(question) => Ok(question.into()),
        }
    }
}

/// A client refuses a whole result for one block that MCP does not define, so such a block goes as text.
fn for_clients(result: &CallResult) -> Result<CallToolResult, ErrorData> {
    let mut result = result.to_mcp();
    for block in result["content"].as_array_mut().into_iter().flatten() {
        let is_defined = |block: &Value| ContentBlock::deserialize(block).is_ok();
        if is_defined(block) {
            continue;
        }
        // They alone may be what is wrong with it.
        if let Value::Object(members) = block {
            members.retain(|key, _| key != "annotations" && key != "_meta");
        }
        if !is_defined(block) {
            *block = json!({"type": "text", "text": block.to_string()});
        }
    }
    serde_json::from_value(result).map_err(|cause| ErrorData::internal_error(cause.to_string(), None))
}
