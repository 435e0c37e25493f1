//! Deleting history, and giving its room back to the disk. Much is deleted in short transactions, so that memory stays
//! small and calls are recorded in between.

use std::{thread, time::Duration};

use rusqlite::Connection;
use tooldesk_core::{Result, limits::MIB, model::ToolsetId};

use super::unfiled;
use crate::{NoteScope, Vault, notes, sql::Sql};

/// The last answer of [`other_bytes`].
const OTHER_BYTES_NOTE: &str = "local.other_bytes";
/// SQLCipher's, which no vault changes.
const PAGE_BYTES: i64 = 4096;
/// The most that one piece deletes.
const PIECE_BYTES: i64 = 2 * MIB as i64;
const PIECE_RUNS: i64 = 100;
/// The most that one piece writes of the search index, and gives back to the disk.
const MERGED_PAGES: i64 = 64;
const RETURNED_PAGES: i64 = 512;
/// The lock is not fair: without a pause, the next piece would take it before a writer that waits.
const PAUSE: Duration = Duration::from_millis(2);
/// See [`Vault::delete_runs`].
const THINNING: i64 = 8;
const MOST_UNMERGED_BYTES: i64 = 16 * MIB as i64;
/// Beyond those that make room for what was just added.
const SPARE_STEPS: i64 = 16;

/// The runs to delete. Queued ones always stay.
#[derive(Clone, Copy)]
struct Selection {
    toolset: Option<ToolsetId>,
    until_moment: i64,
    /// Later ones were made since the work began.
    until_id: i64,
    /// One whose id is a multiple of this stays.
    sparing: i64,
}

/// What one piece deleted.
struct Piece {
    last_moment: i64,
    bytes: i64,
}

impl Selection {
    const ALL: Self = Self { toolset: None, until_moment: i64::MAX, until_id: i64::MAX, sparing: i64::MAX };

    /// The last run made always stays, however small the limit.
    fn for_limit(db: &Connection) -> Result<Self> {
        Ok(Self { until_id: last_id(db)? - 1, ..Self::ALL })
    }

    /// Deletes the oldest runs after a moment: at least one, and about `most_bytes` of their text.
    fn delete_piece(self, db: &Connection, after: i64, most_bytes: i64) -> Result<Option<Piece>> {
        let of_toolset = if self.toolset.is_some() { "toolset_id = ?5" } else { "?5 IS NULL" };
        let selected = format!(
            "FROM runs WHERE moment > ?1 AND moment <= ?2 AND +id <= ?3 AND id % ?4 AND {of_toolset}
             AND id NOT IN (SELECT run_id FROM deliveries)"
        );
        let until = |moment| (after, moment, self.until_id, self.sparing, self.toolset.map(|toolset| toolset.0));
        let oldest = format!("SELECT moment, bytes {selected} ORDER BY moment LIMIT {PIECE_RUNS}");
        let mut piece: Option<Piece> = None;
        for (last_moment, more) in db.all(&oldest, until(self.until_moment), |row| <(i64, i64)>::try_from(row))? {
            match piece.as_ref().map(|piece| piece.bytes + more) {
                Some(bytes) if bytes > most_bytes => break,
                bytes => piece = Some(Piece { last_moment, bytes: bytes.unwrap_or(more) }),
            }
        }
        if let Some(piece) = &piece {
            // In one statement, since the search index is flushed after each.
            db.change(&format!("DELETE {selected}"), until(piece.last_moment))?;
        }
        Ok(piece)
    }
}

impl Vault {
    /// Queued runs stay.
    pub fn clear_history(&self, toolset: Option<ToolsetId>) -> Result<()> {
        self.write_rows(|db| unfiled::clear(db, toolset))?;
        let until_id = last_id(&self.db())?;
        self.delete_runs(Selection { toolset, until_id, ..Selection::ALL }).map(drop)
    }

    /// Its history goes first, in pieces.
    pub fn delete_toolset(&self, id: ToolsetId) -> Result<()> {
        self.clear_history(Some(id))?;
        self.write(|writer| writer.delete_toolset(id))?;
        self.return_free_pages()
    }

    pub fn set_history_limit(&self, limit_bytes: Option<i64>) -> Result<()> {
        // The limit is stored last, or calls made meanwhile would each do a share of this work.
        limit_bytes.map_or(Ok(()), |limit| self.fit_history(limit))?;
        self.write_rows(|db| db.change("UPDATE history_size SET limit_bytes = ?", [limit_bytes]).map(drop))
    }

    /// After much was added at once.
    pub fn keep_history_limit(&self) -> Result<()> {
        let limit = limit(&self.db())?;
        limit.map_or(Ok(()), |limit| self.fit_history(limit))
    }

    fn fit_history(&self, limit: i64) -> Result<()> {
        // On a full disk they wait for the room that this makes.
        self.file_runs().ok();
        self.return_free_pages()?;
        loop {
            let (size, text, selection) = {
                let db = self.db();
                (disk_bytes(&db)?, text_bytes(&db)?, Selection::for_limit(&db)?)
            };
            if size <= limit {
                return Ok(());
            }
            // Runs differ in how much room their text takes, so a deep cut leaves some to spare and measures again.
            let share = limit as f64 / size as f64;
            let kept = text as f64 * if share < 0.25 { 2.0 * share } else { 0.97 * share };
            if !self.delete_runs(Selection { until_moment: self.newest_beyond(kept as i64)?, ..selection })? {
                return Ok(());
            }
        }
    }

    /// The moment of the newest run that does not fit, with all that are newer, in so many bytes of text.
    fn newest_beyond(&self, mut bytes: i64) -> Result<i64> {
        let page = "SELECT moment, bytes FROM runs WHERE moment < ? ORDER BY moment DESC LIMIT 1000";
        let mut reached = i64::MAX;
        loop {
            let runs = self.db().all(page, [reached], |row| <(i64, i64)>::try_from(row))?;
            if runs.is_empty() {
                return Ok(reached);
            }
            for (moment, size) in runs {
                (reached, bytes) = (moment, bytes - size);
                if bytes < 0 {
                    return Ok(reached);
                }
            }
        }
    }

    /// Says whether there were any.
    ///
    /// The search index drops deleted text only as it is merged, and a merge can be paused only by how much it writes.
    /// Over nothing but deleted text it would run to its end in one step. So each round spares an even share of the runs.
    fn delete_runs(&self, selection: Selection) -> Result<bool> {
        let (mut sparing, mut deleted, mut unmerged) = (1, false, 0);
        while sparing <= selection.until_id {
            if unmerged > MOST_UNMERGED_BYTES {
                unmerged = 0;
                self.merge_index()?;
            }
            sparing *= THINNING;
            let mut after = i64::MIN;
            self.in_pieces(|db| {
                let piece = Selection { sparing, ..selection }.delete_piece(db, after, PIECE_BYTES)?;
                let Some(Piece { last_moment, bytes }) = piece else { return Ok(false) };
                (after, deleted, unmerged) = (last_moment, true, unmerged + bytes);
                Ok(true)
            })?;
        }
        // Also when nothing was deleted: an earlier attempt may have been cut short here.
        self.merge_index()?;
        self.return_free_pages().map(|()| deleted)
    }

    fn merge_index(&self) -> Result<()> {
        // A negative count starts a merge of the whole index, and a positive one goes on with it.
        let mut pages = -MERGED_PAGES;
        self.in_pieces(|db| merge(db, std::mem::replace(&mut pages, MERGED_PAGES)))
    }

    pub(super) fn return_free_pages(&self) -> Result<()> {
        self.in_pieces(|db| return_pages(db, RETURNED_PAGES))?;
        // The file shrinks as its log is written back. If a reader is in the way, a later write does that.
        let (_lock, db) = (self.lock()?, self.db());
        let patience: i64 = db.value("PRAGMA busy_timeout", [])?;
        db.script("PRAGMA busy_timeout = 0")?;
        let written = db.all("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()));
        db.script(&format!("PRAGMA busy_timeout = {patience}")).and(written.map(drop))
    }

    /// Repeats `piece`, each time in a transaction of its own, while it says that it did something.
    fn in_pieces(&self, mut piece: impl FnMut(&Connection) -> Result<bool>) -> Result<()> {
        while self.write_rows_lightly(&mut piece)? {
            thread::sleep(PAUSE);
        }
        Ok(())
    }
}

/// Makes room for runs that were just added, if history is over its limit. A little is done each time, so no call waits long.
pub fn trim(db: &Connection, added_runs: usize) -> Result<()> {
    let Some(limit) = limit(db)? else { return Ok(()) };
    // The log lies beside the database for as long as that is open.
    let log_pages = (limit / 16 / PAGE_BYTES).clamp(64, 1000);
    let log_bytes = log_pages * PAGE_BYTES;
    db.script(&format!("PRAGMA wal_autocheckpoint = {log_pages}; PRAGMA journal_size_limit = {log_bytes}"))?;

    let mut other = notes::read(db, NoteScope::Vault, OTHER_BYTES_NOTE)?.and_then(|it| it.parse().ok()).unwrap_or(0);
    let mut is_measured = false;
    for _ in 0..SPARE_STEPS + 4 * added_runs as i64 {
        let excess = file_bytes(db)? - other - limit;
        if excess <= 0 {
            break;
        }
        if return_pages(db, (excess / PAGE_BYTES + 1).min(RETURNED_PAGES))? {
            continue;
        }
        // It is the tools that may have grown. No run is deleted on a guess.
        if !std::mem::replace(&mut is_measured, true) {
            other = other_bytes(db)?;
            notes::set(db, NoteScope::Vault, OTHER_BYTES_NOTE, Some(&other.to_string()))?;
        } else if !merge(db, MERGED_PAGES)? {
            let most_bytes = (text_bytes(db)? / 32).min(PIECE_BYTES);
            let Some(_) = Selection::for_limit(db)?.delete_piece(db, i64::MIN, most_bytes)? else { break };
        }
    }
    Ok(())
}

/// Inside a transaction that must be whole. One statement for them all would keep every page that it changes in memory.
pub fn delete_all_of(db: &Connection, toolset: ToolsetId) -> Result<()> {
    let (selection, mut after) = (Selection { toolset: Some(toolset), ..Selection::ALL }, i64::MIN);
    while let Some(piece) = selection.delete_piece(db, after, PIECE_BYTES)? {
        after = piece.last_moment;
    }
    notes::set(db, NoteScope::Vault, OTHER_BYTES_NOTE, None)
}

/// What history takes of the file, with its search index and the pages that it has left free.
pub fn disk_bytes(db: &Connection) -> Result<i64> {
    Ok(file_bytes(db)? - other_bytes(db)?)
}

/// What the other tables take, and a page for each of history's, which it has even when it is empty. It reads them whole,
/// so `trim` keeps the last answer.
fn other_bytes(db: &Connection) -> Result<i64> {
    let sql = "SELECT sum(iif(tbl_name = 'runs' OR tbl_name GLOB 'run_*', ?,
                   (SELECT pgsize FROM dbstat WHERE aggregate = TRUE AND name = tree.name)))
               FROM sqlite_schema AS tree WHERE rootpage > 0";
    db.value(sql, [PAGE_BYTES])
}

fn file_bytes(db: &Connection) -> Result<i64> {
    Ok(db.value::<i64>("PRAGMA page_count", [])? * PAGE_BYTES)
}

fn text_bytes(db: &Connection) -> Result<i64> {
    db.value("SELECT bytes FROM history_size", [])
}

pub fn limit(db: &Connection) -> Result<Option<i64>> {
    db.value("SELECT limit_bytes FROM history_size", [])
}

fn last_id(db: &Connection) -> Result<i64> {
    db.value("SELECT ifnull(max(id), 0) FROM runs", [])
}

/// Says whether there was anything to merge.
fn merge(db: &Connection, pages: i64) -> Result<bool> {
    let before = db.total_changes();
    db.change("INSERT INTO run_search (run_search, rank) VALUES ('merge', ?)", [pages])?;
    Ok(db.total_changes() - before > 1)
}

/// Says whether any were free.
fn return_pages(db: &Connection, most: i64) -> Result<bool> {
    Ok(!db.all(&format!("PRAGMA incremental_vacuum({most})"), [], |_| Ok(()))?.is_empty())
}
