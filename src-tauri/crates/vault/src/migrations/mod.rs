//! The database's format is the number of migrations that it has had.

use rusqlite::Connection;
use tooldesk_core::{ErrorKind, Result, message};

use crate::sql::{self, Sql};

pub const MIGRATIONS: &[&str] = &[include_str!("1.sql")];

/// Refuses a format that `migrations` do not reach.
pub fn format_of(db: &Connection, migrations: &[&str]) -> Result<usize> {
    let format = db.value::<u32>("PRAGMA user_version", [])? as usize;
    if format > migrations.len() {
        return Err(message!("vault-newer").because(ErrorKind::Vault));
    }
    Ok(format)
}

/// Applies all that are still due, or none.
pub fn apply(db: &mut Connection, migrations: &[&str]) -> Result<()> {
    let format = format_of(db, migrations)?;
    if format == 0 {
        db.script("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL")?;
    }
    let transaction = db.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate).map_err(sql::failure)?;
    migrations[format..].iter().try_for_each(|migration| transaction.script(migration))?;
    transaction.script(&format!("PRAGMA user_version = {}", migrations.len()))?;
    transaction.commit().map_err(sql::failure)
}
