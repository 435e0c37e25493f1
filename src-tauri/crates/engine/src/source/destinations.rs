//! Where a source's calls go: its environments, and the URL at each destination.

use tooldesk_core::{
    Result, message,
    model::{Destination, Environment, Tool},
    platforms::ToolField,
    wire::address,
};

use super::Source;

impl Source {
    /// The URL that this tool's calls go to. Without a tool it is the toolset's own, as for a catalogue.
    /// Where the toolset has a program, its command line stands in for the URL.
    pub(crate) fn url(&self, tool: Option<&Tool>, destination: &Destination) -> Result<String> {
        let (toolset, blank) = (self.toolset(), Tool::default());
        let url = match self.is_expanded() {
            true => toolset.rules().endpoint(toolset, tool.unwrap_or(&blank)).into_owned(),
            false => self.scope(destination)?.url(tool.unwrap_or(&blank)),
        };
        let Some(origin) = self.origin(destination)? else { return Ok(url) };
        if url.trim().is_empty() && toolset.platform.profile().has(ToolField::Url) {
            return Err(message!("url-missing").into());
        }
        Ok(address::with_origin(&url, &origin))
    }

    /// The origin that replaces each URL's own, if one does.
    pub fn origin(&self, destination: &Destination) -> Result<Option<String>> {
        let origin = match destination {
            Destination::Origin { origin } => Some(address::parse_origin(origin)),
            _ => self.scope(destination)?.origin().transpose(),
        };
        if origin.is_some() && self.toolset().has_program() {
            return Err(message!("program-no-origin").into());
        }
        origin.transpose()
    }

    /// The destination with the name that its environment has now.
    pub(crate) fn current(&self, destination: Destination) -> Result<Destination> {
        let Destination::Environment { id, name } = &destination else { return Ok(destination) };
        self.environment(id, name).map(Destination::from)
    }

    pub(crate) fn environment(&self, id: &str, last_name: &str) -> Result<&Environment> {
        let found = self.written().environments.iter().find(|environment| environment.id == id);
        Ok(found.ok_or_else(|| message!("environment-gone", name = last_name))?)
    }

    pub fn environment_named(&self, name: &str) -> Result<&Environment> {
        let found = self.written().environments.iter().find(|environment| environment.name == name);
        Ok(found.ok_or_else(|| message!("no-such-environment", name = name))?)
    }
}
