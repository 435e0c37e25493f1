//! What surrounds pasted data. It is blanked, not cut, so that errors keep their line numbers.

use std::{borrow::Cow, sync::LazyLock};

use regex::Regex;

/// The data inside a byte order mark, a terminal's colours, Markdown code fences, a printed HTTP response or server-sent events.
pub fn unwrapped(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    if text.trim_start().starts_with(['{', '[']) {
        return text.into();
    }
    // Only where no line ends otherwise is a lone CR a line end.
    let mut text = if text.contains('\n') { Cow::Borrowed(text) } else { text.replace('\r', "\n").into() };
    for unwrap in [uncoloured, fenced, response_body, event_data] {
        if let Some(inner) = unwrap(&text) {
            text = inner.into();
        }
    }
    text
}

fn uncoloured(text: &str) -> Option<String> {
    static CODE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\x1b(?:\[[0-9;:?]*[mKhl]|\(B)").expect("the pattern is valid"));
    text.contains('\x1b').then(|| CODE.replace_all(text, "").into_owned())
}

fn fence_label(line: &str) -> Option<&str> {
    ['`', '~'].into_iter().find_map(|mark| {
        let label = line.trim_start_matches(mark);
        (line.len() - label.len() >= 3).then(|| label.trim())
    })
}

/// What a pair of code fences holds.
struct Block<'a> {
    label: &'a str,
    /// The line of its opening fence, where `body` starts.
    line: usize,
    body: String,
}

impl Block<'_> {
    fn is_yaml(&self) -> bool {
        matches!(self.label.to_ascii_lowercase().as_str(), "yaml" | "yml")
    }
}

/// The first block of data and each later one with the same label.
fn fenced(text: &str) -> Option<String> {
    let blocks = blocks(text);
    let is_data = |block: &&Block| block.is_yaml() || block.label.to_ascii_lowercase().starts_with("json");
    let wanted = blocks.iter().find(is_data).or(blocks.first())?.label;
    joined(blocks.iter().filter(|block| block.label == wanted))
}

/// The fenced blocks whose text passes the test, if there are any.
pub fn fenced_where(text: &str, test: impl Fn(&str) -> bool) -> Option<String> {
    joined(blocks(text.trim_start_matches('\u{feff}')).iter().filter(|block| test(&block.body)))
}

/// An indented fence belongs to a YAML description.
fn blocks(text: &str) -> Vec<Block<'_>> {
    let first = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let margin = &first[..first.len() - first.trim_start().len()];
    let (mut blocks, mut open) = (Vec::new(), None::<Block>);
    for (number, line) in text.lines().map(|line| line.strip_prefix(margin).unwrap_or(line)).enumerate() {
        match (fence_label(line), &mut open) {
            (Some(_), Some(_)) => blocks.extend(open.take()),
            (Some(rest), None) if rest.ends_with("```") => blocks.push(one_line_block(line, number)),
            (Some(label), None) => open = Some(Block { label, line: number, body: String::new() }),
            (None, Some(block)) => block.body.extend(["\n", line]),
            (None, None) => {}
        }
    }
    blocks.extend(open);
    blocks
}

/// A chat or a one-line field drops the line ends around the fences.
fn one_line_block(line: &str, number: usize) -> Block<'_> {
    let unclosed = line.trim_end().trim_end_matches('`');
    let inner = unclosed.trim_start_matches(['`', '~']);
    let (word, rest) = inner.split_at(inner.find(|letter: char| !letter.is_ascii_alphanumeric()).unwrap_or(0));
    let is_label = word != "curl" && rest.starts_with([' ', '{', '[']);
    let (label, data) = if is_label { (word, rest) } else { ("", inner) };
    Block { label, line: number, body: " ".repeat(unclosed.len() - data.len()) + data }
}

fn joined<'a>(blocks: impl Iterator<Item = &'a Block<'a>>) -> Option<String> {
    let (mut kept, mut line) = (None::<String>, 0);
    for block in blocks {
        let start = if block.is_yaml() && block.body.starts_with('\n') { "---" } else { "" };
        kept.get_or_insert_default().extend(["\n".repeat(block.line - line).as_str(), start, block.body.as_str()]);
        line = block.line + block.body.matches('\n').count();
    }
    kept.map(|kept| kept + "\n")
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
