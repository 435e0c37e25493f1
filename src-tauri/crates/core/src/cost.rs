//! How many tokens a text takes. The first count loads the vocabulary, so only what shows a count may ask for one.

use std::{iter, ops::Range};

use tiktoken_rs::o200k_base_singleton as tokenizer;

pub const TOKENIZER: &str = "o200k_base";

/// The most that the tokenizer gets at once. Its pattern panics on a megabyte of white space.
const PART_BYTES: usize = 64 * 1024;

/// A special token's name, such as `<|endoftext|>`, counts as the text that it is.
pub fn count(text: &str) -> usize {
    parts(text).map(|part| tokenizer().encode_ordinary(part).len()).sum()
}

/// Cut where no token can span the cut. Only a part with no such place is cut anywhere, which may add a token or two.
fn parts(mut rest: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let longest = &rest[..rest.floor_char_boundary(PART_BYTES)];
        let mut pairs = longest.char_indices().rev().zip(longest.chars().rev().skip(1));
        let cut = (longest.len() < rest.len()).then(|| pairs.find(|((_, after), before)| is_break(*before, *after)));
        let part;
        (part, rest) = rest.split_at(cut.flatten().map_or(longest.len(), |((end, _), _)| end));
        (!part.is_empty()).then_some(part)
    })
}

/// Whether the tokenizer's pattern always ends a word between the two.
fn is_break(before: char, after: char) -> bool {
    after == ' ' && !before.is_whitespace()
        || before == '\n' && after.is_alphanumeric()
        || before.is_ascii_alphanumeric() && after.is_ascii_punctuation() && after != '\''
}

/// Where a text's tokens start, so that the counts of its parts add up to the whole's.
pub struct TokenStarts {
    /// For each 32 bytes: how many tokens start before them, and a bit for each that starts in them.
    blocks: Vec<(u32, u32)>,
    total: usize,
}

impl TokenStarts {
    /// `None` if the count stops being wanted on the way: a long text takes seconds.
    pub fn new(text: &str, is_wanted: impl Fn() -> bool) -> Option<Self> {
        let (mut blocks, mut offset) = (vec![(0, 0_u32); text.len() / 32 + 1], 0);
        for part in parts(text) {
            is_wanted().then_some(())?;
            for token in tokenizer().encode_ordinary(part) {
                blocks[offset / 32].1 |= 1 << (offset % 32);
                offset += tokenizer().decode_bytes(&[token]).expect("the tokenizer knows its own token").len();
            }
        }
        let mut total = 0;
        for (before, starts) in &mut blocks {
            *before = total;
            total += starts.count_ones();
        }
        Some(Self { blocks, total: total as usize })
    }

    pub fn total(&self) -> usize {
        self.total
    }

    /// The tokens that start in these bytes of the text.
    pub fn within(&self, bytes: Range<usize>) -> usize {
        let before = |offset: usize| {
            let (before, starts) = self.blocks[offset / 32];
            before + (starts & ((1 << (offset % 32)) - 1)).count_ones()
        };
        (before(bytes.end) - before(bytes.start)) as usize
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_cut_at_a_break_changes_no_token(text in "[ \n\r\tasAL'12/\",:{яЖ語。\u{301}\u{a0}Ⓐ🙂]{0,40}") {
            let whole = tokenizer().encode_ordinary(&text);
            for (before, (end, after)) in text.chars().zip(text.char_indices().skip(1)) {
                if is_break(before, after) {
                    let halves = [&text[..end], &text[end..]].map(|half| tokenizer().encode_ordinary(half));
                    prop_assert_eq!(&halves.concat(), &whole);
                }
            }
        }
    }
}
