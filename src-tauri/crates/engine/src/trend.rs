//! A tool's latency and failures over its latest calls.

use serde::Serialize;
use tooldesk_core::{
    Result,
    model::{RunId, RunState, ToolId},
};
use tooldesk_vault::HistoryQuery;
use ts_rs::TS;

use crate::Desk;

const LATEST_CALLS: u32 = 100;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Trend {
    /// Oldest first.
    pub points: Vec<TrendPoint>,
    pub failures: usize,
    /// Of the calls that got a reply, as is `p95_ms`.
    pub median_ms: Option<f64>,
    pub p95_ms: Option<f64>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TrendPoint {
    pub run: RunId,
    pub started_at: i64,
    pub duration_ms: f64,
    pub failed: bool,
}

impl Desk {
    pub fn trend(&self, tool: ToolId) -> Result<Trend> {
        let query = HistoryQuery { tool: Some(tool), limit: LATEST_CALLS, ..HistoryQuery::default() };
        let mut rows = self.vault()?.history(&query)?;
        rows.retain(|row| matches!(row.state, RunState::Succeeded | RunState::Failed));
        let mut replied: Vec<_> = rows.iter().filter_map(|row| row.status.and(row.duration_ms)).collect();
        replied.sort_by(f64::total_cmp);
        let percentile = |percent: usize| replied.get((replied.len() * percent).div_ceil(100).checked_sub(1)?).copied();
        let points: Vec<_> = (rows.iter().rev())
            .map(|row| TrendPoint {
                run: row.id,
                started_at: row.started_at,
                duration_ms: row.duration_ms.unwrap_or(0.0),
                failed: row.state == RunState::Failed,
            })
            .collect();
        let failures = points.iter().filter(|point| point.failed).count();
        Ok(Trend { points, failures, median_ms: percentile(50), p95_ms: percentile(95) })
    }
}
