//! How a text tends to be written, for what is added to it.

use std::collections::HashMap;

use super::{Quoting, Syntax, SyntaxEntry, SyntaxKind, SyntaxLayout, SyntaxNode, SyntaxTree, scalars};

pub struct Habits<'a> {
    /// From a key to the keys under it.
    pub key_step: usize,
    /// From a key to the dashes under it.
    pub dash_step: usize,
    /// From a dash to its item.
    pub item_step: usize,
    /// One level inside brackets that span lines.
    pub indent: &'a str,
    /// What stands inside `[ ]` and `{ }` on one line.
    pub padding: [&'static str; 2],
    /// No space follows a colon or a comma.
    pub is_tight: bool,
    /// JSON with no letter beyond ASCII but in escapes.
    pub escapes_letters: bool,
    /// For a string that needs no quotes.
    pub usual_quoting: Quoting,
    /// For one that does.
    pub quotes: Quoting,
    /// A value of each key.
    pub examples: HashMap<&'a str, Vec<&'a SyntaxNode<'a>>>,
}

/// Each habit is taken from the first place that shows it.
#[derive(Default)]
struct Survey<'a> {
    /// For lists, then for mappings.
    steps: [Option<usize>; 2],
    is_padded: [Option<bool>; 2],
    item_step: Option<usize>,
    indent: Option<&'a str>,
    is_tight: Option<bool>,
    /// Plain, single and double.
    strings: [usize; 3],
    needless_quotes: usize,
    examples: HashMap<&'a str, Vec<&'a SyntaxNode<'a>>>,
}

impl<'a> Habits<'a> {
    pub fn of(tree: &'a SyntaxTree<'a>) -> Self {
        let mut survey = Survey::default();
        survey.node(tree, &tree.root);
        let ([plain, single, double], key_step) = (survey.strings, survey.steps[1].unwrap_or(2));
        let quotes = if double > single { Quoting::Double } else { Quoting::Single };
        Self {
            key_step,
            dash_step: survey.steps[0].unwrap_or(key_step),
            item_step: survey.item_step.unwrap_or(2),
            indent: survey.indent.unwrap_or("  "),
            padding: survey.is_padded.map(|is_padded| if is_padded == Some(true) { " " } else { "" }),
            is_tight: tree.syntax == Syntax::Json && survey.is_tight == Some(true),
            escapes_letters: tree.text.is_ascii() && tree.text.split("\\u").skip(1).any(|code| !code.starts_with("00")),
            usual_quoting: if survey.needless_quotes > plain { quotes } else { Quoting::Plain },
            quotes,
            examples: survey.examples,
        }
    }
}

impl<'a> Survey<'a> {
    fn node(&mut self, tree: &'a SyntaxTree<'a>, node: &'a SyntaxNode<'a>) {
        let collection = match &node.kind {
            SyntaxKind::Scalar(quoting, text) if tree.syntax == Syntax::Yaml => return self.scalar(*quoting, text),
            SyntaxKind::Collection(collection) => collection,
            _ => return,
        };
        if let Some(first) = collection.entries.first().filter(|_| collection.layout == SyntaxLayout::Flow) {
            let gap = &tree.text[node.span.start + 1..first.start];
            if !gap.contains('\n') {
                self.is_padded[usize::from(collection.is_map)].get_or_insert(gap == " ");
            } else if self.indent.is_none() {
                self.indent =
                    tree.margin(first.start).strip_prefix(tree.margin(node.span.start)).filter(|it| !it.is_empty());
            }
        }
        for entry in &collection.entries {
            if collection.layout == SyntaxLayout::Block {
                self.step(tree, entry);
            }
            if let Some(key) = &entry.key {
                self.is_tight.get_or_insert(entry.value.span.start == key.span.end + 1);
                self.example(&key.name, &entry.value);
            }
            self.node(tree, &entry.value);
        }
    }

    fn scalar(&mut self, quoting: Quoting, text: &str) {
        let suits_plain = scalars::suits_plain(text, false);
        match quoting {
            Quoting::Plain => self.strings[0] += usize::from(suits_plain),
            Quoting::Single | Quoting::Double => {
                self.strings[if quoting == Quoting::Single { 1 } else { 2 }] += 1;
                self.needless_quotes += usize::from(suits_plain);
            }
            _ => {}
        }
    }

    fn step(&mut self, tree: &SyntaxTree, entry: &SyntaxEntry) {
        let Some(inner) = entry.value.collection().filter(|inner| inner.layout == SyntaxLayout::Block) else { return };
        let step = if entry.key.is_some() { &mut self.steps[usize::from(inner.is_map)] } else { &mut self.item_step };
        if step.is_none() {
            let least = if entry.key.is_none() { 2 } else { usize::from(inner.is_map) };
            *step = tree.column(entry.value.span.start).checked_sub(tree.column(entry.start)).filter(|it| *it >= least);
        }
    }

    /// One scalar, one list and one mapping are kept for each key.
    fn example(&mut self, key: &'a str, node: &'a SyntaxNode<'a>) {
        let kind = |node: &SyntaxNode| node.collection().map(|collection| collection.is_map);
        if node.text().is_some() || !node.entries().is_empty() {
            let known = self.examples.entry(key).or_default();
            if known.iter().all(|known| kind(known) != kind(node)) {
                known.push(node);
            }
        }
    }
}
