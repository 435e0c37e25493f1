//! `mcp-remote`, which lets a client that only starts programs reach a URL. Tooldesk calls that URL itself.

use serde_json::{Map, Value};

use super::{oauth, references::last_part, server::Entry};
use crate::{
    Result, message,
    model::{FixedValue, HttpPlace},
};

/// What may stand before the package's name.
const RUNNERS: [&str; 10] = ["npx", "bunx", "pnpx", "pnpm", "dlx", "cmd", "/c", "-y", "--yes", "-q"];

#[derive(Default)]
pub(super) struct Bridged {
    url: String,
    headers: Vec<FixedValue>,
    oauth: Map<String, Value>,
    /// The variables that no argument refers to.
    unused: Vec<String>,
}

/// `None` for any other command, and for one with an option that only the bridge can honour.
pub(super) fn read(command: &[String], variables: &[FixedValue]) -> Option<Bridged> {
    let is_runner = |word: &&String| {
        let program = last_part(word).trim_end_matches(".cmd").trim_end_matches(".exe");
        RUNNERS.contains(&word.as_str()) || RUNNERS.contains(&program)
    };
    let mut words = command.iter().skip_while(is_runner);
    words.next().filter(|package| package.split('@').next() == Some("mcp-remote"))?;
    let reference = |variable: &FixedValue| format!("${{{}}}", variable.name);
    let fill = |word: &String| {
        variables.iter().fold(word.clone(), |word, it| word.replace(&reference(it), it.value.as_deref().unwrap_or("")))
    };
    let unused = variables.iter().filter(|it| command.iter().all(|word| !word.contains(&reference(it))));
    let mut bridged = Bridged { unused: unused.map(|it| it.name.clone()).collect(), ..Bridged::default() };
    let mut words = words.map(fill);
    while let Some(word) = words.next() {
        match word.as_str() {
            "--allow-http" | "--debug" | "--silent" => {}
            "--transport" => drop(words.next()),
            "--header" => {
                let header = words.next()?;
                let (name, value) = header.split_once(':')?;
                bridged.headers.push(FixedValue::new(HttpPlace::Header, name.trim(), Some(value.trim().to_owned())));
            }
            "--static-oauth-client-info" | "--static-oauth-client-metadata" => {
                bridged.oauth.extend(serde_json::from_str::<Map<_, _>>(&words.next()?).ok()?);
            }
            // The port that the bridge's own sign-in comes back to.
            port if port.parse::<u16>().is_ok() => {
                bridged
                    .oauth
                    .insert("redirect_uri".to_owned(), format!("http://localhost:{port}/oauth/callback").into());
            }
            url if bridged.url.is_empty() && url.starts_with("http") => bridged.url = word,
            _ => return None,
        }
    }
    (!bridged.url.is_empty()).then_some(bridged)
}

impl Bridged {
    pub fn write_into(self, entry: &mut Entry) -> Result<()> {
        entry.set_address(&self.url, self.headers)?;
        if self.oauth.keys().any(|key| key != "redirect_uri") {
            entry.keys.insert("oauth".to_owned(), self.oauth.into());
            oauth::read(entry, "oauth");
        }
        entry.keys.extend(self.unused.into_iter().map(|name| (format!("env.{name}"), true.into())));
        entry.server.findings.push(message!("servers-bridge").note());
        Ok(())
    }
}
