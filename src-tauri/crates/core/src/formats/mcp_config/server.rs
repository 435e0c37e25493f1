//! One server's entry, in any client's words. Its credentials are still in place: the import sweeps them out.

use serde_json::{Map, Value};

use super::{
    bridge, oauth,
    references::{Inputs, last_part},
    some_of,
};
use crate::{
    Finding, Message, Result,
    credentials::references_in,
    formats::ImportedSecret,
    limits, message,
    model::{Auth, FixedValue, HttpPlace, Secret, Toolset},
    platforms::{PlatformId, mcp},
    programs::{self, CommandLine},
};

const URLS: [&str; 5] = ["httpUrl", "serverUrl", "url", "baseUrl", "uri"];
const TYPES: [&str; 3] = ["type", "transport", "transportType"];
const ON_STDIO: [&str; 2] = ["stdio", "local"];
/// Without case and punctuation.
const ON_HTTP: [&str; 5] = ["http", "streamablehttp", "streamable", "sse", "remote"];
const APPROVALS: [&str; 4] = ["autoApprove", "alwaysAllow", "autoApproveTools", "trust"];
const TOOL_FILTERS: [&str; 6] =
    ["disabledTools", "excludeTools", "includeTools", "allowedTools", "enabledTools", "tools"];
const OTHER_KNOWN: &str =
    "name command args env environment envFile cwd headers oauth auth disabled enabled timeout description";

#[derive(Clone, Debug, Default)]
pub struct ConfiguredServer {
    pub toolset: Toolset,
    pub secrets: Vec<ImportedSecret>,
    /// Texts that the file itself marks as secret.
    pub marked: Vec<Secret>,
    pub findings: Vec<Finding>,
    /// Its client does not start it, so an import takes it only when it is picked.
    pub is_disabled: bool,
    /// The folder that it is for, where the file says.
    pub project: Option<String>,
}

fn type_of(entry: &Value) -> Option<String> {
    let stated = TYPES.iter().find_map(|key| entry[key].as_str())?;
    Some(stated.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_ascii_lowercase())
}

/// It has what only a server's entry has.
pub(super) fn is_marked(entry: &Value) -> bool {
    let url = URLS.iter().find_map(|key| entry[key].as_str());
    let is_mcp_url = url.is_some_and(|url| url.contains("mcp") || url.contains("/sse"));
    let is_remote = type_of(entry).is_some_and(|kind| ON_HTTP.contains(&kind.as_str()));
    entry.get("command").is_some() || is_mcp_url || url.is_some() && is_remote
}

/// For an entry with no key around it to say what it is.
pub(super) fn is_nothing_else(entry: &Value) -> bool {
    let is_known = |key: &String| {
        let mut known = OTHER_KNOWN.split(' ').chain(URLS).chain(TYPES).chain(APPROVALS).chain(TOOL_FILTERS);
        known.any(|known| known == key)
    };
    let is_more_than_a_command =
        entry.get("command").is_none() || entry.get("args").is_some() || entry.get("env").is_some();
    let has_only_known = entry.as_object().is_some_and(|members| members.keys().all(is_known));
    is_marked(entry)
        && has_only_known
        && (is_more_than_a_command || type_of(entry).is_some())
        && !entry["tools"][0].is_object()
}

/// The keys of an entry that have not been read yet.
pub(super) struct Entry<'a> {
    name: &'a str,
    pub keys: Map<String, Value>,
    inputs: &'a Inputs<'a>,
    pub server: ConfiguredServer,
}

impl ConfiguredServer {
    pub(super) fn read(name: &str, entry: &Value, inputs: &Inputs) -> Result<Self> {
        let mut keys = entry.as_object().cloned().ok_or(message!("servers-no-address", server = name))?;
        // Some clients have the command, or all that says how to connect, one level down.
        for key in ["command", "transport"] {
            if let Some(inner) = keys.get(key).and_then(Value::as_object).cloned() {
                keys.shift_remove(key);
                keys.extend(
                    inner.into_iter().map(|(key, it)| (if key == "path" { "command".into() } else { key }, it)),
                );
            }
        }
        let kind = type_of(&Value::Object(keys.clone()));
        keys.retain(|key, value| !value.is_null() && !TYPES.contains(&key.as_str()) && key != "name");
        let mut entry = Entry { name, keys, inputs, server: Self::default() };
        entry.server.toolset.platform = PlatformId::Mcp;
        let has_command = entry.keys.get("command").is_some_and(|command| command != "");
        match kind.as_deref() {
            Some(kind) if ON_HTTP.contains(&kind) && URLS.iter().any(|key| entry.keys.contains_key(*key)) => {
                entry.read_url()?;
            }
            Some(kind) if !ON_STDIO.contains(&kind) && !ON_HTTP.contains(&kind) => {
                return Err(message!("servers-other-transport", server = name, transport = kind).into());
            }
            _ if has_command => entry.read_command()?,
            _ => entry.read_url()?,
        }
        let Toolset { command, fixed, base_url, .. } = &entry.server.toolset;
        let texts = command.iter().chain(fixed.iter().filter_map(|it| it.value.as_ref())).chain([base_url]);
        if command.len() + fixed.len() > limits::SERVER_VALUES
            || texts.map(String::len).sum::<usize>() > limits::SERVER_BYTES
        {
            let (count, size) = (limits::SERVER_VALUES, limits::SERVER_BYTES / 1024);
            return Err(message!("servers-too-large", server = name, count = count, size = size).into());
        }
        Ok(entry.finish())
    }
}

impl Entry<'_> {
    /// A text, or a number or a switch as one, with the client's references rewritten.
    pub fn filled(&mut self, value: &Value) -> Option<String> {
        match value {
            Value::String(text) => Some(self.inputs.fill(text, &mut self.server.marked)),
            Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
            _ => None,
        }
    }

    fn wrong(&self, key: &str) -> Message {
        message!("servers-wrong-shape", server = self.name, key = key)
    }

    fn take_text(&mut self, key: &str) -> Result<Option<String>> {
        let Some(value) = self.keys.shift_remove(key) else { return Ok(None) };
        Ok(Some(self.filled(&value).ok_or_else(|| self.wrong(key))?))
    }

    /// One text is a whole command line, unless it is a program's path.
    fn take_words(&mut self, key: &str) -> Result<CommandLine> {
        let command = match self.keys.shift_remove(key) {
            None => Some(Vec::new()),
            Some(Value::Array(items)) => items.iter().map(|item| self.filled(item)).collect(),
            Some(line) => match self.filled(&line) {
                Some(path) if key == "command" && is_one_path(&path) => Some(vec![path.trim().to_owned()]),
                Some(line) => {
                    let mut split =
                        programs::split(&format!("{}{line}", if key == "command" { "" } else { "program " }))?;
                    split.command.drain(..usize::from(key != "command"));
                    return if split.has_open_quote { Err(self.wrong(key).into()) } else { Ok(split) };
                }
                None => None,
            },
        };
        Ok(CommandLine { command: command.ok_or_else(|| self.wrong(key))?, ..CommandLine::default() })
    }

    fn take_values(&mut self, key: &str, place: HttpPlace) -> Result<Vec<FixedValue>> {
        let Some(value) = self.keys.shift_remove(key).filter(|value| !is_idle(value)) else { return Ok(Vec::new()) };
        let members = value.as_object().ok_or_else(|| self.wrong(key))?;
        let mut values = Vec::new();
        for (name, value) in members.iter().filter(|(_, value)| !value.is_null()) {
            let text = self.filled(value).ok_or_else(|| self.wrong(&format!("{key}.{name}")))?;
            values.push(FixedValue::new(place, name, Some(text)));
        }
        Ok(values)
    }

    fn read_command(&mut self) -> Result<()> {
        let CommandLine { mut command, variables, .. } = self.take_words("command")?;
        let variable = |(name, value): (String, _)| FixedValue::new(HttpPlace::Env, name, Some(value));
        let mut variables: Vec<_> = variables.into_iter().map(variable).collect();
        if command.is_empty() {
            return Err(message!("servers-no-address", server = self.name).into());
        }
        command.extend(self.take_words("args")?.command);
        variables.extend(self.take_values("env", HttpPlace::Env)?);
        variables.extend(self.take_values("environment", HttpPlace::Env)?);
        if let Some(bridged) = bridge::read(&command, &variables) {
            return bridged.write_into(self);
        }
        // Such a value adds to the client's own list, which is not ours.
        let extends_path = |it: &mut FixedValue| {
            it.name.eq_ignore_ascii_case("path")
                && it.value.iter().flat_map(|it| references_in(it)).any(|(_, name)| name == it.name)
        };
        for dropped in variables.extract_if(.., extends_path) {
            self.keys.insert(format!("env.{}", dropped.name), true.into());
        }
        for name in passed_to_container(&command) {
            if variables.iter().all(|known| known.name != name) {
                variables.push(FixedValue::new(HttpPlace::Env, name, Some(format!("${{{name}}}"))));
            }
        }
        if let Some(path) = self.take_text("envFile")? {
            self.server.findings.push(message!("servers-env-file", path = path).warning());
        }
        let folder = self.take_text("cwd")?.unwrap_or_default();
        self.server.toolset = Toolset { command, folder, fixed: variables, ..self.server.toolset.clone() };
        Ok(())
    }

    fn read_url(&mut self) -> Result<()> {
        let key = URLS.into_iter().find(|key| self.keys.get(*key).is_some_and(|url| url != ""));
        let key = key.ok_or(message!("servers-no-address", server = self.name))?;
        let url = self.take_text(key)?.unwrap_or_default();
        let headers = self.take_values("headers", HttpPlace::Header)?;
        self.set_address(url.trim(), headers)?;
        ["oauth", "auth"].into_iter().for_each(|key| oauth::read(self, key));
        Ok(())
    }

    pub fn set_address(&mut self, url: &str, headers: Vec<FixedValue>) -> Result<()> {
        let scheme = url.split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
        if let Some(scheme) = scheme.filter(|it| !it.starts_with("http") && !it.contains('$')) {
            return Err(message!("servers-other-transport", server = self.name, transport = scheme).into());
        }
        url.clone_into(&mut self.server.toolset.base_url);
        for mut header in headers {
            // A web page has no-break spaces, and one after `Bearer` would hide the scheme.
            header.value = header.value.map(|value| value.replace('\u{a0}', " ").trim().to_owned());
            let problem = mcp::fixed_problems(std::slice::from_ref(&header)).next();
            match problem {
                None => self.server.toolset.fixed.push(header),
                Some(_) => self.server.findings.push(message!("servers-header-dropped", name = header.name).warning()),
            }
        }
        Ok(())
    }

    /// Reports each key that is left.
    fn finish(self) -> ConfiguredServer {
        let Self { name, mut keys, mut server, .. } = self;
        let mut switch = |key| keys.get(key).and_then(Value::as_bool).inspect(|_| drop(keys.shift_remove(key)));
        server.is_disabled = [("disabled", true), ("enabled", false), ("isActive", false)]
            .map(|(key, off)| switch(key) == Some(off))
            .contains(&true);
        let toolset = &mut server.toolset;
        if toolset.auth != Auth::None && toolset.fixed.iter().any(|it| it.is_at(HttpPlace::Header, "Authorization")) {
            (toolset.auth, server.secrets) = (Auth::None, Vec::new());
            keys.insert("oauth".to_owned(), true.into());
        }
        // A slash would end the toolset's name in `TOOLSET/TOOL`.
        toolset.name = if name.trim().is_empty() { made_up_name(toolset) } else { name.trim().replace('/', "-") };

        keys.retain(|key, value| !(is_idle(value) || key == "tools" && value[0] == "*"));
        let mut take = |wanted: &[&str]| {
            let found = wanted.iter().filter_map(|key| Some((key, keys.shift_remove(*key)?)));
            let spelled = found.map(|(key, value)| {
                let tools = value.as_array().into_iter().flatten().filter_map(|it| Some(it.as_str()?.to_owned()));
                some_of(&tools.collect::<Vec<_>>()).map_or_else(|| key.to_string(), |tools| format!("{key} ({tools})"))
            });
            some_of(&spelled.collect::<Vec<_>>())
        };
        server.findings.extend(take(&TOOL_FILTERS).map(|keys| message!("servers-tool-filter", keys = keys).warning()));
        server.findings.extend(take(&APPROVALS).map(|keys| message!("servers-approvals", keys = keys).note()));
        server.findings.extend(take(&["timeout"]).map(|_| message!("servers-timeout").note()));
        let rest = Vec::from_iter(keys.keys().cloned()).join(", ");
        server.findings.extend((!rest.is_empty()).then(|| message!("servers-keys-dropped", keys = rest).warning()));
        server
    }
}

/// It asks for nothing.
fn is_idle(value: &Value) -> bool {
    *value == false
        || value == ""
        || value.as_array().is_some_and(Vec::is_empty)
        || value.as_object().is_some_and(Map::is_empty)
}

/// A path may have spaces.
fn is_one_path(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    first.contains(['/', '\\']) && !first.contains(['=', '"']) && !first.starts_with('\'') && !line.contains(" -")
}

/// `-e NAME` hands a container one of its client's variables, and a program gets none of Tooldesk's.
fn passed_to_container(command: &[String]) -> Vec<&str> {
    let is_engine = |word: &String| ["docker", "podman"].contains(&last_part(word).trim_end_matches(".exe"));
    let arguments = command.iter().position(is_engine).map_or(&[][..], |start| &command[start..]);
    let passed = arguments.windows(2).filter(|pair| matches!(pair[0].as_str(), "-e" | "--env"));
    passed.map(|pair| pair[1].as_str()).filter(|it| is_name(it)).collect()
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_')
}

/// From its host or its package, for an entry that was pasted without its name.
fn made_up_name(toolset: &Toolset) -> String {
    let host = url::Url::parse(&toolset.base_url).ok().and_then(|url| Some(url.host_str()?.to_owned()));
    let is_package = |word: &&str| {
        (word.contains("mcp") || word.contains("server")) && !word.starts_with('-') && !word.contains(['=', ' '])
    };
    let words = || toolset.command.iter().filter(|word| !word.contains("://")).map(String::as_str);
    let word = words().find(is_package).or(words().next()).map(last_part);
    let name = word.and_then(|word| word.split(['@', ':']).find(|part| !part.is_empty()));
    host.unwrap_or_else(|| name.unwrap_or("mcp").to_owned())
}
