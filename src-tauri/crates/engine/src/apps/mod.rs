//! MCP Apps: reading a tool's `ui://` resource, and answering its frame.

mod host;
mod resources;

pub(crate) use host::Host;
pub(crate) use resources::ResourceRequest;
use resources::Resources;
use serde::Serialize;
use serde_json::Value;
use tooldesk_core::{
    ProblemKind, Result,
    apps::{self, AppResource, Said},
    formats,
    json::JsonText,
    message,
    model::{Destination, Permission, ToolsetId, Trigger},
};
use ts_rs::TS;

use crate::{Desk, Job, Source, Words, calls::AgentCall};

#[derive(Clone, Debug, Serialize, TS)]
pub struct OpenApp {
    pub resource: AppResource,
    /// Where its frame loads it from, if it can be shown.
    pub url: Option<String>,
    /// The tool as MCP lists it.
    pub tool: Option<JsonText>,
}

impl Desk {
    /// Reads and checks the resource. Secrets that it repeats are masked.
    pub async fn read_app(
        &self,
        job: &Job,
        source: &Source,
        destination: &Destination,
        uri: &str,
    ) -> Result<AppResource> {
        apps::check_uri(uri)?;
        let resources = Resources::of(self, job, source, destination).await?;
        let result = resources.read(uri).await?;
        let listed = if apps::declares_domains(uri, &result) { Ok(Value::Null) } else { resources.entry(uri).await };
        let mut resource = AppResource::read(uri, &result, listed.as_ref().unwrap_or(&Value::Null));
        match listed {
            Err(error) if error.kind == ProblemKind::Cancelled => return Err(error),
            Err(error) => resource.findings.extend([message!("app-list-failed").note(), error.message.note()]),
            Ok(_) => {}
        }
        let masker = resources.masker()?.for_definitions();
        if masker.finds_secret(&resource.html) {
            resource.findings.push(message!("app-holds-secret").warning());
        }
        let findings = resource.findings.iter_mut().flat_map(|finding| finding.message.args.values_mut());
        let texts = findings.chain([&mut resource.html, &mut resource.policy]).chain(&mut resource.origins);
        texts.for_each(|text| masker.mask_in_place(text));
        Ok(resource)
    }

    pub(crate) async fn open_app(
        &self,
        job: &Job,
        toolset: ToolsetId,
        destination: &Destination,
        uri: &str,
        tool: Option<&str>,
    ) -> Result<OpenApp> {
        let source = self.source(toolset)?;
        let resource = self.read_app(job, &source, destination, uri).await?;
        // An app is shown without its tool's definition if that has been renamed or deleted since the call.
        let written =
            tool.and_then(|name| formats::mcp::write_tool(source.toolset(), source.tool(name).ok()?.tool()).ok());
        let (mut tool, masker) = (written.as_ref().map(JsonText::compact), source.masker()?.for_definitions());
        tool.iter_mut().for_each(|tool| masker.mask_json(tool));
        let url = if resource.can_be_shown() { Some(self.apps.publish(&resource).await?) } else { None };
        Ok(OpenApp { resource, url, tool })
    }

    /// Whether an open app has declared that it shows this page in a frame of its own.
    pub fn app_may_frame(&self, url: &str) -> bool {
        self.apps.lets_frame(url)
    }

    /// An app's request about its own server's resources. The result is the server's, masked.
    pub(crate) async fn resources_for_app(
        &self,
        job: &Job,
        toolset: ToolsetId,
        destination: &Destination,
        request: &ResourceRequest,
    ) -> Result<JsonText> {
        let source = self.source(toolset)?;
        let resources = Resources::of(self, job, &source, destination).await?;
        apps::masked_resources(resources.ask(request).await?, &resources.masker()?)
    }

    /// What an app has said, as the window shows it. The user may have typed a secret into the app.
    pub(crate) fn said_by_app(&self, toolset: ToolsetId, said: &[Said]) -> Result<Vec<String>> {
        let masker = self.source(toolset)?.masker()?;
        Ok(said.iter().map(|it| masker.mask(&it.text()).into_owned()).collect())
    }

    /// A call from an app's frame to its own toolset, under the tool's visibility and permission. The result is MCP's.
    pub async fn call_from_app(
        &self,
        job: &Job,
        toolset: ToolsetId,
        destination: Destination,
        name: &str,
        arguments: JsonText,
    ) -> Result<JsonText> {
        let (desk, source, name) = (self.clone(), self.source(toolset)?, name.to_owned());
        let call = AgentCall {
            desk,
            source,
            destination,
            trigger: Trigger::App,
            name,
            unreadable: arguments.parse().ok().and_then(|value| apps::check_arguments(&value).err()),
            arguments,
            aliases: Default::default(),
        };
        let (tool, refusal) = match call.source.tool_on_wire(&call.name) {
            Err(error) => (None, error),
            Ok(open) if !open.tool().enabled || !open.tool().app.visible_to_app => {
                (Some(open), message!("app-tool-hidden", tool = call.name).into())
            }
            Ok(open) if open.tool().permission == Permission::Blocked => {
                (Some(open), message!("call-blocked", tool = call.name).into())
            }
            Ok(open) => return apps::reply_to_call(call.source.toolset(), &call.make(job, job, &open).await?.result),
        };
        call.refuse(job, tool.as_ref(), refusal.clone(), &Words::ENGLISH.say(&refusal.message));
        Err(refusal)
    }
}
