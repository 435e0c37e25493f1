//! Passphrase vaults on real SQLCipher. What needs a keyring is tested through the binaries, in `tests/`.

mod backup;
mod deleted;
mod history;
mod opening;
mod store;
mod trimming;

use tempfile::TempDir;
use tooldesk_core::model::{Secret, SecretKind, SecretOwner, SecretSlot, Tool, ToolId, Toolset, ToolsetId};
use tooldesk_vault::Vault;

fn passphrase() -> Secret {
    "correct horse".into()
}

/// A vault with the toolset `shop` and its tool `find`.
struct Shop {
    home: TempDir,
    vault: Vault,
    toolset: ToolsetId,
    tool: ToolId,
}

impl Shop {
    fn new() -> Self {
        let home = TempDir::new().unwrap();
        let vault = Vault::open(home.path(), Some(&passphrase())).unwrap();
        let (toolset, tool) = vault
            .write(|tx| {
                let toolset = tx.create_toolset(&Toolset { name: "shop".into(), ..Toolset::default() })?;
                Ok((toolset, tx.create_tool(toolset, &Tool::named("find").into())?))
            })
            .unwrap();
        Self { home, vault, toolset, tool }
    }

    fn open_again(&self) -> Vault {
        Vault::open(self.home.path(), Some(&passphrase())).unwrap()
    }

    fn slot(&self, kind: SecretKind) -> SecretSlot {
        SecretSlot { owner: SecretOwner::Tool { id: self.tool }, kind }
    }

    fn secret(&self, kind: SecretKind) -> Option<String> {
        self.vault.read_secret(self.toolset, &self.slot(kind)).unwrap().map(|secret| secret.expose().to_owned())
    }
}
