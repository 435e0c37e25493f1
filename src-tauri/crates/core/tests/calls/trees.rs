//! A reply as a tree of values, and as a shape of fields to tick.

use std::sync::Arc;

use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use serde_json::Value;
use tooldesk_core::{
    json, limits,
    model::ReplyFields,
    replies::{FieldRow, Folds, Keep, ReplyShape, ReplyTree, Tick},
};

use crate::keep::{owned, pointers, replies};

const CATALOGUE: &str = r#"{"total": 12345678901234567890, "items": [
    {"sku": "A", "html": "<p>", "size": {"w": 1.10, "h": 2}}, {"sku": "\u0416ук", "sale": true, "size": null}], "*": []}"#;

fn tree(text: &str) -> Option<ReplyTree> {
    ReplyTree::new(Arc::new(text.to_owned()))
}

fn shape(text: &str) -> Option<ReplyShape> {
    tree(text).map(Arc::new).map(ReplyShape::new)
}

fn fields(shape: &ReplyShape, reply: &ReplyFields) -> Vec<FieldRow> {
    shape.rows(reply, &Folds::default(), 0, usize::MAX).rows
}

fn drawn(tree: &ReplyTree, folds: &Folds) -> Vec<String> {
    let rows = tree.rows(folds, 0, 100).rows.into_iter();
    rows.map(|row| {
        let key = row.key.unwrap_or(row.line.place.to_string());
        let value = if row.value.text.is_empty() { format!("({})", row.value.count) } else { row.value.text };
        format!("{}{key} {value}", "-".repeat(row.line.depth))
    })
    .collect()
}

#[test]
fn a_search_opens_the_way_to_its_match() {
    let (tree, closed) = (tree(CATALOGUE).unwrap(), Folds { closed: true, ..Folds::default() });
    assert_eq!(drawn(&tree, &closed), ["total 12345678901234567890", "items (2)", "* (0)"]);

    let found = tree.find(closed.clone(), "жУ", 0).unwrap();
    let rows = drawn(&tree, &found.folds);
    assert_eq!(rows[1..], ["items (2)", "-0 (3)", "-1 (3)", "--sku \"Жук\"", "--sale true", "--size null", "* (0)"]);
    assert_eq!((found.count, found.row), (1, 4));

    let last = tree.find(closed.clone(), "SKU", -1).unwrap();
    assert_eq!((last.count, last.number), (2, 1));
    assert!(tree.find(closed, "s.u", 0).is_none());
}

#[test]
fn only_json_that_holds_something_has_a_tree() {
    let deep = |depth| "[".repeat(depth) + &"]".repeat(depth);
    for text in ["", "text", "12", "{}", "[1,", "[1] 2", "{\"a\":NaN}", &deep(limits::TREE_DEPTH + 1)] {
        assert!(tree(text).is_none(), "{text}");
    }
    assert!(shape(&deep(limits::TREE_DEPTH)).is_some());
}

#[test]
fn a_lists_items_are_one_shape() {
    let rows = fields(&shape(CATALOGUE).unwrap(), &ReplyFields::default());
    let facts: Vec<_> = rows.iter().map(|row| (&*row.pointer, row.line.depth, row.share)).collect();
    assert_eq!(
        facts,
        [
            ("/total", 0, None),
            ("/items", 0, None),
            ("/items/*/sku", 1, None),
            ("/items/*/html", 1, Some((1, 2))),
            ("/items/*/size", 1, None),
            ("/items/*/size/w", 2, None),
            ("/items/*/size/h", 2, None),
            ("/items/*/sale", 1, Some((1, 2))),
            ("/~2", 0, None),
        ]
    );
}

#[test]
fn an_object_of_ids_is_merged_as_a_list_is() {
    let by_id =
        Value::from_iter((0..=limits::SHAPE_KEYS).map(|id| (format!("u{id}"), Value::from_iter([("name", id)]))));
    let rows = fields(&shape(&by_id.to_string()).unwrap(), &ReplyFields::default());
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &*row.pointer)), ["/*", "/*/name"]);
}

#[test]
fn ticks_become_pointers() {
    let shape = shape(CATALOGUE).unwrap();
    for (before, pointer, is_kept, after) in [
        (None, "/items/*/html", false, "/total /items/*/sku /items/*/size /items/*/sale /~2"),
        (Some(&["/gone", "/items/*/sku", "/items/0/html"][..]), "/items", true, "/gone /items"),
        (Some(&["/gone", "/items/*/sku"]), "/items", false, "/gone"),
        (Some(&["/items/0"]), "/items/*/size/w", false, "/items/0/sku /items/0/html /items/0/size/h /items/0/sale"),
        (Some(&["/items"]), "/items/*/sku", true, "/items"),
        (Some(&["/total"]), "/total", false, ""),
    ] {
        let before = ReplyFields { keep: before.map(owned) };
        let row = fields(&shape, &before).into_iter().find(|row| row.pointer == pointer).unwrap();
        assert_eq!(shape.tick(&before, row.line.node, is_kept).keep.unwrap().join(" "), after);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_value_has_a_row_whose_pointer_leads_to_it(reply in replies()) {
        let Some(tree) = tree(&format!("{reply:#}")) else {
            prop_assert_eq!(json::count_values(&reply), 1);
            return Ok(());
        };
        let page = tree.rows(&Folds::default(), 0, usize::MAX);
        prop_assert_eq!(page.total, json::count_values(&reply) - 1);
        for node in page.rows.iter().map(|row| row.line.node) {
            let (wanted, copied) = (reply.pointer(&tree.detail(node).unwrap().pointer).unwrap(), tree.value(node).unwrap());
            let copied = if wanted.is_string() { Value::from(copied) } else { serde_json::from_str(&copied).unwrap() };
            prop_assert_eq!(&copied, wanted);
        }
    }

    #[test]
    fn the_total_is_the_count_of_rows_whatever_is_folded(
        reply in replies(), closed: bool, toggled in prop::collection::btree_set(0..40_u32, 0..6),
    ) {
        let Some(tree) = tree(&reply.to_string()) else { return Ok(()) };
        let page = tree.rows(&Folds { closed, toggled }, 0, usize::MAX);
        prop_assert_eq!(page.total, page.rows.len());
    }

    #[test]
    fn a_tick_changes_its_own_field_and_no_other(
        reply in replies(), keep in prop::option::of(pointers()), chosen: Index, is_kept: bool,
    ) {
        let (text, before) = (reply.to_string(), ReplyFields { keep });
        let Some(shape) = shape(&text).filter(|shape| !fields(shape, &before).is_empty()) else { return Ok(()) };
        let rows = fields(&shape, &before);
        let ticked = chosen.get(&rows);
        let after = shape.tick(&before, ticked.line.node, is_kept);
        let is_within = |inner: &FieldRow, outer: &FieldRow| format!("{}/", inner.pointer).starts_with(&format!("{}/", outer.pointer));
        for (was, now) in rows.iter().zip(fields(&shape, &after)) {
            if is_within(was, ticked) {
                prop_assert_eq!(now.tick, if is_kept { Tick::All } else { Tick::None });
            } else if !is_within(ticked, was) {
                prop_assert_eq!(now.tick, was.tick);
            }
            prop_assert!(Keep::new(&[now.pointer]).unwrap().of(&text).unwrap().unmatched.is_empty());
        }
    }
}
