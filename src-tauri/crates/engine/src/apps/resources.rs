//! A toolset's resources, from an MCP server or a connector. Results are unmasked.

use serde::Deserialize;
use serde_json::{Value, json};
use tooldesk_core::{
    Finding, ProblemKind, Result, apps, json, message,
    model::{Destination, Failure},
    wire::{Masker, OutgoingRequest},
};
use ts_rs::TS;

use crate::{
    Desk, Job, Source,
    calls::{CallSecrets, SecretLookup},
    mcp,
};

/// How far the list is searched for an app's entry.
const MOST_PAGES: usize = 50;

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum ResourceRequest {
    Read { uri: String },
    List { cursor: Option<String> },
    Templates { cursor: Option<String> },
}

pub(super) struct Resources<'a> {
    desk: &'a Desk,
    job: &'a Job,
    source: Source,
    destination: &'a Destination,
    url: String,
    call_secrets: CallSecrets,
}

impl<'a> Resources<'a> {
    pub async fn of(desk: &'a Desk, job: &'a Job, source: &'a Source, destination: &'a Destination) -> Result<Self> {
        let source = source.ready_at(destination)?.value;
        let url = source.url(None, destination)?;
        let call_secrets = SecretLookup::new(&source, None, destination)?.for_call(job, &url, None).await?;
        Ok(Self { desk, job, source, destination, url, call_secrets })
    }

    /// For what has been read so far, which may have taken a new token.
    pub fn masker(&self) -> Result<Masker> {
        self.desk.tokens.hide_in(&self.call_secrets.masker);
        Ok(self.call_secrets.masker.clone().and(self.source.refreshed()?.fingerprints()?))
    }

    pub async fn ask(&self, request: &ResourceRequest) -> Result<Value> {
        match request {
            ResourceRequest::Read { uri } => self.read(uri).await,
            ResourceRequest::List { cursor } => self.page("resources/list", cursor.as_deref()).await,
            ResourceRequest::Templates { cursor } => self.page("resources/templates/list", cursor.as_deref()).await,
        }
    }

    pub async fn read(&self, uri: &str) -> Result<Value> {
        match self.source.toolset().rules().resource_request(&self.url, uri) {
            Some(outgoing) => self.fetch(&apps::check_uri(uri).and(outgoing)?).await,
            None => self.request("resources/read", json!({ "uri": uri })).await,
        }
    }

    /// The resource's entry in the list, or null: a server need not list an app, and a connector has no list.
    pub async fn entry(&self, uri: &str) -> Result<Value> {
        let mut cursor = None;
        for _ in (0..MOST_PAGES).filter(|_| self.has_list()) {
            let page = self.page("resources/list", cursor.as_deref()).await?;
            if let Some(entry) = page["resources"].as_array().into_iter().flatten().find(|entry| entry["uri"] == uri) {
                return Ok(entry.clone());
            }
            match page["nextCursor"].as_str() {
                Some(next) if cursor.as_deref() != Some(next) => cursor = Some(next.to_owned()),
                _ => break,
            }
        }
        Ok(Value::Null)
    }

    fn has_list(&self) -> bool {
        self.source.toolset().rules().connector().is_none()
    }

    async fn page(&self, method: &str, cursor: Option<&str>) -> Result<Value> {
        if !self.has_list() {
            return Err(message!("app-no-list").into());
        }
        self.request(method, Value::from_iter(cursor.map(|cursor| ("cursor", cursor)))).await
    }

    async fn request(&self, method: &str, params: Value) -> Result<Value> {
        mcp::request(self.desk, self.job, &self.source, self.destination, method, params).await
    }

    async fn fetch(&self, outgoing: &OutgoingRequest) -> Result<Value> {
        let prepared = outgoing.prepare(&self.call_secrets.secrets, self.desk.clock.now())?;
        let sent = self.desk.sender(&self.source)?.request(self.job, "app", &prepared, outgoing.timeout_s).await?;
        let reply = sent.outcome.map_err(Failure::into_error)?;
        if let Some(problem) = reply.findings().into_iter().find(Finding::is_error) {
            return Err(problem.message.because(ProblemKind::Failed));
        }
        if !reply.is_success() {
            return Err(message!("app-refused", status = reply.status).because(ProblemKind::Failed));
        }
        match json::parse_reply(&reply.text().unwrap_or_default()) {
            Err(error) if json::is_past_limit(&error) => Err(error.message.because(ProblemKind::Failed)),
            parsed => Ok(parsed.unwrap_or_default()),
        }
    }
}
