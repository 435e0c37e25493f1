//! Decides what to cover so that no secret shows and JSON stays JSON, also inside a string or on a line of a stream.

use std::ops::Range;

use serde::de::IgnoredAny;

use super::{
    HIDDEN,
    escapes::{Escape, Unescaped},
    patterns::Look,
    search::{SecretMatch, SecretSearch, is_base64},
};

/// A string inside more strings than this is covered whole, which bounds the work.
const DEEPEST_STRING: u32 = 6;
/// Base64 that is longer is an image or a file, in which a few letters mean nothing.
const LONGEST_WORD: usize = 4096;

/// A stretch of text that the mask replaces.
pub struct Cover {
    pub range: Range<usize>,
    /// Where it replaces JSON other than a string's text: inside how many JSON strings that is.
    json_depth: Option<u32>,
}

impl Cover {
    fn text(range: Range<usize>) -> Self {
        Self { range, json_depth: None }
    }

    pub fn moved(&self, range: Range<usize>) -> Self {
        Self { range, ..*self }
    }

    pub fn any_over(covers: &[Self], range: &Range<usize>) -> bool {
        let next = covers.get(covers.partition_point(|cover| cover.range.end <= range.start));
        next.is_some_and(|cover| cover.range.start < range.end)
    }

    pub fn write(&self, masked: &mut String) {
        let quote = self.json_depth.map_or(String::new(), |depth| "\\".repeat((1 << depth) - 1) + "\"");
        masked.extend([&quote, HIDDEN, &quote]);
    }
}

/// In order, and none overlapping. A lone number is JSON only where `is_json` says so. Without `hits`, which were too
/// many, the text is covered whole.
pub fn covers(search: SecretSearch, text: &[u8], hits: Option<&[SecretMatch]>, is_json: bool) -> Vec<Cover> {
    let mut covers = Vec::new();
    let is_whole_json = |text: &[u8]| serde_json::from_slice::<IgnoredAny>(text).is_ok();
    if hits.is_some_and(<[SecretMatch]>::is_empty) {
        return covers;
    }
    let is_json =
        (is_json || matches!(text.trim_ascii_start().first(), Some(b'{' | b'[' | b'"'))) && is_whole_json(text);
    let Some(hits) = hits else {
        return vec![Cover { range: 0..text.len(), json_depth: is_json.then_some(search.depth) }];
    };
    if is_json {
        cover_json(search, text, 0..text.len(), hits, &mut covers);
        return covers;
    }
    let mut rest = hits;
    while let Some(first) = rest.first() {
        let start = memchr::memrchr(b'\n', &text[..first.range.start]).map_or(0, |end| end + 1);
        let end = memchr::memchr(b'\n', &text[first.range.start..]).map_or(text.len(), |it| first.range.start + it);
        let on_line;
        (on_line, rest) = rest.split_at(rest.partition_point(|hit| hit.range.start <= end));
        let json = memchr::memchr2(b'{', b'[', &text[start..end]).map(|offset| start + offset..end);
        let json = json.filter(|json| {
            on_line
                .iter()
                .all(|hit| hit.range.end <= json.start || json.start <= hit.range.start && hit.range.end <= end)
                && is_whole_json(&text[json.clone()])
        });
        let json = json.unwrap_or(end + 1..end + 1);
        let (plain, in_json) = on_line.split_at(on_line.partition_point(|hit| hit.range.start < json.start));
        plain.iter().for_each(|hit| add(&mut covers, Cover::text(hit.range.clone())));
        cover_json(search, text, json, in_json, &mut covers);
    }
    covers
}

fn add(covers: &mut Vec<Cover>, cover: Cover) {
    match covers.last_mut() {
        Some(last) if cover.range.start < last.range.end => last.range.end = last.range.end.max(cover.range.end),
        _ => covers.push(cover),
    }
}

/// Token by token, since a hit may begin inside an escape, be a number, or run over several tokens.
fn cover_json(
    search: SecretSearch,
    text: &[u8],
    json: Range<usize>,
    mut hits: &[SecretMatch],
    covers: &mut Vec<Cover>,
) {
    let mut offset = json.start;
    // How far the hits that began before this token go.
    let mut reach = 0;
    while offset < json.end && (!hits.is_empty() || offset < reach) {
        let token = offset..offset + token_length(&text[offset..json.end]);
        offset = token.end;
        let here;
        (here, hits) = hits.split_at(hits.iter().take_while(|hit| hit.range.start < token.end).count());
        let is_run_over = reach > token.start || here.iter().any(|hit| hit.range.end > token.end);
        reach = here.iter().map(|hit| hit.range.end).fold(reach, usize::max);
        match text[token.start] {
            _ if here.is_empty() && !is_run_over => {}
            b'"' => {
                let inside = token.start + 1..token.end - 1;
                let is_key = text[token.end..json.end].trim_ascii_start().starts_with(b":");
                match is_run_over {
                    // A secret that is itself JSON keeps its keys, or they would all be one.
                    true if is_key || inside.is_empty() => {}
                    true => add(covers, Cover::text(inside)),
                    false => cover_string(search, text, inside, is_key, here, covers),
                }
            }
            b'-' | b'0'..=b'9' if is_run_over || here.iter().any(|hit| hit.range == token || is_unique(hit)) => {
                add(covers, Cover { range: token, json_depth: Some(search.depth) });
            }
            _ => {}
        }
    }
}

fn is_unique(hit: &SecretMatch) -> bool {
    hit.print.look == Look::Unique
}

/// Searches again in what the string says, where no escape can pass for the start or the end of a word.
fn cover_string(
    search: SecretSearch,
    text: &[u8],
    inside: Range<usize>,
    is_key: bool,
    hits: &[SecretMatch],
    all: &mut Vec<Cover>,
) {
    let unescaped = Unescaped::new(&text[inside.clone()], Escape::Json);
    let said = unescaped.as_ref().map_or(&text[inside.clone()], |unescaped| &unescaped.text);
    let is_data = said.len() > LONGEST_WORD && said.iter().all(|byte| is_base64(byte) || *byte == b'=');
    let search =
        SecretSearch { depth: search.depth + 1, least: if is_data { Look::Unique } else { search.least }, ..search };
    let Some(mut said_hits) = (search.depth <= DEEPEST_STRING).then(|| search.hits(said)).flatten() else {
        return add(all, Cover::text(inside));
    };
    // A key that is an ordinary word names a field, whatever else that word is.
    let is_word = |hit: &SecretMatch| !said[hit.range.clone()].iter().any(u8::is_ascii_digit);
    said_hits.retain(|hit| !(is_key && hit.print.look == Look::Ordinary && is_word(hit)));
    let found = Vec::from_iter(covers(search, said, Some(&said_hits), false).into_iter().map(|cover| {
        let range = unescaped.as_ref().map_or(cover.range.clone(), |unescaped| unescaped.source(cover.range.clone()));
        cover.moved(inside.start + range.start..inside.start + range.end)
    }));
    // A secret with a backslash that the server did not escape is only in the string as it is written.
    match hits.iter().all(|hit| !is_unique(hit) || Cover::any_over(&found, &hit.range)) {
        true => found.into_iter().for_each(|cover| add(all, cover)),
        false => add(all, Cover::text(inside)),
    }
}

/// The string or number at the start of valid JSON. Anything else goes by a byte at a time.
fn token_length(json: &[u8]) -> usize {
    match json[0] {
        b'"' => {
            let mut end = 1;
            loop {
                end += memchr::memchr2(b'"', b'\\', &json[end..]).expect("the JSON is valid");
                if json[end] == b'"' {
                    return end + 1;
                }
                end += 2;
            }
        }
        b'-' | b'0'..=b'9' => json.iter().take_while(|byte| b"0123456789+-.eE".contains(byte)).count(),
        _ => 1,
    }
}
