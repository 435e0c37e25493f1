//! A toolset as an MCP server, on standard input and output or on a loopback port.

mod allowed;
mod clients;
mod http;
mod listing;
mod messages;
mod names;
mod notices;
mod relay;
mod server;
mod setup;
mod stdio;

use serde::Serialize;
use tooldesk_core::{
    Result, limits,
    model::{Destination, Toolset},
    platforms::Transport,
};

use self::server::ToolsetServer;
pub use self::{
    allowed::AllowedTools,
    clients::McpClient,
    http::{Port, TOKEN_VARIABLE, Token},
    listing::{ServedTools, served_tools},
    setup::{ClientSetup, SetupChoices, client_setup},
};
use crate::{Desk, Job, Source};

pub struct Serving {
    pub source: Source,
    pub destination: Destination,
    /// Secrets may be used on origins that they were not set for. Approval is still asked of the client.
    pub origins_agreed: bool,
    pub allowed: AllowedTools,
}

impl Desk {
    /// Serves on the port, or else on standard input until the client closes that. Cancelling the job ends both.
    pub async fn serve(&self, job: &Job, serving: Serving, port: Option<Port>) -> Result<()> {
        if serving.source.id().is_some() {
            self.vault()?.remember_secrets();
        }
        let server = ToolsetServer::new(self.clone(), job.clone(), serving);
        let ended = match port {
            Some(port) => {
                port.serve(server.clone(), job).await;
                Ok(())
            }
            None => stdio::serve(server.connection(), job).await,
        };
        server.end().await;
        ended
    }
}

pub(crate) fn is_mcp(toolset: &Toolset) -> bool {
    matches!(toolset.rules().transport(), Transport::Mcp)
}

/// Whether a client can take this in one message.
pub(crate) fn fits(content: &impl Serialize) -> bool {
    serde_json::to_writer(Room(limits::SERVED_BYTES), content).is_ok()
}

/// Counts down the bytes that are written to it, and fails when none are left.
struct Room(usize);

impl std::io::Write for Room {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0 = self.0.checked_sub(bytes.len()).ok_or(std::io::ErrorKind::StorageFull)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
