//! What a user runs and pastes so that an MCP client reaches `tooldesk serve`.

use std::{env, num::NonZeroU16};

use serde::{Deserialize, Serialize};
use tooldesk_core::{
    Finding, Result, message,
    model::{Destination, Permission, ToolId},
    names::{PORTABLE_TOOL, valid_and_distinct},
};
use ts_rs::TS;

use super::{
    clients::{Launch, McpClient, Shell},
    http,
};
use crate::{Source, own_env};

/// Clients start servers with a bare environment, and without these the vault and the keyring are not found. A terminal
/// has all but the first.
const PASSED_ON: [&str; 4] = ["TOOLDESK_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS"];

#[derive(Clone, Debug, Deserialize, TS)]
pub struct SetupChoices {
    pub client: McpClient,
    /// Without it the client starts the server, on standard input and output.
    pub port: Option<NonZeroU16>,
    /// For `--allow`. One that has gone, or no longer needs approval, is passed over.
    pub allowed: Vec<ToolId>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ClientSetup {
    /// With a port: what the user runs in a terminal.
    pub command: Option<String>,
    /// Absent if the client reaches no local server over HTTP.
    pub configuration: Option<String>,
    pub is_json: bool,
    pub findings: Vec<Finding>,
}

pub fn client_setup(source: &Source, destination: &Destination, choices: &SetupChoices) -> Result<ClientSetup> {
    let SetupChoices { client, port, .. } = *choices;
    let beside = env::current_exe().map(|path| path.with_file_name(format!("tooldesk{}", env::consts::EXE_SUFFIX)));
    let path = beside.ok().filter(|path| path.is_file());
    let mut findings = Vec::from_iter(path.is_none().then(|| message!("serve-setup-not-found").warning()));
    let passed_on = if port.is_some() { &PASSED_ON[..1] } else { &PASSED_ON };
    let launch = Launch {
        program: path.map_or("tooldesk".to_owned(), |path| path.to_string_lossy().into_owned()),
        args: arguments(source, destination, choices)?,
        env: passed_on.iter().filter_map(|name| Some(((*name).to_owned(), own_env::text(name)?))).collect(),
    };
    // Clients put it before the tools' names.
    let name = valid_and_distinct(&[&source.toolset().name], PORTABLE_TOOL).remove(0);
    let (command, configuration) = match port {
        Some(port) => (Some(launch.in_shell(Shell::OWN)), client.connecting(&name, &http::url(port.get()), Shell::OWN)),
        None => {
            let texts = launch.args.iter().chain([&launch.program]).chain(launch.env.values());
            let expanded = texts.filter(|text| client.expands(text));
            findings.extend(expanded.map(|text| message!("serve-setup-expanded", text = text).warning()));
            (None, Some(client.starting(&name, &launch, Shell::OWN)))
        }
    };
    Ok(ClientSetup { command, configuration, is_json: client.reads_json(), findings })
}

fn arguments(source: &Source, destination: &Destination, choices: &SetupChoices) -> Result<Vec<String>> {
    let mut args = vec!["serve".to_owned()];
    args.extend(choices.port.into_iter().flat_map(|port| ["--port".to_owned(), port.to_string()]));
    match destination {
        Destination::Own => {}
        Destination::Environment { name, .. } => args.push(format!("--env={name}")),
        Destination::Origin { origin } => args.push(format!("--origin={origin}")),
    }
    let tools = if choices.allowed.is_empty() { Vec::new() } else { source.tools()? };
    let ticked = tools.iter().filter(|open| open.id.is_some_and(|id| choices.allowed.contains(&id)));
    let guarded = ticked.map(|open| open.tool()).filter(|tool| tool.permission == Permission::NeedsApproval);
    let allowed =
        Vec::from_iter(guarded.filter(|it| source.toolset().left_out(it).is_none()).map(|it| it.name.as_str()));
    args.extend((!allowed.is_empty()).then(|| format!("--allow={}", allowed.join(","))));
    let name = &source.toolset().name;
    args.extend(name.starts_with('-').then(|| "--".to_owned()));
    args.push(name.clone());
    Ok(args)
}
