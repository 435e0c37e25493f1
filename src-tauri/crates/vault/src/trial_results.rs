//! The results of trials. Rows are in the order of their writing, so the oldest go first.

use std::collections::HashMap;

use rusqlite::{Connection, Row};
use serde::{Deserialize, Serialize};
use tooldesk_core::{
    Result, limits,
    model::{Language, ToolsetId},
    trials::{Definitions, KeptRun, NewIds, TrialRecord},
};

use crate::{
    Vault,
    sql::{Json, Sql, json},
};

/// Results that can be compared with each other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrialSeries {
    pub toolset: ToolsetId,
    pub model: String,
    pub language: Language,
}

impl TrialSeries {
    fn with<'a>(&'a self, trial: &'a str) -> (i64, &'a str, &'a str, &'a str) {
        (self.toolset.0, &self.model, self.language.code(), trial)
    }
}

/// One run that has ended, with its trial's record as it is now.
pub struct EndedRun<'a> {
    pub series: &'a TrialSeries,
    pub record: &'a TrialRecord,
    /// It is its round's first, and replaces the runs before it.
    pub is_first: bool,
    pub definitions: &'a Definitions,
    pub number: usize,
    pub run: &'a KeptRun,
    /// The digest and the text of what was taken out of its request.
    pub offer: (&'a str, &'a str),
}

const OF_TRIAL: &str = "toolset_id = ?1 AND model = ?2 AND language = ?3 AND trial = ?4";

impl Vault {
    /// By their trials' ids.
    pub fn trial_records(&self, series: &TrialSeries) -> Result<HashMap<String, TrialRecord>> {
        let sql = "SELECT trial, record FROM trial_results WHERE toolset_id = ? AND model = ? AND language = ?";
        let key = (series.toolset.0, &series.model, series.language.code());
        Ok(self.db().all(sql, key, |row| Ok((row.get(0)?, json(row, 1)?)))?.into_iter().collect())
    }

    pub fn trial_definitions(&self, toolset: ToolsetId, digest: &str) -> Result<Option<Definitions>> {
        let sql = "SELECT definitions FROM trial_definitions WHERE toolset_id = ? AND digest = ?";
        self.db().one(sql, (toolset.0, digest), |row| json(row, 0))
    }

    /// With its trial's record, and what was taken out of its request.
    pub fn trial_run(
        &self,
        series: &TrialSeries,
        trial: &str,
        number: usize,
    ) -> Result<Option<(TrialRecord, KeptRun, String)>> {
        let sql = format!(
            "SELECT record, run, (SELECT tools FROM trial_offers WHERE toolset_id = ?1 AND digest = offer)
             FROM trial_runs JOIN trial_results USING (toolset_id, model, language, trial)
             WHERE {OF_TRIAL} AND number = ?5"
        );
        let (toolset, model, language, trial) = series.with(trial);
        let key = (toolset, model, language, trial, number as i64);
        self.db().one(&sql, key, |row| Ok((json(row, 0)?, json(row, 1)?, row.get(2)?)))
    }

    /// They are of one toolset. Where two processes run one trial at once, the one that began later is kept.
    pub fn keep_trial_runs(&self, runs: &[EndedRun]) -> Result<()> {
        let Some(first) = runs.first() else { return Ok(()) };
        let drop_oldest = "DELETE FROM trial_runs WHERE rowid IN (SELECT id FROM (
            SELECT rowid AS id, sum(octet_length(run)) OVER (ORDER BY rowid DESC) AS bytes
            FROM trial_runs WHERE toolset_id = ?) WHERE bytes > ?)";
        self.write_rows_lightly(|db| {
            runs.iter().try_for_each(|ended| keep(db, ended))?;
            db.change(drop_oldest, (first.series.toolset.0, limits::TRIAL_RUNS_KEPT_BYTES as i64)).map(drop)
        })
    }

    /// Drops the oldest results and definitions, and what nothing refers to.
    pub fn trim_trial_results(&self, toolset: ToolsetId) -> Result<()> {
        let (results, offers) = (limits::TRIAL_RESULTS_KEPT, limits::TRIAL_OFFERS_KEPT);
        let steps = format!(
            "DELETE FROM trial_results WHERE rowid IN (SELECT id FROM (
                SELECT rowid AS id, row_number() OVER (PARTITION BY trial ORDER BY rowid DESC) AS age
                FROM trial_results WHERE toolset_id = ?1) WHERE age > {results});
             DELETE FROM trial_offers WHERE toolset_id = ?1 AND digest NOT IN (
                SELECT offer FROM trial_runs WHERE toolset_id = ?1
                GROUP BY offer ORDER BY max(rowid) DESC LIMIT {offers});
             DELETE FROM trial_definitions WHERE toolset_id = ?1 AND digest NOT IN (
                SELECT value FROM trial_results, json_each(rests_on) WHERE toolset_id = ?1)"
        );
        self.write_rows(|db| steps.split(';').try_for_each(|step| db.change(step, [toolset.0]).map(drop)))
    }
}

fn keep(db: &Connection, ended: &EndedRun) -> Result<()> {
    let EndedRun { series, record, is_first, definitions, number, run, offer: (offer, tools) } = *ended;
    let (toolset, model, language, trial) = series.with(&record.trial.uid);
    if is_first {
        db.change(&format!("DELETE FROM trial_results WHERE {OF_TRIAL}"), series.with(trial))?;
        add_record(db, series, record)?;
    } else {
        let sql = format!("UPDATE trial_results SET record = ?5 WHERE {OF_TRIAL} AND record ->> 'round' = ?6");
        if db.change(&sql, (toolset, model, language, trial, Json(record), &record.round))? == 0 {
            return Ok(());
        }
    }
    // Both are large, so neither is even bound when it is there.
    let lacks = |table: &str, digest: &str| {
        let sql = format!("SELECT NOT EXISTS (SELECT 1 FROM {table} WHERE toolset_id = ? AND digest = ?)");
        db.value::<bool>(&sql, (toolset, digest))
    };
    if lacks("trial_definitions", &definitions.digest)? {
        add_definitions(db, series.toolset, definitions)?;
    }
    if lacks("trial_offers", offer)? {
        add_offer(db, series.toolset, offer, tools)?;
    }
    add_run(db, series, trial, number as i64, offer, run)
}

fn add_record(db: &Connection, series: &TrialSeries, record: &TrialRecord) -> Result<()> {
    let (toolset, model, language, trial) = series.with(&record.trial.uid);
    let values = (toolset, model, language, trial, Json(Vec::from_iter(record.rests_on())), Json(record));
    db.change("INSERT INTO trial_results VALUES (?, ?, ?, ?, ?, ?)", values).map(drop)
}

fn add_definitions(db: &Connection, toolset: ToolsetId, definitions: &Definitions) -> Result<()> {
    let values = (toolset.0, &definitions.digest, Json(definitions));
    db.change("INSERT INTO trial_definitions VALUES (?, ?, ?)", values).map(drop)
}

fn add_offer(db: &Connection, toolset: ToolsetId, digest: &str, tools: &str) -> Result<()> {
    db.change("INSERT INTO trial_offers VALUES (?, ?, ?)", (toolset.0, digest, tools)).map(drop)
}

fn add_run(db: &Connection, series: &TrialSeries, trial: &str, number: i64, offer: &str, run: &KeptRun) -> Result<()> {
    let (toolset, model, language, trial) = series.with(trial);
    let values = (toolset, model, language, trial, number, offer, Json(run));
    db.change("INSERT INTO trial_runs VALUES (?, ?, ?, ?, ?, ?, ?)", values).map(drop)
}

/// A row of one of these tables in a backup.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BackedUp {
    Definitions { toolset: ToolsetId, definitions: Definitions },
    Offer { toolset: ToolsetId, digest: String, tools: String },
    Record { series: TrialSeries, record: Box<TrialRecord> },
    Run { series: TrialSeries, trial: String, number: i64, offer: String, run: Box<KeptRun> },
}

type Read = fn(&Row) -> rusqlite::Result<BackedUp>;

impl BackedUp {
    /// Each row follows those that it refers to. A backup has no deleted trials.
    pub const QUERIES: [(&str, Read); 4] = [
        ("SELECT toolset_id, definitions FROM trial_definitions", |row| {
            Ok(Self::Definitions { toolset: ToolsetId(row.get(0)?), definitions: json(row, 1)? })
        }),
        ("SELECT toolset_id, digest, tools FROM trial_offers", |row| {
            Ok(Self::Offer { toolset: ToolsetId(row.get(0)?), digest: row.get(1)?, tools: row.get(2)? })
        }),
        (
            "SELECT toolset_id, model, json_quote(language), record FROM trial_results
             WHERE (toolset_id, trial) IN (SELECT toolset_id, uid FROM trials WHERE deleted_at IS NULL) ORDER BY rowid",
            |row| Ok(Self::Record { series: series_of(row)?, record: json(row, 3)? }),
        ),
        (
            "SELECT toolset_id, model, json_quote(language), trial, number, offer, run FROM trial_runs
             WHERE (toolset_id, trial) IN (SELECT toolset_id, uid FROM trials WHERE deleted_at IS NULL) ORDER BY rowid",
            |row| {
                let (trial, number, offer) = (row.get(3)?, row.get(4)?, row.get(5)?);
                Ok(Self::Run { series: series_of(row)?, trial, number, offer, run: json(row, 6)? })
            },
        ),
    ];

    pub fn restore(
        self,
        db: &Connection,
        toolsets: impl Fn(ToolsetId) -> Result<ToolsetId>,
        tools: NewIds,
    ) -> Result<()> {
        let moved = |series: TrialSeries| toolsets(series.toolset).map(|toolset| TrialSeries { toolset, ..series });
        match self {
            Self::Definitions { toolset, mut definitions } => {
                definitions.renumber(tools);
                add_definitions(db, toolsets(toolset)?, &definitions)
            }
            Self::Offer { toolset, digest, tools } => add_offer(db, toolsets(toolset)?, &digest, &tools),
            Self::Record { series, mut record } => {
                record.renumber(tools);
                add_record(db, &moved(series)?, &record)
            }
            Self::Run { series, trial, number, offer, mut run } => {
                run.renumber(tools);
                add_run(db, &moved(series)?, &trial, number, &offer, &run)
            }
        }
    }
}

fn series_of(row: &Row) -> rusqlite::Result<TrialSeries> {
    Ok(TrialSeries { toolset: ToolsetId(row.get(0)?), model: row.get(1)?, language: json(row, 2)? })
}
