//! What surrounds pasted data. It is blanked, not cut, so that errors keep their line numbers.

use std::borrow::Cow;

/// The data inside a byte order mark, Markdown code fences, a printed HTTP response or server-sent events.
pub fn unwrapped(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    if text.trim_start().starts_with(['{', '[']) {
        return text.into();
    }
    let mut text = Cow::Borrowed(text);
    for unwrap in [fenced, response_body, event_data] {
        if let Some(inner) = unwrap(&text) {
            text = inner.into();
        }
    }
    text
}

fn fence_label(line: &str) -> Option<&str> {
    ['`', '~'].into_iter().find_map(|mark| {
        let label = line.trim_start_matches(mark);
        (line.len() - label.len() >= 3).then(|| label.trim())
    })
}

/// The first block of data and each later one with the same label. An indented fence belongs to a YAML description.
fn fenced(text: &str) -> Option<String> {
    let margin =
        text.lines().find(|line| !line.trim().is_empty()).map(|line| &line[..line.len() - line.trim_start().len()])?;
    let lines = || text.lines().map(|line| line.strip_prefix(margin).unwrap_or(line));
    let labels: Vec<_> = lines().filter_map(fence_label).step_by(2).collect();
    let is_yaml = |label: &str| matches!(label.to_ascii_lowercase().as_str(), "yaml" | "yml");
    let is_data = |label: &&&str| is_yaml(label) || label.to_ascii_lowercase().starts_with("json");
    let wanted = *labels.iter().find(is_data).or(labels.first())?;
    let (mut kept, mut open) = (String::with_capacity(text.len()), None);
    for line in lines() {
        match (fence_label(line), open) {
            (Some(_), Some(_)) => open = None,
            (Some(label), None) => {
                open = Some(label);
                kept.push_str(if label == wanted && is_yaml(label) { "---" } else { "" });
            }
            (None, Some(label)) if label == wanted => kept.push_str(line),
            (None, _) => {}
        }
        kept.push('\n');
    }
    Some(kept)
}

/// What follows the headers that `curl -i` prints.
fn response_body(text: &str) -> Option<String> {
    let head_lines = text.starts_with("HTTP/").then(|| text.lines().position(str::is_empty))??;
    Some(
        text.split_inclusive('\n')
            .enumerate()
            .map(|(index, line)| if index < head_lines { "\n" } else { line })
            .collect(),
    )
}

fn event_data(text: &str) -> Option<String> {
    let is_field = |line: &str| {
        let line = line.trim();
        line.is_empty() || ["data:", "event:", "id:", "retry:", ":"].iter().any(|field| line.starts_with(field))
    };
    fn data(line: &str) -> Option<&str> {
        line.trim_start().strip_prefix("data:")
    }
    let is_stream = text.lines().all(is_field) && text.lines().filter_map(data).any(|data| data.contains('{'));
    let payload = |line| data(line).filter(|data| data.trim() != "[DONE]").unwrap_or_default();
    is_stream.then(|| text.lines().flat_map(|line| ["     ", payload(line), "\n"]).collect())
}
