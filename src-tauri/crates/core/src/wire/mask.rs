//! Finds secrets in text that came back, however the other side spelled them.

use std::{borrow::Cow, ops::Range};

use aho_corasick::{AhoCorasick, AhoCorasickKind, packed};
use base64::{Engine, prelude::*};

use crate::model::{Block, Outcome, Run, SHORTEST_MASKED_SECRET, Secret, SecretKind};

/// What stands in a secret's place.
pub const HIDDEN: &str = "[secret hidden]";

/// Escapes within escapes: a URL in JSON in a JSON string is three deep.
const ESCAPE_LAYERS: usize = 3;

/// Searches for the plain and base64 forms of each secret, then again after undoing JSON and URL escapes.
/// Undoing them finds any mix of escaped and plain characters, which no list of spellings could.
#[derive(Clone, Default)]
pub struct Masker {
    searcher: Option<AhoCorasick>,
    /// Rules a text out much sooner, where there is SIMD and the patterns are few.
    sieve: Option<packed::Searcher>,
    /// The secret behind each pattern.
    kinds: Vec<SecretKind>,
}

impl Masker {
    pub fn new<'s>(secrets: impl IntoIterator<Item = (&'s SecretKind, &'s Secret)>) -> Self {
        let (mut patterns, mut kinds) = (Vec::new(), Vec::new());
        for (kind, secret) in secrets {
            for part in secret_parts(kind, secret.expose()).iter().filter(|part| part.len() >= SHORTEST_MASKED_SECRET) {
                patterns.extend([part.clone(), part.replace(' ', "+")].into_iter().chain(base64_forms(part)));
            }
            kinds.resize(patterns.len(), kind.clone());
        }
        let searcher = (!patterns.is_empty()).then(|| {
            let mut builder = AhoCorasick::builder();
            builder.kind(Some(AhoCorasickKind::ContiguousNFA)).build(&patterns).expect("secrets fit an automaton")
        });
        Self { searcher, sieve: packed::Searcher::new(&patterns), kinds }
    }

    /// The secrets that `text` gives away, each once.
    pub fn leaks(&self, text: &str) -> Vec<&SecretKind> {
        let mut leaked = Vec::new();
        for (_, pattern) in self.find(text.as_bytes(), ESCAPE_LAYERS) {
            if !leaked.contains(&&self.kinds[pattern]) {
                leaked.push(&self.kinds[pattern]);
            }
        }
        leaked
    }

    pub fn mask<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let mut found = self.find(text.as_bytes(), ESCAPE_LAYERS);
        if found.is_empty() {
            return Cow::Borrowed(text);
        }
        found.sort_by_key(|(range, _)| range.start);
        let (mut masked, mut done) = (String::with_capacity(text.len()), 0);
        for (range, _) in found {
            let start = text.floor_char_boundary(range.start);
            if start >= done {
                masked.push_str(&text[done..start]);
                masked.push_str(HIDDEN);
            }
            done = done.max(text.ceil_char_boundary(range.end));
        }
        Cow::Owned(masked + &text[done..])
    }

    pub fn mask_in_place(&self, text: &mut String) {
        if let Cow::Owned(masked) = self.mask(text) {
            *text = masked;
        }
    }

    /// Masks every text of a run that the user or the endpoint wrote.
    pub fn mask_run(&self, run: &mut Run) {
        let mut texts: Vec<&mut String> = Vec::new();
        for call in &mut run.calls {
            texts.push(&mut call.arguments.0);
            if let Some(result) = &mut call.result {
                texts.extend(&mut result.model_text);
                texts.extend(result.blocks.iter_mut().flat_map(|block| match block {
                    Block::Text { text } => vec![text],
                    Block::Image { mime_type, base64 } => vec![mime_type, base64],
                    Block::Structured { json } | Block::Other { json } => vec![&mut json.0],
                }));
            }
        }
        for exchange in &mut run.exchanges {
            texts.extend(exchange.request.texts_mut());
            match &mut exchange.outcome {
                Outcome::Replied { reply } => {
                    texts.extend([&mut reply.body, &mut reply.reason]);
                    texts.extend(reply.headers.iter_mut().flat_map(|header| [&mut header.name, &mut header.value]));
                }
                Outcome::Failed { failure } => texts.extend(failure.message.args.values_mut()),
                Outcome::Unknown | Outcome::NotSent => {}
            }
        }
        for finding in &mut run.findings {
            texts.extend(finding.message.args.values_mut().chain(&mut finding.pointer));
        }
        texts.into_iter().for_each(|text| self.mask_in_place(text));
    }

    fn find(&self, text: &[u8], layers: usize) -> Vec<(Range<usize>, usize)> {
        let Some(searcher) = self.searcher.as_ref().filter(|searcher| searcher.min_pattern_len() <= text.len()) else {
            return Vec::new();
        };
        let mut found = Vec::new();
        if self.sieve.as_ref().is_none_or(|sieve| sieve.find(text).is_some()) {
            found.extend(searcher.find_overlapping_iter(text).map(|hit| (hit.range(), hit.pattern().as_usize())));
        }
        if layers == 0 {
            return found;
        }
        // One kind of escape at a time, since a secret may itself hold `%41` or `\n`.
        for (introducer, decode) in [(b'\\', json_escape as Decoder), (b'%', url_escape)] {
            if let Some(plain) = Unescaped::new(text, introducer, decode) {
                let inner = self.find(&plain.text, layers - 1).into_iter();
                found.extend(
                    inner.map(|(range, pattern)| (plain.source(range.start)..plain.source(range.end), pattern)),
                );
            }
        }
        found
    }
}

/// The value, and the parts of it that a server would repeat by themselves: HTTP trims white space, and a whole
/// `Authorization` or `Cookie` value may have been stored as one secret.
fn secret_parts(kind: &SecretKind, value: &str) -> Vec<String> {
    let mut parts = vec![value.to_owned(), value.trim().to_owned()];
    if kind.is_sent() {
        if let Some((scheme, token)) = value.trim().split_once(' ') {
            parts.push(token.trim().to_owned());
            let pair = BASE64_STANDARD.decode(token.trim()).ok().filter(|_| scheme.eq_ignore_ascii_case("basic"));
            parts.extend(String::from_utf8_lossy(&pair.unwrap_or_default()).splitn(2, ':').map(str::to_owned));
        }
        parts.extend(value.split(';').filter_map(|cookie| Some(cookie.split_once('=')?.1.trim().to_owned())));
    }
    parts.dedup();
    parts
}

/// The base64 characters that the value alone decides, at each of its three alignments, and its whole encoding.
fn base64_forms(value: &str) -> Vec<String> {
    let mut forms = Vec::new();
    for engine in [&BASE64_STANDARD, &BASE64_URL_SAFE] {
        for shift in 0..3_usize {
            let encoded = engine.encode([&[0; 2][..shift], value.as_bytes()].concat());
            forms.push(encoded[(shift * 8).div_ceil(6)..(shift + value.len()) * 8 / 6].to_owned());
        }
        forms.push(engine.encode(value));
    }
    forms
}

/// Reads the escape at the start of the bytes into the output, and returns its length.
type Decoder = fn(&[u8], &mut Vec<u8>) -> Option<usize>;

/// Text with one layer of escapes undone, which can map its offsets back.
struct Unescaped {
    text: Vec<u8>,
    /// After each escape: the offset here, and the offset in the source.
    anchors: Vec<(usize, usize)>,
}

impl Unescaped {
    fn new(source: &[u8], introducer: u8, decode: Decoder) -> Option<Self> {
        if !source.contains(&introducer) {
            return None;
        }
        let mut plain = Self { text: Vec::with_capacity(source.len()), anchors: Vec::new() };
        let mut offset = 0;
        while let Some(&byte) = source.get(offset) {
            if byte == introducer
                && let Some(length) = decode(&source[offset..], &mut plain.text)
            {
                offset += length;
                plain.anchors.push((plain.text.len(), offset));
            } else {
                plain.text.push(byte);
                offset += 1;
            }
        }
        (!plain.anchors.is_empty()).then_some(plain)
    }

    fn source(&self, offset: usize) -> usize {
        let passed = self.anchors.partition_point(|(here, _)| *here <= offset);
        let (here, there) = passed.checked_sub(1).map_or((0, 0), |index| self.anchors[index]);
        there + offset - here
    }
}

fn hex_number(digits: Option<&[u8]>) -> Option<u32> {
    digits?.iter().try_fold(0, |number, digit| Some(number * 16 + char::from(*digit).to_digit(16)?))
}

fn url_escape(source: &[u8], output: &mut Vec<u8>) -> Option<usize> {
    output.push(u8::try_from(hex_number(source.get(1..3))?).ok()?);
    Some(3)
}

fn json_escape(source: &[u8], output: &mut Vec<u8>) -> Option<usize> {
    let (character, length) = match source.get(1)? {
        b'u' => {
            let first = u16::try_from(hex_number(source.get(2..6))?).ok()?;
            let second = hex_number(source.get(8..12)).and_then(|unit| u16::try_from(unit).ok());
            let character = char::decode_utf16([first].into_iter().chain(second)).next()?.ok()?;
            (character, 6 * character.len_utf16())
        }
        b'b' => ('\u{8}', 2),
        b'f' => ('\u{c}', 2),
        b'n' => ('\n', 2),
        b'r' => ('\r', 2),
        b't' => ('\t', 2),
        literal @ (b'"' | b'\\' | b'/') => (char::from(*literal), 2),
        _ => return None,
    };
    output.extend(character.encode_utf8(&mut [0; 4]).as_bytes());
    Some(length)
}
