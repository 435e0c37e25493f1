//! How long a busy server asks to be left alone.

use std::time::Duration;

use jiff::{Timestamp, fmt::rfc2822::DateTimeParser};

use super::complaint::Complaint;
use crate::wire::Reply;

/// What the server says, or else 2, 4 and 8 seconds.
pub(super) fn wait(reply: &Reply, complaint: &Complaint, waits_before: u32, now: Timestamp) -> Duration {
    let seconds = |text: &str| {
        let number = text.trim().parse::<f64>().ok().filter(|it| it.is_finite() && *it >= 0.0)?;
        Some(Duration::try_from_secs_f64(number).unwrap_or(Duration::MAX))
    };
    let date = |header| DateTimeParser::new().relaxed_weekday(true).parse_timestamp(reply.header(header)?).ok();
    // By the server's own clock, since this one may be wrong.
    let until_date =
        || Some(date("retry-after")?.duration_since(date("date").unwrap_or(now)).try_into().unwrap_or_default());
    (reply.header("retry-after").and_then(seconds))
        .or_else(until_date)
        .or_else(|| Some(seconds(reply.header("retry-after-ms")?)? / 1000))
        .or_else(|| seconds(complaint.retry_delay.as_deref()?.strip_suffix('s')?))
        .unwrap_or(Duration::from_secs(2 << waits_before))
}
