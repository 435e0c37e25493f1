//! Undoes one kind of escape, and maps offsets back.

use std::ops::Range;

use super::search::is_base64;

#[derive(Clone, Copy)]
pub enum Escape {
    Json,
    Url,
    Html,
}

impl Escape {
    pub const ALL: [Self; 3] = [Self::Json, Self::Url, Self::Html];

    fn introducer(self) -> u8 {
        match self {
            Self::Json => b'\\',
            Self::Url => b'%',
            Self::Html => b'&',
        }
    }

    /// Reads the escape at the start of `source` into `output`, and returns its length.
    fn decode(self, source: &[u8], output: &mut Vec<u8>) -> Option<usize> {
        match self {
            Self::Json => json_escape(source, output),
            Self::Url => url_escape(source, output),
            Self::Html => html_entity(source, output),
        }
    }
}

pub struct Unescaped {
    pub text: Vec<u8>,
    /// After each escape: the offset here, and the offset in the source.
    anchors: Vec<(u32, u32)>,
}

impl Unescaped {
    /// `None` if the source has no such escape.
    pub fn new(source: &[u8], escape: Escape) -> Option<Self> {
        let mut plain = Self { text: Vec::new(), anchors: Vec::new() };
        let (mut done, mut decoded) = (0, Vec::new());
        for start in memchr::memchr_iter(escape.introducer(), source) {
            decoded.clear();
            if start >= done
                && let Some(length) = escape.decode(&source[start..], &mut decoded)
            {
                if done == 0 {
                    plain.text.reserve(source.len());
                }
                plain.text.extend_from_slice(&source[done..start]);
                plain.text.extend_from_slice(&decoded);
                done = start + length;
                plain.anchors.push((plain.text.len() as u32, done as u32));
            }
        }
        plain.ending_with(source, done)
    }

    /// Joins the lines of base64 or hex that is wrapped, as in mail and PEM. `None` if there are none.
    pub fn unwrapped(source: &[u8]) -> Option<Self> {
        const SHORTEST_LINE: usize = 60;
        let (mut joined, mut done) = (Self { text: Vec::new(), anchors: Vec::new() }, 0);
        for newline in memchr::memchr_iter(b'\n', source) {
            let before = source[..newline].strip_suffix(b"\r").unwrap_or(&source[..newline]);
            let is_full = before.last_chunk::<SHORTEST_LINE>().is_some_and(|line| line.iter().rev().all(is_base64));
            if is_full && source.get(newline + 1).is_some_and(is_base64) {
                joined.text.extend_from_slice(&before[done..]);
                done = newline + 1;
                joined.anchors.push((joined.text.len() as u32, done as u32));
            }
        }
        joined.ending_with(source, done)
    }

    fn ending_with(mut self, source: &[u8], done: usize) -> Option<Self> {
        (done > 0).then(|| {
            self.text.extend_from_slice(&source[done..]);
            self
        })
    }

    /// Where these bytes came from.
    pub fn source(&self, range: Range<usize>) -> Range<usize> {
        let source = |offset: usize| {
            let passed = self.anchors.partition_point(|(here, _)| *here as usize <= offset);
            let (here, there) = passed.checked_sub(1).map_or((0, 0), |index| self.anchors[index]);
            there as usize + offset - here as usize
        };
        source(range.start)..source(range.end)
    }
}

/// `None` if the text has none.
pub fn without_json_escapes(text: &str) -> Option<String> {
    String::from_utf8(Unescaped::new(text.as_bytes(), Escape::Json)?.text).ok()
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

fn html_entity(source: &[u8], output: &mut Vec<u8>) -> Option<usize> {
    const LONGEST: usize = 34;
    let name = source[1..].iter().take(LONGEST).take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'#');
    let entity = str::from_utf8(source.get(..name.count() + 2)?).ok()?;
    let decoded = html_escape::decode_html_entities(entity);
    (decoded != entity).then(|| {
        output.extend(decoded.as_bytes());
        entity.len()
    })
}
