//! SQLCipher connections, and queries that fail with the product's own errors.

use std::{path::Path, time::Duration};

use rusqlite::{
    Connection, ErrorCode, OpenFlags, OptionalExtension, Params, Row, ToSql,
    backup::Backup,
    types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef},
};
use serde::{Serialize, de::DeserializeOwned};
use tooldesk_core::{Problem, ProblemKind, Result, message};
use zeroize::Zeroizing;

use crate::{cipher::CipherKey, files};

/// Opens `path`, and makes it if it is missing. A wrong key shows only at the first query.
pub fn connect(path: &Path, key: &CipherKey) -> Result<Connection> {
    if !path.exists() {
        // SQLite would make it readable by all. Its journals take the permissions that the database has.
        files::open(path)?;
    }
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = Connection::open_with_flags(path, flags).map_err(failure)?;
    db.busy_timeout(Duration::from_secs(60)).map_err(failure)?;
    db.set_prepared_statement_cache_capacity(64);
    db.script("PRAGMA cipher_log_level = NONE")?;
    db.script(&Zeroizing::new(format!("PRAGMA key = \"x'{}'\"", *key.to_hex())))?;
    db.script("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA cache_size = -65536")?;
    Ok(db)
}

/// Copies the database as of one moment to `path`, encrypted with `key`.
pub fn copy(db: &Connection, path: &Path, key: &CipherKey) -> Result<()> {
    let mut copy = connect(path, key)?;
    let every_page = i32::MAX;
    Backup::new(db, &mut copy)
        .and_then(|backup| backup.run_to_completion(every_page, Duration::ZERO, None))
        .map_err(failure)?;
    copy.script("PRAGMA journal_mode = DELETE")
}

pub fn failure(error: rusqlite::Error) -> Problem {
    match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => message!("vault-disk-full"),
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => message!("vault-read-only"),
        Some(ErrorCode::SystemIoFailure) => message!("vault-disk-failed"),
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => message!("vault-damaged"),
        _ => message!("vault-failed", cause = error),
    }
    .because(ProblemKind::Vault)
}

pub trait Sql {
    fn script(&self, sql: &str) -> Result<()>;

    /// Gives the number of rows changed.
    fn change(&self, sql: &str, params: impl Params) -> Result<usize>;

    fn one<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>>;

    fn all<T>(&self, sql: &str, params: impl Params, read: impl FnMut(&Row) -> rusqlite::Result<T>) -> Result<Vec<T>>;

    /// The one value of a query that always has a row.
    fn value<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<T> {
        self.one(sql, params, |row| row.get(0))?.ok_or_else(|| failure(rusqlite::Error::QueryReturnedNoRows))
    }

    fn column<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<Vec<T>> {
        self.all(sql, params, |row| row.get(0))
    }
}

impl Sql for Connection {
    fn script(&self, sql: &str) -> Result<()> {
        self.execute_batch(sql).map_err(failure)
    }

    fn change(&self, sql: &str, params: impl Params) -> Result<usize> {
        self.prepare_cached(sql).and_then(|mut statement| statement.execute(params)).map_err(failure)
    }

    fn one<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        self.prepare_cached(sql).and_then(|mut statement| statement.query_row(params, read)).optional().map_err(failure)
    }

    fn all<T>(&self, sql: &str, params: impl Params, read: impl FnMut(&Row) -> rusqlite::Result<T>) -> Result<Vec<T>> {
        self.prepare_cached(sql).and_then(|mut statement| statement.query_map(params, read)?.collect()).map_err(failure)
    }
}

/// A column that holds one of the model's types as JSON.
pub struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(json_text(&self.0).into())
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(FromSqlError::other)
    }
}

pub fn json_text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the model's types have only text keys")
}

pub fn json<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    row.get(column).map(|Json(value)| value)
}
