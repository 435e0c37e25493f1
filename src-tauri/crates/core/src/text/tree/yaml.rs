//! The parser says what comes next and where a scalar ends. The punctuation between is found by walking the text.

use std::{collections::HashMap, ops::Range};

use granit_parser::{Event, Parser, ScalarStyle, Span, StructureStyle};

use super::{Collection, Quoting, Syntax, SyntaxEntry, SyntaxKey, SyntaxKind, SyntaxLayout, SyntaxNode};

const BLANK: [char; 4] = [' ', '\t', '\r', '\n'];

pub fn root(text: &str) -> Option<SyntaxNode<'_>> {
    let parser = Parser::new_from_str_with_options(text, granit_parser::options! { emit_comments: false });
    let mut walk = Walk { text, events: parser.map_while(Result::ok), at: 0, anchors: HashMap::new() };
    loop {
        match walk.events.next()? {
            (Event::DocumentStart { explicit: true, .. }, span) => walk.at = span.end.byte_offset()?,
            (event @ (Event::MappingStart { .. } | Event::SequenceStart { .. }), span) => {
                return walk.node(event, span);
            }
            _ => {}
        }
    }
}

struct Walk<'t, Events> {
    text: &'t str,
    events: Events,
    /// The end of the last token.
    at: usize,
    /// Where each stands, by the parser's id.
    anchors: HashMap<usize, usize>,
}

impl<'t, Events: Iterator<Item = (Event<'t>, Span)>> Walk<'t, Events> {
    fn next_token(&self) -> usize {
        let mut rest = self.text[self.at..].trim_start_matches(BLANK);
        while let Some(length) = Syntax::Yaml.comment(rest) {
            rest = rest[length..].trim_start_matches(BLANK);
        }
        self.text.len() - rest.len()
    }

    fn take(&mut self, mark: char) -> bool {
        let next = self.next_token();
        let is_next = self.text[next..].starts_with(mark);
        if is_next {
            self.at = next + 1;
        }
        is_next
    }

    /// An anchor or a tag.
    fn property(&mut self) -> Option<Range<usize>> {
        let start = self.next_token();
        let rest = &self.text[start..];
        let is_end = |letter| BLANK.contains(&letter) || ",]}".contains(letter);
        self.at =
            start + if rest.starts_with("!<") { rest.find('>')? + 1 } else { rest.find(is_end).unwrap_or(rest.len()) };
        Some(start..self.at)
    }

    fn node(&mut self, event: Event<'t>, span: Span) -> Option<SyntaxNode<'t>> {
        let (anchor_id, has_tag) = match &event {
            Event::Scalar { anchor_id, tag, .. }
            | Event::SequenceStart { anchor_id, tag, .. }
            | Event::MappingStart { anchor_id, tag, .. } => (*anchor_id, tag.is_some()),
            _ => (0, false),
        };
        let (mut anchor, mut tag) = (None, None);
        for _ in 0..usize::from(anchor_id != 0) + usize::from(has_tag) {
            let property = self.property()?;
            if self.text[property.clone()].starts_with('&') {
                self.anchors.insert(anchor_id, property.start);
                anchor = Some(property);
            } else {
                tag = Some(property);
            }
        }
        let (opening, mut start, mut is_dependent) = (self.at, self.next_token(), anchor.is_some());
        let kind = match event {
            Event::Scalar { style: ScalarStyle::Plain { implicit: true, .. }, .. } => {
                start = opening;
                SyntaxKind::Scalar(Quoting::Plain, "".into())
            }
            Event::Scalar { value, style, .. } => {
                let quoting = quoting(style);
                self.at = span.end.byte_offset()?;
                if matches!(quoting, Quoting::Literal | Quoting::Folded) {
                    let written = self.text.get(start..self.at)?;
                    let keeps_breaks = written.split(BLANK).next()?.contains('+');
                    is_dependent |= keeps_breaks;
                    self.at = start + block_scalar_length(written, keeps_breaks);
                }
                SyntaxKind::Scalar(quoting, value)
            }
            Event::Alias { anchor_id, .. } => {
                (self.at, is_dependent) = (span.end.byte_offset()?, true);
                SyntaxKind::Alias(self.anchors.get(&anchor_id).copied())
            }
            Event::SequenceStart { style, .. } => SyntaxKind::Collection(self.collection(false, style)?),
            Event::MappingStart { style, .. } => SyntaxKind::Collection(self.collection(true, style)?),
            _ => return None,
        };
        let node = SyntaxNode { opening, span: start..self.at, anchor, tag, is_dependent, kind };
        is_dependent |= node.entries().iter().any(|entry| entry.value.is_dependent);
        (start <= self.at).then_some(SyntaxNode { is_dependent, ..node })
    }

    fn collection(&mut self, is_map: bool, style: StructureStyle) -> Option<Collection<'t>> {
        let (open, close) = if is_map { ('{', '}') } else { ('[', ']') };
        let layout = match style {
            StructureStyle::Block => SyntaxLayout::Block,
            _ if self.take(open) => SyntaxLayout::Flow,
            _ => SyntaxLayout::Pair,
        };
        let mut entries = Vec::new();
        loop {
            if layout == SyntaxLayout::Flow {
                self.take(',');
            }
            let (event, span) = self.events.next()?;
            if matches!(event, Event::SequenceEnd { .. } | Event::MappingEnd { .. }) {
                return (layout != SyntaxLayout::Flow || self.take(close)).then_some(Collection {
                    is_map,
                    layout,
                    entries,
                });
            }
            let start = self.next_token();
            entries.push(if is_map {
                let key = Some(self.key(event, span)?);
                let (event, span) = self.events.next()?;
                SyntaxEntry { start, key, value: self.node(event, span)? }
            } else if layout != SyntaxLayout::Block || self.take('-') {
                SyntaxEntry { start, key: None, value: self.node(event, span)? }
            } else {
                return None;
            });
        }
    }

    fn key(&mut self, event: Event<'t>, span: Span) -> Option<SyntaxKey<'t>> {
        if self.text[self.next_token()..].strip_prefix('?').is_some_and(|rest| rest.starts_with(BLANK)) {
            self.take('?');
        }
        let SyntaxNode { span, kind, .. } = self.node(event, span)?;
        self.take(':');
        Some(match kind {
            SyntaxKind::Scalar(quoting, name) => SyntaxKey { name, span, quoting },
            _ => SyntaxKey { name: self.text[span.clone()].into(), span, quoting: Quoting::Plain },
        })
    }
}

fn quoting(style: ScalarStyle) -> Quoting {
    match style {
        ScalarStyle::SingleQuoted { .. } => Quoting::Single,
        ScalarStyle::DoubleQuoted { .. } => Quoting::Double,
        ScalarStyle::Literal { .. } => Quoting::Literal,
        ScalarStyle::Folded { .. } => Quoting::Folded,
        _ => Quoting::Plain,
    }
}

/// The parser's span runs on to the next token. Blank lines before that are the scalar's only if it keeps them.
fn block_scalar_length(written: &str, keeps_breaks: bool) -> usize {
    let content = written.trim_end_matches(BLANK).len();
    let rest = &written[content..];
    let line_break = if keeps_breaks { rest.rfind('\n') } else { rest.find('\n') };
    content + line_break.map_or(rest.len(), |end| rest[..end].trim_end_matches('\r').len())
}
