//! The database's format is the number of migrations that it has had.

pub(crate) mod from_format_1;

use rusqlite::Connection;
use tooldesk_core::{ProblemKind, Result, event, message};

use crate::{
    cipher::CipherKey,
    sql::{self, Sql},
};

/// A script, and then what SQL cannot do.
type Migration = (&'static str, fn(&Connection, &CipherKey) -> Result<()>);

const MIGRATIONS: [Migration; 2] =
    [(include_str!("1.sql"), |_, _| Ok(())), (include_str!("2.sql"), from_format_1::finish_migration)];

pub const FORMAT: usize = MIGRATIONS.len();

/// Refuses a later release's format.
pub fn format_of(db: &Connection) -> Result<usize> {
    let format = db.value::<u32>("PRAGMA user_version", [])? as usize;
    if format > FORMAT {
        return Err(message!("vault-newer").because(ProblemKind::Vault));
    }
    Ok(format)
}

/// Applies all that are still due, or none.
pub fn apply(db: &mut Connection, key: &CipherKey) -> Result<()> {
    let format = format_of(db)?;
    event!("vault_migration", from = format, to = FORMAT);
    if format == 0 {
        db.script("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL")?;
    }
    db.script("PRAGMA foreign_keys = OFF")?;
    let transaction = db.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate).map_err(sql::failure)?;
    for (script, finish) in &MIGRATIONS[format..] {
        transaction.script(script)?;
        finish(&transaction, key)?;
    }
    transaction.script(&format!("PRAGMA user_version = {FORMAT}"))?;
    transaction.commit().map_err(sql::failure)?;
    db.script("PRAGMA foreign_keys = ON")
}
