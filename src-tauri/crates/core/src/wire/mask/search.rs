//! Finds secrets in a text, however the other side spelled them.

use std::{ops::Range, sync::Arc};

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};

use super::{
    Fingerprint, Fingerprints, HIDDEN,
    escapes::{Escape, Unescaped},
    patterns::Look,
};
use crate::{limits, parallel};

/// Escapes within escapes: a URL in JSON in a JSON string is three deep.
const ESCAPE_LAYERS: usize = 3;

/// How many layers of each kind of escape have been undone.
type Undone = [usize; Escape::ALL.len()];

pub struct SecretMatch<'f> {
    pub range: Range<usize>,
    pub print: &'f Fingerprint,
}

#[derive(Clone, Copy)]
pub struct SecretSearch<'f> {
    pub sets: &'f [Arc<Fingerprints>],
    pub least: Look,
    /// Inside how many JSON strings the text is.
    pub depth: u32,
}

impl<'f> SecretSearch<'f> {
    /// In the order of their starts. They may overlap. `None` if there are too many to hold.
    pub fn hits(self, text: &[u8]) -> Option<Vec<SecretMatch<'f>>> {
        if self.sets.is_empty() {
            return Some(Vec::new());
        }
        let mut hits = self.through_escapes(text, Undone::default(), &mut Vec::new())?;
        hits.sort_by_key(|hit| hit.range.start);
        Some(hits)
    }

    /// Undoing escapes finds any mix of escaped and plain characters, which no list of spellings could.
    fn through_escapes(
        self,
        text: &[u8],
        undone: Undone,
        searched: &mut Vec<(Undone, usize)>,
    ) -> Option<Vec<SecretMatch<'f>>> {
        let (escaped, hits) =
            parallel::both(text.len(), || self.behind_escapes(text, undone, searched), || self.as_written(text));
        let (mut hits, escaped) = (hits?, escaped?);
        if !escaped.is_empty() {
            add_new(&mut hits, escaped.into_iter())?;
        }
        Some(hits)
    }

    fn as_written(self, text: &[u8]) -> Option<Vec<SecretMatch<'f>>> {
        let mut hits = self.plain(text)?;
        if self.least < Look::Unique && self.sets.iter().any(|set| set.has_weak()) {
            hits.extend(self.in_base64(text)?);
        }
        if let Some(joined) = Unescaped::unwrapped(text) {
            let whole = Self { least: Look::Unique, ..self }.plain(&joined.text)?.into_iter();
            // One that is on a single line has been found.
            let sourced = whole.map(|hit| (hit.range.len(), SecretMatch { range: joined.source(hit.range), ..hit }));
            let is_wrapped =
                |(length, hit): &(usize, SecretMatch)| text[hit.range.clone()].trim_ascii_end().len() > *length;
            hits.extend(sourced.filter(is_wrapped).map(|(_, hit)| hit));
        }
        Some(hits)
    }

    fn behind_escapes(
        self,
        text: &[u8],
        undone: Undone,
        searched: &mut Vec<(Undone, usize)>,
    ) -> Option<Vec<SecretMatch<'f>>> {
        let mut hits = Vec::new();
        // One kind of escape at a time, since a secret may itself hold `%41` or `\n`.
        for escape in Escape::ALL.into_iter().filter(|_| undone.iter().sum::<usize>() < ESCAPE_LAYERS) {
            let mut undone = undone;
            undone[escape as usize] += 1;
            // Where the order of two kinds matters, one order undoes an escape more, and gives a shorter text.
            let plain = Unescaped::new(text, escape).filter(|plain| !searched.contains(&(undone, plain.text.len())));
            if let Some(plain) = plain {
                searched.push((undone, plain.text.len()));
                let inner = self.through_escapes(&plain.text, undone, searched)?.into_iter();
                add_new(&mut hits, inner.map(|hit| SecretMatch { range: plain.source(hit.range), ..hit }))?;
            }
        }
        Some(hits)
    }

    fn plain(self, text: &[u8]) -> Option<Vec<SecretMatch<'f>>> {
        let mut hits = Vec::new();
        for set in self.sets {
            let found = |range, print: &'f Fingerprint| {
                if print.look >= self.least && !is_in_mask(text, &range) {
                    hits.push(SecretMatch { range, print });
                }
                within_limit(&hits)
            };
            set.find(text, |range| stands_alone(text, range), found)?;
        }
        Some(hits)
    }

    /// A weak secret's few base64 characters are in any text, so whole words are decoded instead.
    fn in_base64(self, text: &[u8]) -> Option<Vec<SecretMatch<'f>>> {
        const LENIENT: GeneralPurposeConfig =
            GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
        const STANDARD: GeneralPurpose = GeneralPurpose::new(&alphabet::STANDARD, LENIENT);
        const URL_SAFE: GeneralPurpose = GeneralPurpose::new(&alphabet::URL_SAFE, LENIENT);
        let (mut hits, mut decoded, mut start) = (Vec::new(), Vec::new(), 0);
        for word in text.split(|byte| !is_base64(byte)) {
            let end = start + word.len();
            let padded =
                end + text[end..].iter().take(word.len().wrapping_neg() % 4).take_while(|it| **it == b'=').count();
            let range = start..padded;
            start = end + 1;
            if range.len() < 4 {
                continue;
            }
            let is_decoded = [&STANDARD, &URL_SAFE].iter().any(|engine| {
                decoded.clear();
                engine.decode_vec(word, &mut decoded).is_ok()
            });
            let is_text = |text: &str| !text.contains(|letter: char| letter.is_control() && !letter.is_whitespace());
            if is_decoded && str::from_utf8(&decoded).is_ok_and(is_text) {
                let weak = self.plain(&decoded)?.into_iter().filter(|hit| hit.print.look != Look::Unique);
                hits.extend(weak.map(|hit| SecretMatch { range: range.clone(), ..hit }));
                within_limit(&hits)?;
            }
        }
        Some(hits)
    }
}

fn add_new<'f>(hits: &mut Vec<SecretMatch<'f>>, more: impl Iterator<Item = SecretMatch<'f>>) -> Option<()> {
    hits.extend(more);
    hits.sort_by_key(|hit| (hit.range.start, hit.range.end));
    hits.dedup_by_key(|hit| (hit.range.clone(), hit.print));
    within_limit(hits)
}

fn within_limit(hits: &[SecretMatch]) -> Option<()> {
    (hits.len() <= limits::MASKED_PLACES).then_some(())
}

/// A text may be masked twice, and the mask's own words may be a secret.
fn is_in_mask(text: &[u8], range: &Range<usize>) -> bool {
    let around = text.get(range.end.saturating_sub(HIDDEN.len())..text.len().min(range.start + HIDDEN.len()));
    around.is_some_and(|around| memchr::memmem::find(around, HIDDEN.as_bytes()).is_some())
}

pub fn is_base64(byte: &u8) -> bool {
    matches!(byte, b'A'..=b'Z' | b'a'..=b'z' | b'0'..=b'9' | b'+' | b'/' | b'-' | b'_')
}

/// Whether these bytes are not part of a longer word or number.
fn stands_alone(text: &[u8], range: Range<usize>) -> bool {
    let near = |range: Range<usize>| String::from_utf8_lossy(&text[range]);
    let before = near(range.start.saturating_sub(8)..range.start);
    let after = near(range.end..text.len().min(range.end + 8));
    let inside = near(range);
    !goes_on(inside.chars().next(), before.chars().rev()) && !goes_on(inside.chars().next_back(), after.chars())
}

fn goes_on(edge: Option<char>, mut beyond: impl Iterator<Item = char>) -> bool {
    // Scripts without case are often written without spaces too, so there nothing shows where a word ends.
    let is_of_word = |letter: char| letter.is_lowercase() || letter.is_uppercase() || letter.is_ascii_digit();
    match (edge, beyond.next()) {
        (Some('0'..='9'), Some('.' | '-')) => beyond.next().is_some_and(|letter| letter.is_ascii_digit()),
        (Some(edge), Some(next)) => is_of_word(edge) && is_of_word(next),
        _ => false,
    }
}
