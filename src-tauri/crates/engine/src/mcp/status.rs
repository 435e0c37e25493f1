//! A toolset's kept session as the window shows and steers it.

use std::collections::HashSet;

use serde_json::json;
use tooldesk_core::{
    Message, ProblemKind, Result, message,
    model::{Destination, SecretKind, ServerLine, ToolsetId},
};

use super::{SessionStatus, endpoint::Owner, lock, pool::Kept, settings::Settings};
use crate::{Desk, Job, Source};

impl Desk {
    pub fn session_status(&self, toolset: ToolsetId, destination: &Destination) -> SessionStatus {
        let all = lock(&self.mcp.kept);
        let kept = all.get(&Owner::Vault(toolset)).filter(|kept| kept.settings.is_for(destination));
        kept.and_then(|kept| kept.monitor()).map(|monitor| monitor.status()).unwrap_or_default()
    }

    pub fn session_log(&self, toolset: ToolsetId) -> Vec<ServerLine> {
        let monitor = lock(&self.mcp.kept).get(&Owner::Vault(toolset)).and_then(|kept| kept.monitor());
        monitor.map(|monitor| monitor.lines_after(0).0).unwrap_or_default()
    }

    /// Asks for the first page of tools too, since many a server checks the credential only then.
    pub async fn reconnect(&self, job: &Job, source: &Source, destination: &Destination) -> Result<()> {
        if let Some(toolset) = source.id() {
            self.disconnect_toolset(toolset).await;
        }
        super::request(self, job, source, destination, "tools/list", json!({})).await.map(drop)
    }

    pub async fn disconnect_toolset(&self, toolset: ToolsetId) {
        self.mcp.end_and_wait(&Owner::Vault(toolset), &message!("mcp-ended-by-user")).await;
    }

    /// Ends the sessions that what the vault says now would not open, whichever process changed it.
    pub(crate) fn end_outdated_sessions(&self) {
        let open = Vec::from_iter(lock(&self.mcp.kept).iter().filter_map(|(owner, kept)| match owner {
            Owner::Vault(id) if kept.has_sessions() => Some((*id, kept.settings.clone())),
            _ => None,
        }));
        for (toolset, settings) in open {
            match self.why_outdated(toolset, &settings) {
                Ok(None) => {}
                Ok(Some(why)) => self.mcp.end(&Owner::Vault(toolset), &why, false),
                // The vault may only be busy.
                Err(error) if error.kind == ProblemKind::Vault => {}
                // The toolset, its environment or the consent to its program is gone.
                Err(error) => self.mcp.end(&Owner::Vault(toolset), &error.message, true),
            }
        }
    }

    fn why_outdated(&self, toolset: ToolsetId, settings: &Settings) -> Result<Option<Message>> {
        let now = Settings::of(&self.source(toolset)?.with_given(settings.given.clone()), &settings.destination)?;
        let has_program = lock(&self.mcp.kept).get(&Owner::Vault(toolset)).is_some_and(Kept::has_program);
        if has_program && !self.vault()?.has_any_consent(toolset)? {
            return Err(message!("mcp-ended-withdrawn").into());
        }
        let slots = self.vault()?.token_slots(toolset)?.into_iter();
        let tokens: HashSet<_> = slots.filter(|slot| matches!(slot.kind, SecretKind::Tokens { .. })).collect();
        let mut all = lock(&self.mcp.kept);
        // A call may have opened a newer session meanwhile.
        let Some(kept) = all.get_mut(&Owner::Vault(toolset)).filter(|kept| kept.settings == *settings) else {
            return Ok(None);
        };
        let has_signed_out = !kept.tokens.is_subset(&tokens);
        kept.tokens = tokens;
        Ok(match () {
            () if now != *settings => Some(message!("mcp-ended-settings")),
            () => has_signed_out.then(|| message!("mcp-ended-signed-out")),
        })
    }
}
