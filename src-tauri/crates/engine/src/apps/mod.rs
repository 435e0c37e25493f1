//! MCP Apps: reading a tool's `ui://` resource, and the calls that its frame makes.

mod host;

pub(crate) use host::Host;
use serde::Serialize;
use serde_json::Value;
use tooldesk_core::{
    ErrorKind, Finding, Result,
    apps::{self, AppResource},
    json::{self, JsonText},
    message,
    model::{Destination, Failure, Permission, ToolsetId, Trigger},
    wire::Draft,
};
use ts_rs::TS;

use crate::{
    Desk, Job, Source, Words,
    calls::{Access, AgentCall, Keys},
};

#[derive(Clone, Debug, Serialize, TS)]
pub struct OpenApp {
    pub resource: AppResource,
    /// Where its frame loads it from, if it can be shown.
    pub url: Option<String>,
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
        let url = source.url(None, destination)?;
        let access = Keys::new(source, None, destination)?.access(job, &url, None).await?;
        let result = match source.toolset().rules().resource_request(&url, uri) {
            Some(draft) => self.fetch_resource(job, source, &access, &draft?).await?,
            None => crate::mcp::read_resource(self, job, source, destination, uri).await?,
        };
        let mut resource = AppResource::read(uri, &result);
        let masker = access.masker.for_definitions();
        if masker.finds_secret(&resource.html) {
            resource.findings.push(message!("app-holds-secret").warning());
        }
        let findings = resource.findings.iter_mut().flat_map(|finding| finding.message.args.values_mut());
        let texts = findings.chain([&mut resource.html, &mut resource.policy]).chain(&mut resource.origins);
        texts.for_each(|text| masker.mask_in_place(text));
        Ok(resource)
    }

    async fn fetch_resource(&self, job: &Job, source: &Source, access: &Access, draft: &Draft) -> Result<Value> {
        let sealed = draft.seal(&access.secrets, self.clock.now())?;
        let sent = job.unless_cancelled(self.sender(source)?.send(&sealed, draft.timeout_s)).await?;
        let reply = sent.outcome.map_err(Failure::into_error)?;
        if let Some(problem) = reply.findings().into_iter().find(Finding::is_error) {
            return Err(problem.message.because(ErrorKind::Failed));
        }
        if !reply.is_success() {
            return Err(message!("app-refused", status = reply.status).because(ErrorKind::Failed));
        }
        match json::parse_reply(&reply.text().unwrap_or_default()) {
            Err(error) if json::is_past_limit(&error) => Err(error.message.because(ErrorKind::Failed)),
            parsed => Ok(parsed.unwrap_or_default()),
        }
    }

    pub async fn open_app(
        &self,
        job: &Job,
        toolset: ToolsetId,
        destination: &Destination,
        uri: &str,
    ) -> Result<OpenApp> {
        let resource = self.read_app(job, &self.source(toolset)?, destination, uri).await?;
        let url = if resource.can_be_shown() { Some(self.apps.publish(&resource).await?) } else { None };
        Ok(OpenApp { resource, url })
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
            Ok(open) => return Ok(JsonText::compact(&call.make(job, job, &open).await?.to_mcp())),
        };
        call.refuse(job, tool.as_ref(), refusal.clone(), &Words::ENGLISH.say(&refusal.message));
        Err(refusal)
    }
}
