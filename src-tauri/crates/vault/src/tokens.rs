//! Tokens: secrets that Tooldesk got by itself. They are masked as any other, but are not listed or backed up, and go
//! when what they were got with changes.

use rusqlite::Connection;
use tooldesk_core::{
    Result,
    model::{Auth, Registration, SecretKind, SecretOwner, SecretSlot, TokenFacts, Tokens, ToolId, Toolset, ToolsetId},
};

use crate::{
    Claim, Vault,
    secrets::{Holder, SecretRow},
    sql::{Json, Sql, json, json_text},
};

impl Vault {
    /// It leaves the keyring alone.
    pub fn token_facts(&self, toolset: ToolsetId, slot: &SecretSlot) -> Result<Option<TokenFacts>> {
        Ok(SecretRow::find(&self.db(), toolset, slot)?.and_then(|row| row.token_facts))
    }

    /// Where it holds tokens or a registered client.
    pub fn token_slots(&self, toolset: ToolsetId) -> Result<Vec<SecretSlot>> {
        let sql = "SELECT slot FROM secrets WHERE toolset_id = ? AND token_facts IS NOT NULL";
        self.db().all(sql, [toolset.0], |row| json(row, 0))
    }

    /// `None` also for those that the keyring has lost, since others can be had.
    pub fn tokens(&self, toolset: ToolsetId, slot: &SecretSlot) -> Result<Option<(TokenFacts, Tokens)>> {
        // A writer deletes the old item only under this lock.
        let _lock = self.lock()?;
        let Some(row) = SecretRow::find(&self.db(), toolset, slot)? else { return Ok(None) };
        let tokens = row.value(&self.key, &self.keyring)?.and_then(|value| Tokens::read(value.expose()));
        Ok(row.token_facts.zip(tokens))
    }

    pub fn keep_tokens(
        &self,
        toolset: ToolsetId,
        slot: &SecretSlot,
        facts: &TokenFacts,
        tokens: &Tokens,
    ) -> Result<()> {
        self.write(|tx| {
            let spent = "DELETE FROM secrets WHERE toolset_id = ? AND token_facts ->> 'expires_at' < ?
                         AND NOT token_facts ->> 'has_refresh_token' AND token_facts ->> 'got_at' < ?2 - 86400000";
            tx.db.change(spent, (toolset.0, facts.got_at))?;
            let (slot, token_facts) = (slot.clone(), Some(facts.clone()));
            let row = SecretRow { toolset, slot, origins: Vec::new(), holder: Holder::Lost, token_facts };
            tx.store_secret(row, Some(&tokens.to_secret()))
        })
    }

    /// `None` also for one that the keyring has lost, since another can be made.
    pub fn registration(&self, toolset: ToolsetId, issuer: &str) -> Result<Option<Registration>> {
        let _lock = self.lock()?;
        let Some(row) = SecretRow::find(&self.db(), toolset, &registration_slot(issuer))? else { return Ok(None) };
        Ok(row.value(&self.key, &self.keyring)?.and_then(|value| Registration::read(value.expose())))
    }

    /// It is kept as tokens are.
    pub fn keep_registration(&self, toolset: ToolsetId, issuer: &str, client: &Registration) -> Result<()> {
        let (slot, token_facts) = (registration_slot(issuer), Some(TokenFacts::default()));
        let row = SecretRow { toolset, slot, origins: Vec::new(), holder: Holder::Lost, token_facts };
        self.write(|tx| tx.store_secret(row, Some(&client.to_secret())))
    }

    /// Whoever holds it is the only one to get or renew these tokens. `None` while another does.
    pub fn claim_tokens(&self, toolset: ToolsetId, slot: &SecretSlot) -> Result<Option<Claim>> {
        self.claim(&format!("tokens-{}", tooldesk_core::oauth::digest(&json_text(&(toolset, slot)))))
    }
}

fn registration_slot(issuer: &str) -> SecretSlot {
    SecretSlot { owner: SecretOwner::Toolset, kind: SecretKind::Registration { issuer: issuer.to_owned() } }
}

/// Those that were got with the secret in this slot.
pub fn forget_of_secret(db: &Connection, toolset: ToolsetId, slot: &SecretSlot) -> Result<()> {
    if !slot.kind.buys_tokens() {
        return Ok(());
    }
    let sql = "DELETE FROM secrets WHERE toolset_id = ? AND token_facts -> 'secret_owner' = json(?)";
    db.change(sql, (toolset.0, Json(&slot.owner))).map(drop)
}

pub fn forget_of_tool(db: &Connection, tool: ToolId) -> Result<()> {
    db.change("DELETE FROM secrets WHERE tool_id = ? AND token_facts IS NOT NULL", [tool.0]).map(drop)
}

/// Those that the change from `old` to `new` leaves without a use.
pub fn forget_outdated(db: &Connection, id: ToolsetId, old: &Toolset, new: &Toolset) -> Result<()> {
    // A toolset with no authentication takes OAuth because it has just signed in.
    if old.auth != new.auth && old.auth != Auth::None {
        db.change("DELETE FROM secrets WHERE toolset_id = ? AND tool_id IS NULL AND token_facts IS NOT NULL", [id.0])?;
    }
    for gone in &old.environments {
        if !new.environments.iter().any(|kept| (&kept.id, kept.address()) == (&gone.id, gone.address())) {
            db.change(
                "DELETE FROM secrets WHERE toolset_id = ? AND token_facts ->> 'environment' = ?",
                (id.0, &gone.id),
            )?;
        }
    }
    Ok(())
}
