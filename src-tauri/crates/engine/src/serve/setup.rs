//! The configuration that makes an MCP client start `tooldesk serve`.

use std::env;

use serde::Serialize;
use serde_json::{Map, Value, json};
use tooldesk_core::{Finding, Result, json::JsonText, model::Destination};
use ts_rs::TS;

use crate::Source;

/// Clients start servers with a bare environment, and without these the vault and the keyring are not found.
const PASSED_ON: [&str; 4] = ["TOOLDESK_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS"];

#[derive(Clone, Debug, Serialize, TS)]
pub struct ClientSetup {
    /// An `mcpServers` object, as most clients read it.
    pub configuration: JsonText,
    /// The command line was found beside this program. Otherwise the configuration counts on the PATH.
    pub found: bool,
    /// Why tools are left out of the list, or as warnings why only their output schemas are.
    pub problems: Vec<Finding>,
}

pub fn client_setup(source: &Source, destination: &Destination) -> Result<ClientSetup> {
    let toolset = source.toolset();
    let beside = env::current_exe().map(|path| path.with_file_name(format!("tooldesk{}", env::consts::EXE_SUFFIX)));
    let path = beside.ok().filter(|path| path.is_file());
    let mut args = vec!["serve".to_owned()];
    match destination {
        Destination::Own => {}
        Destination::Environment { name, .. } => args.push(format!("--env={name}")),
        Destination::Origin { origin } => args.push(format!("--origin={origin}")),
    }
    args.extend(toolset.name.starts_with('-').then(|| "--".to_owned()));
    args.push(toolset.name.clone());

    let command = path.as_ref().map_or("tooldesk".into(), |path| path.to_string_lossy());
    let mut server = json!({"command": command, "args": args});
    let variables: Map<_, _> =
        PASSED_ON.iter().filter_map(|name| Some(((*name).to_owned(), env::var(name).ok()?.into()))).collect();
    if !variables.is_empty() {
        server["env"] = Value::Object(variables);
    }
    Ok(ClientSetup {
        problems: super::listing::problems(source)?,
        configuration: JsonText::pretty(&json!({"mcpServers": {&toolset.name: server}})),
        found: path.is_some(),
    })
}
