//! A toolset as of one moment: where its requests are passed on to, and what they are judged by.

use std::sync::Arc;

use indexmap::IndexSet;
use tooldesk_core::{
    Result,
    diagnosis::CapturedRequest,
    incoming::{IncomingCalls, Passage},
    message,
    model::{Destination, Run, SecretKind, ToolId},
    wire::{
        Fingerprints, Masker, Secrets,
        address::{self, Reach},
    },
};
use url::Url;

use super::PassTo;
use crate::{Desk, OpenTool, Source, calls::SecretLookup, sender::Sender};

/// A handler has this much longer than the slowest tool's timeout: the platform is the one to give up first.
const SPARE_S: u32 = 2;
/// History's id for the tool of a call that has none.
const NO_TOOL: ToolId = ToolId(0);

pub(super) struct Known {
    pub source: Source,
    pub revision: String,
    pub fingerprints: Arc<Fingerprints>,
    tools: Vec<OpenTool>,
}

#[derive(Clone)]
pub(super) struct Route {
    pub origin: Url,
    pub sender: Sender,
    pub timeout_s: u32,
}

impl Route {
    pub fn origin_text(&self) -> String {
        self.origin.origin().ascii_serialization()
    }
}

pub(super) fn revision_of(source: &Source) -> Result<String> {
    let Some((vault, id)) = source.in_vault() else { return Ok(String::new()) };
    crate::linked::follow(vault, id);
    vault.revision(id)
}

impl Known {
    /// Requests are held against the definitions as they are at `destination`.
    pub fn read(source: &Source, destination: Option<&Destination>) -> Result<Self> {
        // In this order, a change in between is seen at the next look.
        let (revision, source) = (revision_of(source)?, source.refreshed()?);
        // An environment that has gone is the route's to report.
        let at_destination = destination.and_then(|it| source.at(it).ok());
        let source = at_destination.map_or_else(|| source.at(&Destination::Own), Ok)?;
        let platform = source.toolset().platform;
        if !platform.can_listen() {
            return Err(message!("incoming-not-http", platform = platform.profile().label).into());
        }
        Ok(Self { tools: source.tools()?, fingerprints: source.fingerprints()?, source, revision })
    }

    pub fn masker(&self) -> Masker {
        Masker::default().and(self.fingerprints.clone())
    }

    /// A public URL is the tunnel itself, or production. So only one on this machine or its network counts.
    pub fn own_handler(&self, port: u16) -> Option<String> {
        let urls = self.tools.iter().filter_map(|open| self.source.url(Some(open.tool()), &Destination::Own).ok());
        let origins: IndexSet<_> = urls.filter_map(|url| address::origin_of(&url)).collect();
        let is_handler =
            |url: Url| !matches!(Reach::of_url(&url), Reach::Public | Reach::Refused) && !is_listener(&url, port);
        let mut handlers = origins.into_iter().filter(|origin| Url::parse(origin).is_ok_and(is_handler));
        handlers.next().filter(|_| handlers.next().is_none())
    }

    /// `port` is the listener's own.
    pub fn route(&self, desk: &Desk, pass_to: &PassTo, port: u16) -> Result<Option<Route>> {
        let Some(destination) = pass_to else { return Ok(None) };
        let Some(text) = self.source.origin(destination)?.or_else(|| self.own_handler(port)) else { return Ok(None) };
        let origin = address::parse_url(&text)?;
        if Reach::of_url(&origin) == Reach::Refused {
            return Err(message!("address-refused", host = origin.host_str().unwrap_or_default()).into());
        }
        if is_listener(&origin, port) {
            return Err(message!("incoming-to-itself", origin = text).into());
        }
        let profile = self.source.toolset().platform.profile();
        let of_tools = self.tools.iter().map(|open| open.tool().execution.timeout_s).max();
        let timeout_s = of_tools.filter(|_| profile.lets_choose_timeout()).unwrap_or(profile.timeout_s);
        Ok(Some(Route { origin, sender: desk.sender(&self.source)?, timeout_s: timeout_s.saturating_add(SPARE_S) }))
    }

    pub fn find<'a>(&'a self, request: &CapturedRequest) -> IncomingCalls<'a> {
        IncomingCalls::new(self.source.toolset(), &Vec::from_iter(self.tools.iter().map(OpenTool::tool)), request)
    }

    /// The tool of each call.
    pub fn tools_of<'a>(&'a self, found: &'a IncomingCalls) -> impl Iterator<Item = Option<&'a OpenTool>> {
        found
            .tools
            .iter()
            .map(|tool| self.tools.iter().find(|open| tool.is_some_and(|tool| tool.name == open.tool().name)))
    }

    pub fn lookup<'a>(&'a self, found: &'a IncomingCalls, destination: &'a Destination) -> Result<SecretLookup<'a>> {
        SecretLookup::new(&self.source, self.tools_of(found).flatten().next(), destination)
    }

    /// What a call of the first tool to this destination would sign with or send, and the signing secret before that.
    pub fn secrets(&self, found: &IncomingCalls, destination: &Destination) -> Result<Secrets> {
        let (lookup, mut secrets) = (self.lookup(found, destination)?, Secrets::new());
        // A platform gets its own tokens.
        let kind = self.source.toolset().secret_kind(found.first_tool()).filter(|kind| !kind.buys_tokens());
        let Some(kind) = kind else { return Ok(secrets) };
        let previous = lookup.find(&SecretKind::PreviousSigning).ok().flatten();
        secrets.extend(previous.map(|found| (SecretKind::PreviousSigning, found.secret)));
        secrets.extend(lookup.find(&kind)?.map(|found| (kind, found.secret)));
        Ok(secrets)
    }

    /// The masked run, and the id of each call's tool.
    pub fn judge(&self, passage: &Passage, destination: &Destination, masker: Masker) -> (Run, Vec<ToolId>) {
        let found = self.find(&passage.request);
        let run = passage.record(&found, &self.secrets(&found, destination), masker);
        let destination = self.source.current(destination.clone()).unwrap_or_else(|_| destination.clone());
        let tools = self.tools_of(&found).map(|open| open.and_then(|open| open.id).unwrap_or(NO_TOOL));
        (Run { destination, ..run }, tools.collect())
    }
}

pub(super) fn is_tool(id: &ToolId) -> bool {
    *id != NO_TOOL
}

fn is_listener(url: &Url, port: u16) -> bool {
    Reach::of_url(url).is_this_machine() && url.port_or_known_default() == Some(port)
}
