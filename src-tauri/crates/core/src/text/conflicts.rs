//! The markers that git leaves where a merge had a conflict.

use super::tree::margin;
use crate::{Result, message};

/// Git's markers are this long unless it is told otherwise.
const MARKER_LENGTH: usize = 7;

/// The sign of the marker that the line is, whatever its indentation.
fn marker(line: &str) -> Option<char> {
    let line = line.trim();
    let sign = line.chars().next().filter(|sign| "<|=>".contains(*sign))?;
    let label = line.trim_start_matches(sign);
    let is_marker =
        line.len() - label.len() >= MARKER_LENGTH && (label.is_empty() || sign != '=' && label.starts_with(' '));
    is_marker.then_some(sign)
}

/// Such a text is written in quotes on one line, where it is not taken for a conflict.
pub(super) fn has_marker(text: &str) -> bool {
    text.lines().any(|line| marker(line) == Some('<'))
}

/// Any marker at the start of a line is refused. Indented, as a formatter leaves them in a block of text, they count
/// only as a whole set, since a heading may be underlined.
pub fn refuse_conflicts(text: &str) -> Result<()> {
    let refusal = |index: usize| Err(message!("formats-conflict-markers", line = index + 1).into());
    let (mut opened, mut is_divided) = (None, false);
    for (index, line) in text.lines().enumerate() {
        match (marker(line), opened) {
            (None, _) => {}
            (Some(_), _) if margin(line).is_empty() => return refusal(opened.unwrap_or(index)),
            (Some('<'), _) => (opened, is_divided) = (Some(index), false),
            (Some('='), _) => is_divided = true,
            (Some('>'), Some(first)) if is_divided => return refusal(first),
            _ => {}
        }
    }
    Ok(())
}
