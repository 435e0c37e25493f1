//! Adds, removes and moves the entries of a block collection, as whole lines.

use super::{Editor, EntrySlot, SyntaxNode, ValuePosition, pairing::staying};
use crate::text::tree::margin;

/// An entry's lines, with those between it and the entry before.
struct Lines<'a> {
    blank: &'a str,
    /// Comments that a blank line parts from the entry, with that line. They stay where they are.
    loose: &'a str,
    /// The comments right above it are its own.
    start: usize,
    /// So are those below it that are indented further.
    end: usize,
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

impl<'a> Editor<'a> {
    fn lines_of(&self, node: &SyntaxNode) -> Vec<Lines<'a>> {
        let (tree, mut all) = (self.tree, Vec::<Lines>::new());
        for entry in node.entries() {
            let previous = all.last().map(|lines| lines.end);
            let floor = previous.unwrap_or(node.opening);
            // The first key of a list's item shares the line of its dash.
            let mut start = Some(tree.line_start(entry.start)).filter(|start| *start >= floor).unwrap_or(entry.start);
            while start > floor
                && let above = tree.line_start(start - 1)
                && above >= floor
                && is_comment(self.source(above..start))
            {
                start = above;
            }
            let column = tree.column(entry.start);
            let mut end = tree.next_line(entry.value.span.end);
            let mut at = end;
            for line in tree.text[end..].split_inclusive('\n') {
                at += line.len();
                if is_comment(line) && margin(line).len() > column {
                    end = at;
                } else if !line.trim().is_empty() {
                    break;
                }
            }
            let between = self.source(previous.unwrap_or(start)..start);
            let blank = between.split_inclusive('\n').take_while(|line| line.trim().is_empty()).map(str::len).sum();
            let (blank, loose) = between.split_at(blank);
            all.push(Lines { blank, loose, start, end });
        }
        all
    }

    /// With `are_alike`, a new entry is spaced and spelled as its neighbour is.
    pub(super) fn rearrange_block(
        &mut self,
        node: &'a SyntaxNode<'a>,
        slots: &[EntrySlot],
        are_alike: bool,
        place: ValuePosition,
    ) -> Option<()> {
        let (entries, all) = (node.entries(), self.lines_of(node));
        let stays = staying(slots.iter().filter_map(EntrySlot::index), entries.len());
        let follows_dash = self.tree.line_start(all[0].start) != all[0].start;
        let indent = " ".repeat(place.column);
        self.copy_to(all[0].start);
        let (begun, mut passed) = (self.out.len(), 0);
        for slot in slots {
            let near = all[passed.max(2) - 1..].iter().take(2).find(|lines| are_alike && lines.loose.is_empty());
            let mut blank = near.map_or("", |lines| lines.blank);
            if let Some(index) = slot.index().filter(|index| stays[*index]) {
                let kept = self.keep_loose(&all[passed..=index], begun);
                (blank, passed) = (if index == 0 { blank } else { kept }, index + 1);
            }
            self.keep_blank(blank, begun);
            if let Some(index) = slot.index() {
                if index == 0 && follows_dash {
                    self.out.push_str(&indent);
                }
                self.at = all[index].start;
                self.entry(&entries[index], slot, place)?;
                self.copy_to(all[index].end);
            } else {
                let entry = self.speller.block_entry(slot, &entries[passed.max(1) - 1], are_alike, place);
                self.write(&format!("{indent}{entry}\n"));
            }
        }
        self.keep_loose(&all[passed..], begun);
        if follows_dash {
            let leading = self.out[begun..].len() - self.out[begun..].trim_start().len();
            self.out.drain(begun..begun + leading);
        }
        self.at = all.last()?.end;
        Some(())
    }

    /// Writes the loose comments before these entries, and gives the blank lines that should follow them.
    fn keep_loose(&mut self, passed: &[Lines<'a>], begun: usize) -> &'a str {
        let mut blank = "";
        for lines in passed {
            blank = if lines.blank.is_empty() { blank } else { lines.blank };
            if !lines.loose.is_empty() {
                self.keep_blank(std::mem::take(&mut blank), begun);
                self.out.push_str(lines.loose);
            }
        }
        blank
    }

    fn keep_blank(&mut self, blank: &str, begun: usize) {
        if self.out[begun..].lines().next_back().is_some_and(|last| !last.trim().is_empty()) {
            self.out.push_str(blank);
        }
    }

    /// The comments that belong to none of its entries, and the end of its last line.
    pub(super) fn comments_around_block(&self, node: &SyntaxNode) -> (String, usize) {
        let all = self.lines_of(node);
        let before = Some(self.source(node.opening..all[0].start)).filter(|before| before.contains('\n'));
        let comments: String =
            [before.unwrap_or(self.newline)].into_iter().chain(all.iter().map(|it| it.loose)).collect();
        let last_break = all[all.len() - 1].end - 1;
        (comments.trim_end().to_owned(), self.source(0..last_break).trim_end_matches('\r').len())
    }
}
