//! Where each value stands in a text. It is built only from a text that has already been read.

mod json;
mod yaml;

use std::{borrow::Cow, ops::Range};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Json,
    Yaml,
}

pub struct SyntaxTree<'t> {
    pub text: &'t str,
    pub syntax: Syntax,
    pub root: SyntaxNode<'t>,
}

pub struct SyntaxNode<'t> {
    /// The end of what introduces it: its `:` or `-`, its anchor and its tag.
    pub opening: usize,
    pub span: Range<usize>,
    /// With its `&`.
    pub anchor: Option<Range<usize>>,
    pub tag: Option<Range<usize>>,
    /// It holds an anchor, an alias or a `|+`, so a change elsewhere can change its meaning.
    pub is_dependent: bool,
    pub kind: SyntaxKind<'t>,
}

pub enum SyntaxKind<'t> {
    Scalar(Quoting, Cow<'t, str>),
    /// With the place of its anchor, unless that is on a key.
    Alias(Option<usize>),
    Collection(Collection<'t>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quoting {
    #[default]
    Plain,
    Single,
    Double,
    Literal,
    Folded,
}

pub struct Collection<'t> {
    pub is_map: bool,
    pub layout: SyntaxLayout,
    pub entries: Vec<SyntaxEntry<'t>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SyntaxLayout {
    Block,
    /// In brackets, as all JSON is.
    Flow,
    /// The mapping in `[a: b]`.
    Pair,
}

pub struct SyntaxEntry<'t> {
    /// Its `-`, `?` or key.
    pub start: usize,
    pub key: Option<SyntaxKey<'t>>,
    pub value: SyntaxNode<'t>,
}

pub struct SyntaxKey<'t> {
    pub name: Cow<'t, str>,
    pub span: Range<usize>,
    pub quoting: Quoting,
}

impl<'t> SyntaxTree<'t> {
    pub fn of(text: &'t str) -> Option<Self> {
        match super::is_json(text).then(|| json::root(text)).flatten() {
            Some(root) => Some(Self { text, syntax: Syntax::Json, root }),
            None => Some(Self { text, syntax: Syntax::Yaml, root: yaml::root(text)? }),
        }
    }

    pub fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    /// Where its line break starts.
    pub fn line_end(&self, at: usize) -> usize {
        at + self.text[at..].lines().next().map_or(0, str::len)
    }

    pub fn next_line(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |end| at + end + 1)
    }

    pub fn column(&self, at: usize) -> usize {
        at - self.line_start(at)
    }

    /// The spaces and tabs that its line starts with.
    pub fn margin(&self, at: usize) -> &'t str {
        margin(&self.text[self.line_start(at)..])
    }
}

pub fn margin(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

impl Syntax {
    /// The length of the comment that `text` starts with, less its line break.
    pub fn comment(self, text: &str) -> Option<usize> {
        match self {
            Self::Json if text.starts_with("/*") => text[2..].find("*/").map(|end| end + 4),
            Self::Json if text.starts_with("//") => text.lines().next().map(str::len),
            Self::Yaml if text.starts_with('#') => text.lines().next().map(str::len),
            _ => None,
        }
    }
}

impl<'t> SyntaxNode<'t> {
    pub fn collection(&self) -> Option<&Collection<'t>> {
        if let SyntaxKind::Collection(collection) = &self.kind { Some(collection) } else { None }
    }

    /// A scalar has none.
    pub fn entries(&self) -> &[SyntaxEntry<'t>] {
        self.collection().map_or(&[], |collection| &collection.entries)
    }

    pub fn text(&self) -> Option<&str> {
        if let SyntaxKind::Scalar(_, text) = &self.kind { Some(text) } else { None }
    }

    pub fn quoting(&self) -> Option<Quoting> {
        if let SyntaxKind::Scalar(quoting, _) = self.kind { Some(quoting) } else { None }
    }
}

impl SyntaxEntry<'_> {
    pub fn name(&self) -> Option<&str> {
        self.key.as_ref().map(|key| &*key.name)
    }

    pub fn is_merge(&self) -> bool {
        self.key.as_ref().is_some_and(|key| key.name == "<<" && key.quoting == Quoting::Plain)
    }
}
