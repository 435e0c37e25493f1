use tooldesk_core::{
    apps::AppResource,
    json::JsonText,
    model::{CallResult, Destination, ToolsetId},
};

use crate::{
    apps::OpenApp,
    serve::{ClientSetup, client_setup},
};

commands! { |desk, job|
    read_app(toolset: ToolsetId, destination: Destination, uri: String) -> AppResource =
        desk.read_app(job, &desk.source(toolset)?, &destination, &uri).await;
    /// Reads the resource and serves it for a frame.
    open_app(toolset: ToolsetId, destination: Destination, uri: String) -> OpenApp = desk.open_app(job, toolset, &destination, &uri).await;
    /// A result in MCP's shape, for an app's frame.
    app_result(result: CallResult) -> JsonText = Ok(JsonText::compact(&result.to_mcp()));
    call_from_app(toolset: ToolsetId, destination: Destination, name: String, arguments: JsonText) -> JsonText =
        desk.call_from_app(job, toolset, destination, &name, arguments).await;
    /// How an MCP client starts `tooldesk serve` for this toolset.
    client_setup(toolset: ToolsetId, destination: Destination) -> ClientSetup = {
        let source = desk.source(toolset)?;
        client_setup(&source, &source.current(destination)?)
    };
}
