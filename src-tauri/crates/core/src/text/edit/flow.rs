//! Adds, removes and moves the entries of a collection in brackets, in YAML and JSON alike.

use super::{Editor, EntrySlot, Syntax, SyntaxNode, ValuePosition, pairing::staying};

/// What stands between two entries, or between an entry and a bracket.
struct Gap<'a> {
    written: &'a str,
    has_comma: bool,
    /// A comment that belongs to the entry before, and stands before the comma.
    beside: String,
    /// The rest of that entry's line.
    trailing: String,
    space: String,
    /// Comments that a blank line parts from the next entry. They stay where they are.
    loose: String,
    /// The next entry's own comments. Both these have the space that follows them.
    own: String,
}

impl<'a> Gap<'a> {
    fn new(written: &'a str, syntax: Syntax) -> Self {
        let (mut text, mut rest) = (String::new(), written);
        let (mut comma, mut first_break, mut blank_line, mut is_line_blank) = (None, None, None, false);
        while let Some(letter) = rest.chars().next() {
            let (piece, after) = rest.split_at(syntax.comment(rest).unwrap_or(letter.len_utf8()));
            match letter {
                ',' => (comma, is_line_blank) = (Some(text.len()), false),
                '\n' => {
                    first_break.get_or_insert(text.trim_end_matches('\r').len());
                    blank_line = is_line_blank.then_some(text.len()).or(blank_line);
                    is_line_blank = true;
                }
                _ => is_line_blank &= letter.is_whitespace(),
            }
            text.push_str(if letter == ',' { "" } else { piece });
            rest = after;
        }
        let ours = first_break.or(comma).unwrap_or(0);
        let next_token = |from: usize| text.len() - text[from..].trim_start().len();
        let (loose, own) = (next_token(ours), next_token(blank_line.unwrap_or(ours)));
        let [before, space, loose, own] =
            [0..ours, ours..loose, loose..own, own..text.len()].map(|it| text[it].to_owned());
        let (beside, trailing) = if first_break.is_some() { (String::new(), before) } else { (before, String::new()) };
        Self { written, has_comma: comma.is_some(), beside, trailing, space, loose, own }
    }

    fn has_break(&self) -> bool {
        self.space.contains('\n')
    }
}

impl<'a> Editor<'a> {
    /// With `are_alike`, a new entry is spaced and spelled as its neighbour is.
    pub(super) fn rearrange_flow(
        &mut self,
        node: &'a SyntaxNode<'a>,
        slots: &[EntrySlot],
        are_alike: bool,
        place: ValuePosition,
    ) -> Option<()> {
        let entries = node.entries();
        let ends = [node.span.start + 1].into_iter().chain(entries.iter().map(|entry| entry.value.span.end));
        let starts = entries.iter().map(|entry| entry.start).chain([node.span.end - 1]);
        let gaps: Vec<_> =
            ends.zip(starts).map(|(end, start)| Gap::new(self.source(end..start), self.tree.syntax)).collect();
        let (closing, leading) = gaps.split_last()?;
        let stays = staying(slots.iter().filter_map(EntrySlot::index), entries.len());
        let margin = self.entry_margin(node, leading);
        let line_break = format!("{}{margin}", self.newline);
        let inline = if self.speller.habits.is_tight { "" } else { " " };

        self.copy_to(node.span.start + 1);
        // The gap that followed what was last written, and the old entry that has not been passed yet.
        let (mut after, mut passed, mut is_undisturbed) = (Some(&gaps[0]), 0, true);
        for (position, slot) in slots.iter().enumerate() {
            let staying = slot.index().filter(|index| stays[*index]);
            if is_undisturbed && staying == Some(passed) {
                self.out.push_str(gaps[passed].written);
            } else {
                let own = slot.index().map_or("", |index| &gaps[index].own);
                let loose: String =
                    staying.iter().flat_map(|index| &gaps[passed..=*index]).map(|it| &*it.loose).collect();
                let near = leading.get(passed.clamp(1, leading.len().max(2) - 1));
                let space = match (staying, near) {
                    _ if position == 0 && !leading.is_empty() => &gaps[0].space,
                    (Some(index @ 1..), _) => &gaps[index].space,
                    (_, Some(near)) if are_alike && near.loose.is_empty() || !near.has_break() => &near.space,
                    (_, None) if !gaps[0].has_break() => inline,
                    _ => &line_break,
                };
                let has_comment = self.finish_line(after, position > 0);
                let needs_break = has_comment || !loose.is_empty() || own.contains('\n');
                self.out.push_str(if needs_break && !space.contains('\n') { &line_break } else { space });
                self.out.extend([&loose, own]);
            }
            if let Some(index) = slot.index() {
                self.at = entries[index].start;
                self.entry(&entries[index], slot, place)?;
                self.copy_to(entries[index].value.span.end);
            } else {
                let neighbour = entries.get(passed.max(1) - 1);
                self.write(&self.speller.flow_entry(slot, neighbour, are_alike, place.is_spread.then_some(&margin)));
            }
            (after, is_undisturbed) = (slot.index().map(|index| &gaps[index + 1]), staying.is_some());
            passed = staying.map_or(passed, |index| index + 1);
        }

        if is_undisturbed && passed == entries.len() {
            self.out.push_str(closing.written);
        } else {
            let mut has_comment = self.finish_line(after, closing.has_comma && !slots.is_empty());
            for gap in leading[passed..].iter().filter(|gap| !gap.loose.is_empty()) {
                self.out.extend([&line_break, gap.loose.trim_end()]);
                has_comment = true;
            }
            let is_bare = slots.is_empty() && !has_comment && closing.loose.is_empty() && closing.own.is_empty();
            if !is_bare {
                let space = if has_comment && !closing.has_break() { &line_break } else { &closing.space };
                self.out.extend([space, &closing.loose, &closing.own].map(String::as_str));
            }
        }
        self.at = node.span.end - 1;
        Some(())
    }

    /// Ends what was last written. Says whether that left a comment open.
    fn finish_line(&mut self, after: Option<&Gap>, has_comma: bool) -> bool {
        let (beside, trailing) = after.map_or(("", ""), |gap| (&gap.beside, &gap.trailing));
        self.out.extend([beside, if has_comma { "," } else { "" }, trailing]);
        !trailing.trim().is_empty()
    }

    /// The indentation of an entry that starts a line.
    fn entry_margin(&self, node: &SyntaxNode, leading: &[Gap]) -> String {
        match leading.iter().zip(node.entries()).find(|(gap, _)| gap.has_break()) {
            Some((_, entry)) => self.tree.margin(entry.start).to_owned(),
            // Only a comment makes it need one, and a text may be one long line.
            None if !self.source(node.span.clone()).contains('\n') => String::new(),
            None => format!("{}{}", self.tree.margin(node.span.end), self.speller.habits.indent),
        }
    }
}
