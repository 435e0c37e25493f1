//! Text that matches a `pattern`, for examples.

use regex_syntax::hir::{Class, Hir, HirKind};

const MOST_STEPS: usize = 20_000;

/// `None` for a pattern with look-around or back-references, which cannot be read off.
pub(super) fn matching(pattern: &str, shortest: usize) -> Option<String> {
    let pattern = regex_syntax::parse(pattern).ok()?;
    let write = |missing| {
        let mut writer = Writer { text: String::new(), missing, steps: MOST_STEPS };
        writer.write(&pattern).map(|()| writer.text)
    };
    write(shortest.saturating_sub(write(0)?.chars().count()))
}

struct Writer {
    text: String,
    /// How many characters repetitions should still add to reach the least length.
    missing: usize,
    steps: usize,
}

impl Writer {
    fn write(&mut self, pattern: &Hir) -> Option<()> {
        self.steps = self.steps.checked_sub(1)?;
        match pattern.kind() {
            HirKind::Empty | HirKind::Look(_) => {}
            HirKind::Literal(literal) => self.text.push_str(std::str::from_utf8(&literal.0).ok()?),
            HirKind::Class(Class::Unicode(class)) => {
                let has = |letter: &char| class.iter().any(|range| (range.start()..=range.end()).contains(letter));
                self.text.push("aA1".chars().chain('!'..='~').find(has).or(class.iter().next().map(|it| it.start()))?);
            }
            HirKind::Class(Class::Bytes(_)) => return None,
            HirKind::Capture(group) => self.write(&group.sub)?,
            HirKind::Concat(parts) => parts.iter().try_for_each(|part| self.write(part))?,
            HirKind::Alternation(branches) => self.write(branches.first()?)?,
            HirKind::Repetition(repetition) => {
                for round in 0..repetition.max.unwrap_or(u32::MAX) {
                    let (is_extra, before) =
                        (round >= repetition.min.max(u32::from(repetition.max != Some(1))), self.text.len());
                    if is_extra && self.missing == 0 {
                        break;
                    }
                    self.write(&repetition.sub)?;
                    if is_extra {
                        self.missing = self.missing.saturating_sub(self.text[before..].chars().count().max(1));
                    }
                }
            }
        }
        (self.text.len() <= MOST_STEPS).then_some(())
    }
}
