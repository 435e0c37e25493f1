//! Finds secrets by their hashes, in one pass over a text however many there are.

use std::ops::Range;

use sha2::{Digest, Sha256};

use super::patterns::{Look, patterns};
use crate::{
    limits,
    model::{Secret, SecretKind},
};

/// How many of a pattern's first bytes its anchor covers.
const WINDOW: usize = 8;
/// One place in this many passes the filter by chance.
const FILTER_BITS_EACH: usize = 256;
/// See [`Fingerprints::of_stranger`].
const HASHED_PER_BYTE: usize = 128;

/// One spelling of a secret. It allows guesses to be checked, so it is kept as well as the secret is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint {
    anchor: u32,
    length: u32,
    digest: u64,
    pub(super) look: Look,
}

impl Fingerprint {
    pub const BYTES: usize = 17;

    pub fn of(kind: &SecretKind, secret: &Secret) -> Vec<Self> {
        let of_pattern = |(pattern, look): (String, Look)| {
            let bytes = pattern.as_bytes();
            Self { anchor: anchor(window(bytes)), length: bytes.len() as u32, digest: digest(bytes), look }
        };
        patterns(kind, secret.expose()).into_iter().map(of_pattern).collect()
    }

    /// For definitions, prompts and arguments. A local server often gets a stand-in such as `not-needed` or `1234`, which
    /// there is only that word or number. Any other key counts there, however short it is.
    pub fn of_model_key(key: &Secret) -> Vec<Self> {
        let (length, has_digit) = (key.expose().len(), key.expose().contains(|letter: char| letter.is_ascii_digit()));
        let is_stand_in = length <= if has_digit { 6 } else { 12 };
        let all = Self::of(&SecretKind::Credential, key).into_iter().filter(|_| !is_stand_in);
        // A part of the key, such as what follows its `=`, stays as ordinary as it is.
        let counts = |print: &Self| print.look != Look::Ordinary || print.length as usize == length;
        all.filter(counts).map(|print| Self { look: print.look.max(Look::Number), ..print }).collect()
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        let packed = u128::from(self.anchor) << 96 | u128::from(self.length) << 64 | u128::from(self.digest);
        bytes.extend(packed.to_le_bytes());
        bytes.push(self.look as u8);
    }

    pub fn read(bytes: &[u8]) -> Option<Self> {
        let (packed, look) = bytes.split_first_chunk()?;
        let packed = u128::from_le_bytes(*packed);
        let look = *[Look::Ordinary, Look::Number, Look::Unique].get(usize::from(*look.first()?))?;
        Some(Self { anchor: (packed >> 96) as u32, length: (packed >> 64) as u32, digest: packed as u64, look })
    }
}

#[derive(Default)]
pub struct Fingerprints {
    sorted: Vec<Fingerprint>,
    /// A bit for each anchor's last digits. Its length is a power of two.
    filter: Vec<u64>,
    /// The sizes of the anchors: a pattern may be shorter than the window.
    widths: Vec<usize>,
    has_weak: bool,
    is_rationed: bool,
}

impl FromIterator<Fingerprint> for Fingerprints {
    fn from_iter<All: IntoIterator<Item = Fingerprint>>(all: All) -> Self {
        let mut sorted = Vec::from_iter(all);
        sorted.sort();
        sorted.dedup();
        let mut filter = vec![0; (sorted.len() * FILTER_BITS_EACH / 64).next_power_of_two()];
        let mut widths = Vec::new();
        for print in &sorted {
            let word = print.anchor as usize / 64 % filter.len();
            filter[word] |= 1 << (print.anchor % 64);
            let width = WINDOW.min(print.length as usize);
            if !widths.contains(&width) {
                widths.push(width);
            }
        }
        let has_weak = sorted.iter().any(|print| print.look != Look::Unique);
        Self { sorted, filter, widths, has_weak, is_rationed: false }
    }
}

impl Fingerprints {
    /// Whoever chooses both the secrets and the text could make the search endless, so it gives up in time.
    pub fn of_stranger(all: impl IntoIterator<Item = Fingerprint>) -> Self {
        Self { is_rationed: true, ..Self::from_iter(all) }
    }

    pub(super) fn contains(&self, print: &Fingerprint) -> bool {
        self.sorted.binary_search(print).is_ok()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Fingerprint> {
        self.sorted.iter().copied()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.sorted.is_empty()
    }

    /// Whether some secret counts only where it stands alone.
    pub(super) fn has_weak(&self) -> bool {
        self.has_weak
    }

    /// Reports each place where a pattern is, unless `is_wanted` rules out a weak one there. It ends with `None` as
    /// soon as `found` does, or the text has started like a stranger's pattern too often.
    pub(super) fn find<'f>(
        &'f self,
        text: &[u8],
        is_wanted: impl Fn(Range<usize>) -> bool,
        mut found: impl FnMut(Range<usize>, &'f Fingerprint) -> Option<()>,
    ) -> Option<()> {
        let mut affordable = if self.is_rationed { limits::MIB + HASHED_PER_BYTE * text.len() } else { usize::MAX };
        for &width in &self.widths {
            let mut from = 0;
            while let Some((start, anchor)) = self.next_candidate(text, from, width) {
                from = start + 1;
                let mut rest = &self.sorted[self.sorted.partition_point(|print| print.anchor < anchor)..];
                // Keys of one API share their first bytes and their length, so each length is hashed once.
                while let Some(first) = rest.first().filter(|first| first.anchor == anchor) {
                    let count = rest.partition_point(|print| (print.anchor, print.length) == (anchor, first.length));
                    let (alike, range) = (&rest[..count], start..start + first.length as usize);
                    rest = &rest[count..];
                    let Some(bytes) = text.get(range.clone()) else { break };
                    // A pattern this short is weak, and the cheaper test goes first.
                    if width < WINDOW && !is_wanted(range.clone()) {
                        continue;
                    }
                    affordable = affordable.checked_sub(bytes.len())?;
                    let digest = digest(bytes);
                    let print = alike[..alike.partition_point(|print| print.digest <= digest)].last();
                    let print = print.filter(|print| print.digest == digest);
                    if let Some(print) = print.filter(|print| print.look == Look::Unique || is_wanted(range.clone())) {
                        found(range, print)?;
                    }
                }
            }
        }
        Some(())
    }

    /// The next place whose `width` bytes pass the filter, with their anchor. Masking spends most of its time here.
    #[inline(never)]
    fn next_candidate(&self, text: &[u8], from: usize, width: usize) -> Option<(usize, u32)> {
        let last_word = self.filter.len().checked_sub(1)?;
        let (filter, idle_bits) = (&self.filter[..=last_word], 8 * (WINDOW - width));
        let passes = |anchor: u32| filter[(anchor as usize / 64) & last_word] >> (anchor % 64) & 1 != 0;
        let mut start = from;
        while let Some(bytes) = text[start..].first_chunk() {
            let anchor = anchor(u64::from_be_bytes(*bytes) >> idle_bits);
            if passes(anchor) {
                return Some((start, anchor));
            }
            start += 1;
        }
        (start..).zip(text[start..].windows(width)).map(|(at, it)| (at, anchor(window(it)))).find(|it| passes(it.1))
    }
}

fn window(bytes: &[u8]) -> u64 {
    bytes.iter().take(WINDOW).fold(0, |window, byte| window << 8 | u64::from(*byte))
}

#[inline(always)]
fn anchor(window: u64) -> u32 {
    ((window ^ window >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}

fn digest(bytes: &[u8]) -> u64 {
    window(&Sha256::digest(bytes))
}
