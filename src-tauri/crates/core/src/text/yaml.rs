//! YAML events as JSON values. A serde deserialiser would pass numbers through `f64` and lose their digits.

use std::collections::{HashMap, HashSet};

use granit_parser::{ErrorKind, Event, Marker, Parser, ScalarStyle, ScanError, Tag};
use serde_json::{Map, Number, Value};

use super::{DEEPEST, too_deep, too_many_values};
use crate::{Problem, Result, limits, message};

enum Open {
    Sequence(Vec<Value>),
    Mapping { members: Map<String, Value>, key: Option<Key>, merged: HashSet<String> },
}

enum Key {
    Named(String),
    Merge,
}

#[derive(Default)]
struct Builder {
    documents: Vec<Value>,
    /// Unfinished collections, each with its anchor.
    open: Vec<(Open, usize)>,
    /// The anchors that some alias uses. It is worked out at the first anchor, since most files have none.
    aliased: Option<HashSet<usize>>,
    anchored: HashMap<usize, Value>,
}

pub fn documents(text: &str) -> Result<Vec<Value>> {
    refuse_no_break_spaces(text)?;
    let (mut builder, mut values) = (Builder::default(), 0);
    for next in events(text) {
        let (event, at) = next?;
        if builder.aliased.is_none() && event.anchor_id().is_some() {
            builder.aliased = Some(measure(text)?.aliased);
        }
        values += usize::from(builder.begins_value(&event));
        if values > limits::VALUES {
            return Err(too_many_values());
        }
        builder.take(event, at)?;
    }
    Ok(builder.documents)
}

/// Web pages indent with these. YAML would take them as part of a key, and read another structure without complaint.
fn refuse_no_break_spaces(text: &str) -> Result<()> {
    let after_key =
        |line: &str| line.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '_').starts_with(":\u{a0}");
    match text.lines().position(|line| line.starts_with('\u{a0}') || after_key(line)) {
        Some(index) => Err(message!("formats-yaml-no-break-space", line = index + 1).into()),
        None => Ok(()),
    }
}

fn events(text: &str) -> impl Iterator<Item = Result<(Event<'_>, Marker)>> {
    let invalid = |error: ScanError| {
        if matches!(error.kind(), ErrorKind::RecursionLimitExceeded) {
            return too_deep();
        }
        let (line, column) = place(*error.marker());
        Problem::from(message!("formats-yaml-invalid", cause = error.info(), line = line, column = column))
    };
    Parser::new_from_str_with_options(text, granit_parser::options! { emit_comments: false })
        .map(move |next| next.map(|(event, span)| (event, span.start)).map_err(invalid))
}

fn place(at: Marker) -> (usize, usize) {
    (at.line(), at.col() + 1)
}

impl Builder {
    fn begins_value(&self, event: &Event) -> bool {
        matches!(event, Event::Scalar { .. } | Event::SequenceStart { .. } | Event::MappingStart { .. })
            && !matches!(self.open.last(), Some((Open::Mapping { key: None, .. }, _)))
    }

    fn take(&mut self, event: Event, at: Marker) -> Result<()> {
        match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                if let Some((Open::Mapping { key: key @ None, .. }, _)) = self.open.last_mut()
                    && anchor_id == 0
                {
                    let is_merge = value == "<<" && matches!(style, ScalarStyle::Plain { .. });
                    *key = Some(if is_merge { Key::Merge } else { Key::Named(value.into_owned()) });
                    return Ok(());
                }
                let typed = (matches!(style, ScalarStyle::Plain { .. }) && !is_text_tag(tag.as_deref()))
                    .then(|| typed_scalar(&value));
                self.finish(typed.flatten().unwrap_or_else(|| value.into_owned().into()), anchor_id, at)
            }
            Event::SequenceStart { anchor_id, .. } => self.start(Open::Sequence(Vec::new()), anchor_id),
            Event::MappingStart { anchor_id, .. } => {
                self.start(Open::Mapping { members: Map::new(), key: None, merged: HashSet::new() }, anchor_id)
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => match self.open.pop() {
                Some((Open::Sequence(items), anchor)) => self.finish(items.into(), anchor, at),
                Some((Open::Mapping { members, .. }, anchor)) => self.finish(members.into(), anchor, at),
                None => Ok(()),
            },
            Event::Alias { anchor_id, .. } => {
                let (line, column) = place(at);
                let value = self.anchored.get(&anchor_id).cloned();
                self.finish(value.ok_or(message!("formats-yaml-alias-cycle", line = line, column = column))?, 0, at)
            }
            _ => Ok(()),
        }
    }

    fn start(&mut self, collection: Open, anchor: usize) -> Result<()> {
        self.open.push((collection, anchor));
        if self.open.len() > DEEPEST { Err(too_deep()) } else { Ok(()) }
    }

    fn finish(&mut self, value: Value, anchor: usize, at: Marker) -> Result<()> {
        if self.aliased.as_ref().is_some_and(|aliased| aliased.contains(&anchor)) {
            self.anchored.insert(anchor, value.clone());
        }
        let (line, column) = place(at);
        match self.open.last_mut() {
            None if value.is_null() => {}
            None => self.documents.push(value),
            Some((Open::Sequence(items), _)) => items.push(value),
            Some((Open::Mapping { members, key, merged }, _)) => match (key.take(), value) {
                (None, Value::String(name)) => *key = Some(Key::Named(name)),
                (None, Value::Array(_) | Value::Object(_)) => {
                    return Err(message!("formats-yaml-complex-key", line = line, column = column).into());
                }
                (None, scalar) => *key = Some(Key::Named(scalar.to_string())),
                (Some(Key::Named(name)), _) if members.contains_key(&name) && !merged.remove(&name) => {
                    return Err(message!("formats-yaml-duplicate-key", key = name, line = line).into());
                }
                (Some(Key::Named(name)), value) => drop(members.insert(name, value)),
                (Some(Key::Merge), value) => {
                    for source in if let Value::Array(sources) = value { sources } else { vec![value] } {
                        let Value::Object(source) = source else {
                            return Err(message!("formats-yaml-merge", line = line, column = column).into());
                        };
                        for (name, value) in source {
                            if !members.contains_key(&name) {
                                merged.insert(name.clone());
                                members.insert(name, value);
                            }
                        }
                    }
                }
            },
        }
        Ok(())
    }
}

fn is_text_tag(tag: Option<&Tag>) -> bool {
    tag.is_some_and(|tag| !matches!(tag.core_suffix(), Some("int" | "float" | "bool" | "null")))
}

/// What an unquoted scalar means in YAML 1.2, unless it is text. `007` stays text, so that its zeros are kept.
pub(super) fn typed_scalar(plain: &str) -> Option<Value> {
    match plain {
        "" | "~" | "null" | "Null" | "NULL" => Some(Value::Null),
        "true" | "True" | "TRUE" => Some(true.into()),
        "false" | "False" | "FALSE" => Some(false.into()),
        _ if plain.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first)) => {
            number(plain).map(Value::Number)
        }
        _ => None,
    }
}

fn number(plain: &str) -> Option<Number> {
    if let Some((digits, radix)) = (plain.strip_prefix("0x").zip(Some(16))).or(plain.strip_prefix("0o").zip(Some(8))) {
        return u64::from_str_radix(digits, radix).ok().map(Number::from);
    }
    plain.parse().ok().or_else(|| {
        let (sign, unsigned) =
            plain.strip_prefix('-').map_or(("", plain.strip_prefix('+').unwrap_or(plain)), |rest| ("-", rest));
        let zero = if unsigned.starts_with('.') { "0" } else { "" };
        format!("{sign}{zero}{unsigned}").parse().ok()
    })
}

#[derive(Clone, Copy, Default)]
struct Extent {
    bytes: usize,
    values: usize,
    depth: usize,
}

/// An unfinished collection, while it is measured.
struct Measuring {
    extent: Extent,
    anchor: usize,
    is_mapping: bool,
    awaits_key: bool,
}

pub struct Measure {
    /// Once the aliases are expanded.
    pub values: usize,
    /// The anchors that they use.
    aliased: HashSet<usize>,
}

/// Checks the size, values and depth that the aliases would expand to, without expanding them.
pub fn measure(text: &str) -> Result<Measure> {
    // What the quotes, brackets or separator of a node take once it is written out.
    const PUNCTUATION: usize = 2;
    let (mut extents, mut aliased) = (HashMap::<usize, Extent>::new(), HashSet::new());
    let (mut open, mut bytes, mut values) = (Vec::<Measuring>::new(), text.len(), 0);
    for next in events(text) {
        let event = next?.0;
        let is_mapping = matches!(event, Event::MappingStart { .. });
        let is_value = open.last().is_none_or(|parent| !parent.awaits_key);
        let (extent, anchor) = match event {
            Event::Scalar { value, anchor_id, .. } => {
                values += usize::from(is_value);
                (Extent { bytes: value.len() + PUNCTUATION, values: usize::from(is_value), depth: 0 }, anchor_id)
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                if open.len() == DEEPEST {
                    return Err(too_deep());
                }
                values += 1;
                let extent = Extent { bytes: PUNCTUATION, values: 1, depth: 1 };
                open.push(Measuring { extent, anchor: anchor_id, is_mapping, awaits_key: is_mapping });
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                open.pop().map(|closed| (closed.extent, closed.anchor)).unwrap_or_default()
            }
            Event::Alias { anchor_id, .. } => {
                aliased.insert(anchor_id);
                let extent = extents.get(&anchor_id).copied().unwrap_or_default();
                (bytes, values) = (bytes + extent.bytes, values + extent.values.max(1));
                (extent, 0)
            }
            _ => continue,
        };
        if bytes > limits::IMPORT_BYTES {
            return Err(message!("formats-yaml-aliases-too-large", limit = limits::IMPORT_BYTES / limits::MIB).into());
        }
        if values > limits::VALUES {
            return Err(too_many_values());
        }
        if open.len() + extent.depth > DEEPEST {
            return Err(too_deep());
        }
        if anchor != 0 {
            extents.insert(anchor, extent);
        }
        if let Some(Measuring { extent: parent, is_mapping, awaits_key, .. }) = open.last_mut() {
            *awaits_key = *is_mapping && !*awaits_key;
            parent.bytes += extent.bytes;
            parent.values += extent.values;
            parent.depth = parent.depth.max(extent.depth + 1);
        }
    }
    Ok(Measure { values, aliased })
}
