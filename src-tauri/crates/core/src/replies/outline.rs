//! Which rows of a tree are in sight. The window holds only the folds, and asks for the rows that it draws.

use std::{collections::BTreeSet, iter};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Folds {
    /// Whether nodes start closed.
    pub closed: bool,
    /// The nodes that are the other way.
    pub toggled: BTreeSet<u32>,
}

impl Folds {
    fn is_open(&self, node: u32) -> bool {
        self.closed == self.toggled.contains(&node)
    }

    fn open(&mut self, node: u32) {
        _ = if self.closed { self.toggled.insert(node) } else { self.toggled.remove(&node) };
    }
}

/// Where a node is drawn.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct TreeLine {
    pub node: u32,
    pub depth: usize,
    /// Among its parent's children.
    pub place: usize,
    pub parent_row: Option<usize>,
    /// `None` if it has no children.
    pub open: Option<bool>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TreePage<Row> {
    pub total: usize,
    pub first: usize,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TreeMatch {
    pub count: usize,
    /// Which of the matches it is, from 0.
    pub number: usize,
    pub row: usize,
    /// With the way to it open.
    pub folds: Folds,
}

/// Nodes are numbered in reading order. The root is 0, and has no row.
#[derive(Default)]
pub(super) struct Outline {
    /// For each node, the first one after all that it holds.
    ends: Vec<u32>,
}

impl Outline {
    /// Adds a node. Those that follow are inside it if it is then closed after them.
    pub fn begin(&mut self) -> u32 {
        let node = self.count();
        self.ends.push(node + 1);
        node
    }

    pub fn close(&mut self, node: u32) {
        self.ends[node as usize] = self.count();
    }

    pub fn count(&self) -> u32 {
        self.ends.len() as u32
    }

    pub fn end(&self, node: u32) -> u32 {
        self.ends[node as usize]
    }

    pub fn children(&self, parent: u32) -> impl Iterator<Item = u32> {
        let inside = move |node: u32| (node < self.end(parent)).then_some(node);
        iter::successors(inside(parent + 1), move |child| inside(self.end(*child)))
    }

    /// From the root's child down to the node itself, each with its place among its parent's children.
    pub fn way_to(&self, node: u32) -> impl Iterator<Item = (usize, u32)> {
        let toward = move |parent: u32| {
            let mut children = self.children(parent).enumerate();
            (parent != node).then(|| children.find(|(_, child)| node < self.end(*child)))?
        };
        iter::successors(toward(0), move |(_, parent)| toward(*parent))
    }

    fn lines(&self, folds: &Folds) -> impl Iterator<Item = TreeLine> {
        struct Parent {
            end: u32,
            row: Option<usize>,
            children: usize,
        }
        let (mut parents, mut next) = (vec![Parent { end: self.count(), row: None, children: 0 }], 1);
        (0..).map_while(move |row| {
            while parents.last()?.end <= next {
                parents.pop();
            }
            let (node, end, depth) = (next, self.end(next), parents.len() - 1);
            let open = (end > node + 1).then(|| folds.is_open(node));
            let line = TreeLine { node, depth, place: parents[depth].children, parent_row: parents[depth].row, open };
            parents[depth].children += 1;
            next = end;
            if open == Some(true) {
                parents.push(Parent { end, row: Some(row), children: 0 });
                next = node + 1;
            }
            Some(line)
        })
    }

    pub fn page<Row>(&self, folds: &Folds, first: usize, count: usize, row: impl Fn(TreeLine) -> Row) -> TreePage<Row> {
        let rows = self.lines(folds).skip(first).take(count).map(row).collect();
        TreePage { total: self.rows(folds), first, rows }
    }

    fn rows(&self, folds: &Folds) -> usize {
        if folds.closed {
            return self.lines(folds).count();
        }
        // Of an open tree only the closed nodes are visited: a reply can have millions of others.
        let (mut rows, mut hidden_until) = (self.count().saturating_sub(1), 1);
        for &node in folds.toggled.range(..self.count()) {
            if node >= hidden_until {
                hidden_until = self.end(node);
                rows -= hidden_until - node - 1;
            }
        }
        rows as usize
    }

    /// The match with this number, counted round from either end.
    pub fn find(&self, mut folds: Folds, number: i64, matches: impl FnMut(&u32) -> bool) -> Option<TreeMatch> {
        let found: Vec<_> = (1..self.count()).filter(matches).collect();
        let number = number.checked_rem_euclid(found.len() as i64)? as usize;
        let node = found[number];
        self.way_to(node).filter(|(_, above)| *above != node).for_each(|(_, above)| folds.open(above));
        let row = self.lines(&folds).position(|line| line.node == node)?;
        Some(TreeMatch { count: found.len(), number, row, folds })
    }
}
