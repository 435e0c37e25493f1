//! A toolset as an MCP server on standard input and output.

mod relay;
mod setup;

use std::time::Duration;

use rmcp::{
    ErrorData, RoleServer, ServerHandler, ServiceExt,
    model::{
        CallToolRequestParams, CallToolResponse, CallToolResult, Implementation, ListToolsResult,
        PaginatedRequestParams, ServerCapabilities, ServerConfig,
    },
    service::{RequestContext, ServerInitializeError},
};
use serde_json::Value;
pub use setup::{ClientSetup, client_setup};
use tokio::sync::mpsc;
use tooldesk_core::{
    Error, Result, formats,
    json::JsonText,
    message,
    model::{CallResult, Destination, Mode, Run, RunState, Tool, Toolset, Trigger},
    platforms::{self, Transport},
};

use self::relay::{Flight, Parked};
use crate::{
    Desk, Job, OpenTool, Source, Words,
    calls::{Caller, Options, Target},
};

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
    parked: Parked,
    /// Each call holds a clone until it is recorded.
    flying: mpsc::Sender<()>,
}

impl Desk {
    /// Serves until the client closes the input or the job is cancelled.
    pub async fn serve(&self, job: &Job, serving: Serving) -> Result<()> {
        let (flying, mut all_landed) = mpsc::channel(1);
        let server = Server { desk: self.clone(), operator: job.clone(), serving, parked: Parked::default(), flying };
        let ended = match server.serve_with_ct(rmcp::transport::stdio(), job.child_token()).await {
            Ok(running) => running.waiting().await.map(drop).map_err(|cause| cause.to_string()),
            Err(ServerInitializeError::ConnectionClosed(_) | ServerInitializeError::Cancelled) => Ok(()),
            Err(cause) => Err(cause.to_string()),
        };
        // Calls that the end has cancelled still go into history.
        tokio::time::timeout(Duration::from_secs(5), all_landed.recv()).await.ok();
        ended.map_err(|cause| message!("serve-failed", cause = cause).into())
    }
}

fn is_mcp(toolset: &Toolset) -> bool {
    matches!(toolset.rules().transport(), Transport::Mcp)
}

fn listed(toolset: &Toolset, tool: &Tool) -> Result<rmcp::model::Tool> {
    let mut entry = formats::mcp::write_tool(toolset, tool)?;
    if let Value::Object(members) = &mut entry {
        // This server has no resources, and only an MCP server's results are structured.
        members.shift_remove("_meta");
        if !is_mcp(toolset) {
            members.shift_remove("outputSchema");
        }
    }
    serde_json::from_value(entry).map_err(|cause| message!("serve-failed", cause = cause).into())
}

fn protocol_error(error: Error) -> ErrorData {
    ErrorData::internal_error(Words::ENGLISH.say(&error.message), None)
}

/// The result of a run's one call. Refused arguments come back with the schema, so that the caller can mend them.
pub(crate) fn result_of(caller: &Caller, mut run: Run) -> Result<CallResult> {
    let say = |finding: &tooldesk_core::Finding| match finding.pointer.as_deref() {
        None | Some("") => format!("- {}", Words::ENGLISH.say(&finding.message)),
        Some(pointer) => format!("- {pointer}: {}", Words::ENGLISH.say(&finding.message)),
    };
    let errors = || run.findings.iter().filter(|finding| finding.is_error()).map(say).collect::<Vec<_>>().join("\n");
    if run.state == RunState::Invalid {
        let schema = platforms::input_schema(caller.source.toolset().platform, caller.tools[0].tool())?;
        return Ok(CallResult::failure(Words::ENGLISH.say(&message!(
            "serve-invalid",
            violations = errors(),
            schema = schema
        ))));
    }
    let unanswered = match run.state {
        RunState::Cancelled => CallResult::failure(Words::ENGLISH.say(&message!("cancelled"))),
        // The agent goes on, whatever became of the attempt.
        _ if caller.tools[0].tool().execution.mode == Mode::Background => {
            CallResult { ok: true, ..CallResult::default() }
        }
        _ => CallResult::failure(errors()),
    };
    let result = run.calls.pop().and_then(|call| call.result);
    Ok(result.filter(|result| result.model_text.is_some() || !result.blocks.is_empty()).unwrap_or(unanswered))
}

impl Server {
    /// The tool as it is now: it may have been disabled or blocked since it was listed.
    fn offered(&self, name: &str) -> Result<(Source, OpenTool), ErrorData> {
        let source = self.serving.source.refreshed().map_err(protocol_error)?;
        let tool = source.tool_on_wire(name).ok().filter(|open| source.toolset().left_out(open.tool()).is_none());
        let unknown =
            || ErrorData::invalid_params(Words::ENGLISH.say(&message!("serve-unknown-tool", tool = name)), None);
        Ok((source, tool.ok_or_else(unknown)?))
    }

    fn start(&self, source: Source, tool: OpenTool, arguments: JsonText) -> Flight {
        let (desk, target) = (self.desk.clone(), Target::new(source, tool, self.serving.destination.clone()));
        let agreeing = self.serving.origins_agreed.then(|| self.operator.clone());
        let flying = self.flying.clone();
        Flight::start(self.operator.clone(), |job| async move {
            let _flying = flying;
            let call = async {
                let caller = desk.caller(agreeing.as_ref().unwrap_or(&job), target).await?;
                let run = caller.send(&job, &[arguments], Options::new(Trigger::Serve)).await?;
                let mut result = result_of(&caller, desk.withdraw_if_cancelled(&job, run)?)?;
                if !is_mcp(caller.source.toolset()) {
                    result.blocks.clear();
                }
                Ok(result)
            };
            call.await.unwrap_or_else(|error: Error| CallResult::failure(Words::ENGLISH.say(&error.message)))
        })
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("tooldesk", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let source = self.serving.source.refreshed().map_err(protocol_error)?;
        let (toolset, tools) = (source.toolset(), source.tools().map_err(protocol_error)?);
        let offered = tools.iter().map(OpenTool::tool).filter(|tool| toolset.left_out(tool).is_none());
        let entries = offered.filter_map(|tool| {
            let skip = |error: &Error| {
                self.operator.note(message!("serve-tool-skipped", tool = tool.name));
                self.operator.note(error.message.clone());
            };
            listed(toolset, tool).inspect_err(skip).ok()
        });
        Ok(ListToolsResult::with_all_items(entries.collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let arguments = JsonText::compact(&request.arguments.clone().unwrap_or_default().into());
        let call = format!("{} {}", request.name, arguments.as_str());
        let resumed = self.parked.resume(&call, &request);
        let (source, tool) = self.offered(&request.name)?;
        let flight = resumed?.unwrap_or_else(|| self.start(source, tool, arguments));
        match flight.attend(call, &self.parked, &context).await? {
            Ok(result) => Ok(read_as::<CallToolResult>(result.to_mcp())?.into()),
            Err(question) => Ok(question.into()),
        }
    }
}

fn read_as<T: serde::de::DeserializeOwned>(value: Value) -> Result<T, ErrorData> {
    serde_json::from_value(value).map_err(|cause| ErrorData::internal_error(cause.to_string(), None))
}
