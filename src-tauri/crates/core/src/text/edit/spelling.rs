//! New values as text, each after a model: a value that the text already has in a like place.

use std::fmt::Write;

use serde_json::Value;

use super::{
    Collection, EntrySlot, Habits, Quoting, Syntax, SyntaxEntry, SyntaxLayout, SyntaxNode, SyntaxTree, is_block,
    is_block_scalar,
    scalars::{self, Folder},
};
use crate::text::{tree::margin, yaml_writer::LONGEST_SIMPLE_KEY};

/// A collection is put on one line only within this, unless its model is longer.
const LINE_WIDTH: usize = 120;
/// How many of a model's entries are searched for a key.
const ENTRIES_SEARCHED: usize = 64;

/// Where a value stands.
#[derive(Clone, Copy)]
pub struct ValuePosition {
    /// Of its key or dash, in a block.
    pub column: usize,
    pub is_item: bool,
    pub is_flow: bool,
    /// In brackets, with a line to each entry.
    pub is_spread: bool,
}

impl ValuePosition {
    pub fn root(tree: &SyntaxTree) -> Self {
        let is_flow = !is_block(&tree.root);
        Self { column: 0, is_item: false, is_flow, is_spread: is_flow }
    }

    /// That of the collection's entries.
    pub fn inside(self, tree: &SyntaxTree, node: &SyntaxNode, collection: &Collection) -> Self {
        let is_flow = collection.layout != SyntaxLayout::Block;
        let first = collection.entries.first().map_or(node.span.end, |entry| entry.start);
        Self {
            column: if is_flow { self.column } else { tree.column(first) },
            is_item: !collection.is_map,
            is_flow,
            is_spread: is_flow && tree.text[node.span.start..first].contains('\n'),
        }
    }
}

pub struct ValueSpelling {
    /// What follows the key or dash on its line.
    pub head: String,
    /// The further lines, each after its line break.
    pub body: String,
}

impl ValueSpelling {
    fn inline(head: String) -> Self {
        Self { head, body: String::new() }
    }

    /// A block that starts on the line of its dash.
    pub fn after_dash(&self, place: ValuePosition) -> &str {
        &self.body[place.column + 2..]
    }
}

type Model<'a> = Option<&'a SyntaxNode<'a>>;

#[derive(Clone, Copy)]
pub struct Speller<'a> {
    pub tree: &'a SyntaxTree<'a>,
    pub habits: &'a Habits<'a>,
    pub writes_block_scalars: bool,
}

fn entries_of(value: &Value) -> impl Iterator<Item = (Option<&str>, &Value)> {
    let members = value.as_object().into_iter().flatten().map(|(key, member)| (Some(key.as_str()), member));
    members.chain(value.as_array().into_iter().flatten().map(|item| (None, item)))
}

fn has_entries(value: &Value) -> bool {
    entries_of(value).next().is_some()
}

fn can_model(node: &SyntaxNode, value: &Value) -> bool {
    match node.collection() {
        Some(it) => !it.entries.is_empty() && if it.is_map { value.is_object() } else { value.is_array() },
        None => node.text().is_some() && value.is_string(),
    }
}

fn key_quoting(entry: Option<&SyntaxEntry>) -> Quoting {
    // A key that has to be quoted says nothing of the others.
    let key = entry.and_then(|entry| entry.key.as_ref()).filter(|key| scalars::suits_plain(&key.name, true));
    key.map_or(Quoting::Plain, |key| key.quoting)
}

impl<'a> Speller<'a> {
    pub fn key(&self, name: &str, quoting: Quoting, place: ValuePosition) -> String {
        self.string(name, quoting, place.is_flow)
    }

    /// `margin` is that of the node's line.
    pub fn in_place_of(
        &self,
        node: &'a SyntaxNode<'a>,
        key: Option<&str>,
        value: &Value,
        place: ValuePosition,
        margin: impl Fn() -> &'a str,
    ) -> ValueSpelling {
        let model = self.example(key, value);
        match (node.quoting().filter(|_| !node.span.is_empty()), value) {
            (Some(quoting), Value::String(text)) if place.is_flow => {
                ValueSpelling::inline(self.string(text, quoting, true))
            }
            (Some(quoting), Value::String(text)) => self.changed_string(node, quoting, text, place),
            _ if place.is_flow => ValueSpelling::inline(self.flow(value, model, place.is_spread.then(margin))),
            _ => self.block(value, model, place),
        }
    }

    /// From its key or dash to the end of its last line.
    pub fn block_entry(
        &self,
        slot: &EntrySlot,
        neighbour: &'a SyntaxEntry<'a>,
        is_alike: bool,
        place: ValuePosition,
    ) -> String {
        let model = self.model_beside(slot, Some(neighbour), is_alike);
        self.entry_in_block(slot.key, key_quoting(Some(neighbour)), slot.value, model, place)
    }

    /// With a `margin` it may span lines.
    pub fn flow_entry(
        &self,
        slot: &EntrySlot,
        neighbour: Option<&'a SyntaxEntry<'a>>,
        is_alike: bool,
        margin: Option<&str>,
    ) -> String {
        let model = self.model_beside(slot, neighbour, is_alike);
        self.entry_in_flow(slot.key, key_quoting(neighbour), slot.value, model, margin)
    }

    fn example(&self, key: Option<&str>, value: &Value) -> Model<'a> {
        self.habits.examples.get(key?)?.iter().copied().find(|node| can_model(node, value))
    }

    fn model_beside(&self, slot: &EntrySlot, neighbour: Option<&'a SyntaxEntry<'a>>, is_alike: bool) -> Model<'a> {
        let neighbour = neighbour.map(|entry| &entry.value).filter(|node| can_model(node, slot.value));
        let example = self.example(slot.key, slot.value);
        if is_alike { neighbour.or(example) } else { example.or(neighbour) }
    }

    fn model_within(&self, outer: Model<'a>, key: Option<&str>, value: &Value) -> Model<'a> {
        let entries = outer.map_or(&[][..], SyntaxNode::entries).iter().take(ENTRIES_SEARCHED);
        let mut fitting = entries.filter(|entry| can_model(&entry.value, value));
        let namesake = fitting.clone().find(|entry| entry.name() == key).map(|entry| &entry.value);
        namesake.or_else(|| self.example(key, value)).or_else(|| Some(&fitting.next()?.value))
    }

    /// How long a collection may be on one line, if its model is on one.
    fn inline_width(&self, model: Model) -> Option<usize> {
        let written = &self.tree.text[model.filter(|model| !is_block(model))?.span.clone()];
        (!written.contains('\n')).then(|| LINE_WIDTH.max(written.len() * 2))
    }

    fn entry_in_block(
        &self,
        key: Option<&str>,
        quoting: Quoting,
        value: &Value,
        model: Model<'a>,
        place: ValuePosition,
    ) -> String {
        let spelled = self.block(value, model, place);
        let opening = match key.map(|key| self.string(key, quoting, false)) {
            Some(key) if key.len() > LONGEST_SIMPLE_KEY => format!("? {key}\n{}:", " ".repeat(place.column)),
            Some(key) => key + ":",
            None if spelled.head.is_empty() => return format!("-{}", spelled.after_dash(place)),
            None => format!("{:1$}", "-", self.habits.item_step - 1),
        };
        format!("{opening}{}{}{}", if spelled.head.is_empty() { "" } else { " " }, spelled.head, spelled.body)
    }

    fn block(&self, value: &Value, model: Model<'a>, place: ValuePosition) -> ValueSpelling {
        if let Value::String(text) = value {
            let is_folded = model.and_then(SyntaxNode::quoting) == Some(Quoting::Folded);
            let takes_lines = text.contains('\n') || is_folded && text.chars().count() + place.column > LINE_WIDTH;
            let lines = takes_lines.then(|| self.block_scalar(text, is_folded, self.text_column(place), &[])).flatten();
            return lines.unwrap_or_else(|| ValueSpelling::inline(self.string(text, self.quoting(model), false)));
        }
        if let Some(width) = self.inline_width(model).or((!has_entries(value)).then_some(usize::MAX)) {
            let line = self.flow(value, model, None);
            if line.chars().count() + place.column <= width {
                return ValueSpelling::inline(line);
            }
        }
        let step = match value {
            _ if place.is_item => self.habits.item_step,
            Value::Array(_) => self.habits.dash_step,
            _ => self.habits.key_step,
        };
        let inner = ValuePosition { column: place.column + step, is_item: value.is_array(), ..place };
        let (quoting, indent) =
            (key_quoting(model.and_then(|model| model.entries().first())), " ".repeat(inner.column));
        let line = |(key, value)| {
            format!(
                "\n{indent}{}",
                self.entry_in_block(key, quoting, value, self.model_within(model, key, value), inner)
            )
        };
        ValueSpelling { head: String::new(), body: entries_of(value).map(line).collect() }
    }

    fn entry_in_flow(
        &self,
        key: Option<&str>,
        quoting: Quoting,
        value: &Value,
        model: Model<'a>,
        margin: Option<&str>,
    ) -> String {
        let colon = if self.habits.is_tight { ":" } else { ": " };
        let key = key.map(|key| self.string(key, quoting, true) + colon).unwrap_or_default();
        let mark = if self.tree.syntax == Syntax::Yaml && key.len() > LONGEST_SIMPLE_KEY { "? " } else { "" };
        format!("{mark}{key}{}", self.flow(value, model, margin))
    }

    fn flow(&self, value: &Value, model: Model<'a>, margin: Option<&str>) -> String {
        match value {
            Value::String(text) => return self.string(text, self.quoting(model), true),
            _ if !has_entries(value) => return value.to_string(),
            _ => {}
        }
        let (open, close) = if value.is_object() { ('{', '}') } else { ('[', ']') };
        let quoting = key_quoting(model.and_then(|model| model.entries().first()));
        let entries = |margin: Option<&str>| {
            let entry =
                |(key, value)| self.entry_in_flow(key, quoting, value, self.model_within(model, key, value), margin);
            entries_of(value).map(entry).collect::<Vec<_>>()
        };
        let on_one_line = || {
            let padding = self.habits.padding[usize::from(value.is_object())];
            let joined = entries(None).join(if self.habits.is_tight { "," } else { ", " });
            format!("{open}{padding}{joined}{padding}{close}")
        };
        let Some(margin) = margin else { return on_one_line() };
        let fitting = |width| Some(on_one_line()).filter(|line| line.chars().count() + margin.len() <= width);
        self.inline_width(model).and_then(fitting).unwrap_or_else(|| {
            let inner = format!("{margin}{}", self.habits.indent);
            format!("{open}\n{inner}{}\n{margin}{close}", entries(Some(&inner)).join(&format!(",\n{inner}")))
        })
    }

    /// Quotes that the model had to have say nothing of the author's taste.
    fn quoting(&self, model: Model) -> Quoting {
        let model = model.filter(|model| model.text().is_some_and(|text| scalars::suits_plain(text, false)));
        model.filter(|model| !is_block_scalar(model)).and_then(SyntaxNode::quoting).unwrap_or(self.habits.usual_quoting)
    }

    fn string(&self, text: &str, quoting: Quoting, is_flow: bool) -> String {
        if self.tree.syntax == Syntax::Yaml {
            return scalars::inline(text, quoting, self.habits.quotes, is_flow);
        }
        let mut written = String::new();
        for letter in Value::from(text).to_string().chars() {
            match self.habits.escapes_letters && !letter.is_ascii() {
                true => letter.encode_utf16(&mut [0; 2]).iter().for_each(|unit| _ = write!(written, "\\u{unit:04x}")),
                false => written.push(letter),
            }
        }
        written
    }

    fn text_column(&self, place: ValuePosition) -> usize {
        place.column + if place.is_item { self.habits.item_step } else { self.habits.key_step }
    }

    fn block_scalar(&self, text: &str, is_folded: bool, column: usize, old: &[&str]) -> Option<ValueSpelling> {
        scalars::block(text, is_folded, column, old).filter(|_| self.writes_block_scalars)
    }

    /// It keeps its style where the new text allows, and each line that is still the same.
    fn changed_string(&self, node: &SyntaxNode, quoting: Quoting, text: &str, place: ValuePosition) -> ValueSpelling {
        let written = &self.tree.text[node.span.clone()];
        let further = written.lines().skip(1).filter(|line| !line.trim().is_empty());
        let column = further.map(|line| margin(line).len()).min().filter(|column| *column > place.column);
        let old: Vec<_> = written.lines().skip(usize::from(is_block_scalar(node))).map(str::trim).collect();
        let keeps_escapes = quoting == Quoting::Double && written.contains("\\n");
        if is_block_scalar(node) || text.contains('\n') && !keeps_escapes {
            let column = column.filter(|_| is_block_scalar(node)).unwrap_or(self.text_column(place));
            let lines = self.block_scalar(text, quoting == Quoting::Folded, column, &old);
            return lines.unwrap_or_else(|| ValueSpelling::inline(self.string(text, quoting, false)));
        }
        let line = self.string(text, quoting, false);
        let Some(column) = column else { return ValueSpelling::inline(line) };
        ValueSpelling::inline(Folder::new(&old).fold(&line).join(&format!("\n{}", " ".repeat(column))))
    }
}
