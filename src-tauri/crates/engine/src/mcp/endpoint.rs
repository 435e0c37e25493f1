//! A server, and how to prove who is calling it.

use std::sync::Arc;

use tooldesk_core::{
    Result,
    model::{Auth, Destination, Exchange, FixedValue, Outcome, Secret, SecretKind, Timings, Tool, ToolsetId},
    platforms::mcp::fixed_problems,
    programs::OutputLines,
    wire::{Header, Masker, OutgoingRequest, PreparedRequest, RedactedRequest, Secrets, address},
};

use super::settings::Settings;
use crate::{Clock, Desk, Source, calls::CallSecrets, programs::Program, sender::Sender};

/// Whose sessions these are. Two toolsets share none, even with one server.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Owner {
    Vault(ToolsetId),
    /// By the name in the file.
    File(String),
}

#[derive(Clone)]
pub(super) struct Endpoint {
    pub sender: Sender,
    pub clock: Arc<dyn Clock>,
    pub masker: Masker,
    pub owner: Owner,
    pub settings: Settings,
    /// A program's command line stands in for it.
    pub url: String,
    pub program: Option<Program>,
    auth: Auth,
    fixed: Vec<FixedValue>,
    secrets: Secrets,
}

impl Endpoint {
    /// Without a credential in `call_secrets`, requests go unauthenticated.
    pub fn new(
        desk: &Desk,
        source: &Source,
        tool: Option<&Tool>,
        destination: &Destination,
        call_secrets: &CallSecrets,
    ) -> Result<Self> {
        let toolset = source.toolset();
        // A program has its variables, and gets no request to put values in.
        let fixed = if call_secrets.program.is_some() { Vec::new() } else { toolset.fixed_values(tool) };
        if let Some(problem) = fixed_problems(&fixed).next() {
            return Err(problem.error().in_field("http.fixed").into());
        }
        let endpoint = Self {
            sender: desk.sender(source)?,
            clock: desk.clock.clone(),
            masker: call_secrets.masker.clone(),
            owner: source.id().map_or_else(|| Owner::File(toolset.name.clone()), Owner::Vault),
            settings: Settings::of(source, destination)?,
            url: match &call_secrets.program {
                Some(program) => program.line(),
                None => address::parse_url(&source.url(tool, destination)?)?.into(),
            },
            program: call_secrets.program.clone(),
            auth: toolset.possible_auth(tool),
            fixed,
            secrets: call_secrets.secrets.clone(),
        };
        if endpoint.program.is_none() {
            // A header that cannot be sent is bad input, and not a failed call.
            endpoint.prepare("POST", Vec::new(), None)?;
        }
        Ok(endpoint)
    }

    /// Requests carry this OAuth token from now on. A session outlives its tokens.
    pub fn set_token(&mut self, token: Secret) {
        self.secrets.insert(SecretKind::AccessToken, token);
    }

    fn has_same_secret(&self, other: &Self, kind: &SecretKind) -> bool {
        self.secrets.get(kind).map(|it| it.expose()) == other.secrets.get(kind).map(|it| it.expose())
    }

    pub fn has_same_token(&self, other: &Self) -> bool {
        self.has_same_secret(other, &SecretKind::AccessToken)
    }

    /// The same server and caller, though perhaps for a tool with fixed values of its own.
    /// The settings cover the URL and the authentication, but not a secret that is unsaved or comes from a variable.
    pub fn is_same_server(&self, other: &Self) -> bool {
        (&self.settings, &self.program) == (&other.settings, &other.program)
            && self.has_same_secret(other, &SecretKind::Credential)
    }

    /// Whether one session can serve both.
    pub fn is_same(&self, other: &Self) -> bool {
        self.is_same_server(other)
            && self.fixed == other.fixed
            && self.fixed.iter().all(|fixed| self.has_same_secret(other, &fixed.secret_kind()))
    }

    /// The record of a line for the program, whose outcome is not known yet.
    pub fn line_exchange(&self, line: String) -> Exchange {
        Exchange {
            started_at: self.clock.now().as_millisecond(),
            request: RedactedRequest {
                body: line.into(),
                ..RedactedRequest::new(RedactedRequest::STDIO, self.url.as_str())
            },
            signature: None,
            outcome: Outcome::Unknown,
            timings: Timings::default(),
        }
    }

    /// Masks what the program writes for people.
    pub fn output_lines(&self) -> OutputLines {
        OutputLines::new(&self.masker, self.secrets.values())
    }

    pub fn prepare(&self, method: &str, headers: Vec<Header>, body: Option<String>) -> Result<PreparedRequest> {
        self.prepare_for(&self.url, method, headers, body)
    }

    /// `url` is on the server's own origin.
    pub fn prepare_for(
        &self,
        url: &str,
        method: &str,
        headers: Vec<Header>,
        body: Option<String>,
    ) -> Result<PreparedRequest> {
        let kind = if matches!(self.auth, Auth::Oauth2(_)) { SecretKind::AccessToken } else { SecretKind::Credential };
        let auth = if self.secrets.contains_key(&kind) { &self.auth } else { &Auth::None };
        let mut request = RedactedRequest::new(method, url).authenticated(auth).with_fixed(&self.fixed);
        if let Some(body) = body {
            request = request.body("application/json", body);
        }
        let accept = Header::new("Accept", "application/json, text/event-stream");
        let request =
            [accept].into_iter().chain(headers).fold(request, |it, header| it.header(header.name, header.value));
        OutgoingRequest::unsigned(request, 0).prepare(&self.secrets, self.clock.now())
    }
}
