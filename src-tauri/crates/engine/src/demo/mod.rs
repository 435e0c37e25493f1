//! Sample toolsets, and a loopback endpoint that checks their requests as a real handler must.

mod endpoint;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tokio::sync::OnceCell;
use tooldesk_core::{
    ProblemKind, Result, formats, message,
    model::{Bundle, Secret, SecretOwner, SecretSlot, Tool, ToolId, Toolset, ToolsetId},
    platforms::SecretScope,
    wire::address,
};
use tooldesk_vault::{DEMO_NOTE, NoteScope, Writer};
use ts_rs::TS;

use crate::{
    Desk, Source,
    loopback::{self, Socket},
};

/// Signs and authenticates the demo's calls. It is public: it guards only made-up data on this machine.
pub const DEMO_SECRET: &str = "tooldesk-demo-secret";
const DEMO_TOKEN: &str = "demo-store-token-4711";
/// Where the sample files point until the endpoint has a port.
const SAMPLE_ORIGIN: &str = "http://127.0.0.1:1";
const SAMPLES: [&str; 3] =
    [include_str!("bridgemcp.yaml"), include_str!("senler.yaml"), include_str!("agentblit.yaml")];

#[derive(Default)]
pub(crate) struct Server {
    origin: OnceCell<String>,
}

/// The tool to try first.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Demo {
    pub origin: String,
    pub toolset: ToolsetId,
    pub tool: Option<ToolId>,
}

/// What the vault remembers, so that the samples work again after a restart.
#[derive(Default, Serialize, Deserialize)]
struct Installed {
    port: u16,
    /// In the order of the samples.
    toolsets: Vec<ToolsetId>,
}

/// The sample toolsets, pointing at `origin`.
pub fn samples(origin: &str) -> Vec<Bundle> {
    let read = |text: &str| formats::toolset_file::read(&text.replace(SAMPLE_ORIGIN, origin));
    let mut samples: Vec<_> =
        SAMPLES.iter().map(|text| read(text).expect("the samples are valid toolset files")).collect();
    // Derived from their names, so the endpoint knows its tenants without a vault.
    samples.iter_mut().for_each(|sample| sample.toolset.fill_ids());
    samples
}

impl Desk {
    /// Starts the endpoint once, on `port` if that is free, and returns its origin. It needs no vault.
    pub async fn serve_demo(&self, port: u16) -> Result<String> {
        let start = || async {
            let socket = match Socket::open(port).await {
                Ok(socket) => socket,
                Err(_) => Socket::open(0).await?,
            };
            let origin = loopback::origin(socket.port);
            socket.serve_until_exit(endpoint::router(Arc::clone(&self.clock)));
            Ok(origin)
        };
        let origin = self.demo.origin.get_or_try_init(start).await.cloned();
        origin
            .map_err(|cause: std::io::Error| message!("demo-no-port", cause = cause).because(ProblemKind::Unreachable))
    }

    pub async fn start_demo(&self) -> Result<Demo> {
        let (origin, toolsets) = self.point_samples_at_endpoint(true).await?;
        let first = self.vault()?.tools(toolsets[0], "", 0, 1)?.rows.first().map(|row| row.id);
        Ok(Demo { origin, toolset: toolsets[0], tool: first })
    }

    /// Starts the endpoint again if the vault still has a sample toolset, and says whether it did.
    pub(crate) async fn resume_demo(&self) -> Result<bool> {
        let vault = self.vault()?;
        let wanted = self.installed()?.toolsets.iter().any(|id| vault.toolset(*id).is_ok());
        if wanted {
            self.point_samples_at_endpoint(false).await?;
        }
        Ok(wanted)
    }

    fn installed(&self) -> Result<Installed> {
        let note = self.vault()?.note(NoteScope::Vault, DEMO_NOTE)?;
        Ok(note.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default())
    }

    async fn point_samples_at_endpoint(&self, add_missing: bool) -> Result<(String, Vec<ToolsetId>)> {
        let vault = self.vault()?;
        let before = self.installed()?;
        let origin = self.serve_demo(before.port).await?;
        let mut toolsets = Vec::new();
        for (index, sample) in samples(&origin).into_iter().enumerate() {
            let known = before.toolsets.get(index).copied();
            toolsets.push(match known.map(|id| (id, self.source(id))) {
                Some((id, Ok(source))) => move_sample(&source, &loopback::origin(before.port), &origin).map(|()| id)?,
                Some((id, Err(_))) if !add_missing => id,
                _ => self.add_sample(sample, &origin)?,
            });
        }
        let port = address::parse_url(&origin)?.port().unwrap_or_default();
        let note = serde_json::to_string(&Installed { port, toolsets: toolsets.clone() }).expect("it is plain data");
        vault.set_note(NoteScope::Vault, DEMO_NOTE, Some(&note))?;
        Ok((origin, toolsets))
    }

    fn add_sample(&self, mut sample: Bundle, origin: &str) -> Result<ToolsetId> {
        let vault = self.vault()?;
        let name = sample.toolset.name.clone();
        for number in 2.. {
            if vault.find_toolset(&sample.toolset.name)?.is_none() {
                break;
            }
            sample.toolset.name = format!("{name}-{number}");
        }
        vault.write(|tx| write_sample(tx, &sample, origin))
    }
}

fn write_sample(tx: &mut Writer, sample: &Bundle, origin: &str) -> Result<ToolsetId> {
    let id = tx.create_toolset(&sample.toolset)?;
    let tools = sample.tools.iter().map(|entry| tx.create_tool(id, entry)).collect::<Result<Vec<_>>>()?;
    sample.trials.iter().try_for_each(|trial| tx.put_trial(id, trial))?;
    let owners = match sample.toolset.platform.profile().secret_scope {
        SecretScope::Toolset => vec![SecretOwner::Toolset],
        SecretScope::Tool => tools.iter().map(|id| SecretOwner::Tool { id: *id }).collect(),
    };
    let mut secrets: Vec<_> = (owners.into_iter())
        .filter_map(|owner| Some((SecretSlot { owner, kind: sample.toolset.secret_kind(None)? }, DEMO_SECRET)))
        .collect();
    for (tool, entry) in tools.iter().zip(&sample.tools) {
        let kinds = entry.tool.protected().map(|value| value.kind);
        secrets.extend(kinds.map(|kind| (SecretSlot { owner: SecretOwner::Tool { id: *tool }, kind }, DEMO_TOKEN)));
    }
    for (slot, value) in secrets {
        tx.set_secret(id, &slot, &Secret::from(value), &[origin.to_owned()])?;
    }
    Ok(id)
}

/// Follows the endpoint to a new port. What the user has pointed elsewhere stays.
fn move_sample(source: &Source, from: &str, to: &str) -> Result<()> {
    let (Some((vault, id)), toolset) = (source.in_vault(), source.written()) else { return Ok(()) };
    if from == to {
        return Ok(());
    }
    let moved = |url: &str| (address::origin_of(url).as_deref() == Some(from)).then(|| address::with_origin(url, to));
    vault.write(|tx| {
        if let Some(base_url) = moved(&toolset.base_url) {
            tx.update_toolset(id, None, &Toolset { base_url, ..Toolset::clone(toolset) })?;
        }
        for stored in tx.all_tools(id)? {
            if let Some(url) = moved(&stored.entry.tool.url) {
                tx.update_tool(stored.id, None, &Tool { url, ..stored.entry.tool })?;
            }
        }
        Ok(())
    })?;
    let used_there = vault.secrets(id)?.into_iter().filter(|info| info.origins.iter().any(|origin| origin == from));
    used_there.into_iter().try_for_each(|info| vault.allow_origin(id, &info.slot, to))
}
