//! Counts of tokens. The expected figures are those of OpenAI's tiktoken.

use std::sync::Arc;

use tooldesk_core::{
    cost::{TokenStarts, count},
    json,
    replies::{ReplyShape, ReplyTree},
};

const REPLY: &str = r#"{"id":7,"items":[{"sku":"A","html":"<p>A warm desk lamp</p>"},{"sku":"B"}]}"#;

fn tree(text: &str) -> ReplyTree {
    ReplyTree::new(Arc::new(text.to_owned())).unwrap()
}

#[test]
fn counts_are_the_reference_tokenizers() {
    for (text, tokens) in [
        ("", 0),
        ("Where is my parcel, order A-1042?", 11),
        ("Где моя посылка, заказ A-1042?", 13),
        ("注文の状態と内容を返します。", 9),
        ("👨\u{200d}👩\u{200d}👧\u{200d}👦 🚚", 13),
        ("<|endoftext|>", 7),
        ("{\n  \"id\": 12345678,\r\n\t\"tags\": []\n}\n", 16),
        (&"{\"sku\": \"LAMP-7\", \"about\": \"Тёплый свет\"},\n".repeat(4000), 76_000),
    ] {
        assert_eq!((count(text), TokenStarts::new(text, || true).unwrap().total()), (tokens, tokens), "{text:.50}");
    }
}

#[test]
fn a_megabyte_of_spaces_is_counted() {
    // The longest token of spaces has 128.
    assert_eq!(count(&" ".repeat(1 << 20)), 8192);
}

#[test]
fn a_count_that_is_no_longer_wanted_stops() {
    assert!(TokenStarts::new(REPLY, || false).is_none());
}

#[test]
fn a_value_has_the_tokens_that_start_in_it() {
    let (tree, starts) = (tree(REPLY), TokenStarts::new(REPLY, || true).unwrap());
    assert_eq!(Vec::from_iter((0..20).filter_map(|node| tree.tokens(node, &starts))), [29, 4, 24, 17, 4, 12, 5, 5]);
}

#[test]
fn a_field_has_the_tokens_of_all_its_values_less_idle_space() {
    for text in [REPLY, &json::indented(REPLY).unwrap()] {
        assert_eq!(ReplyShape::new(Arc::new(tree(text))).tokens(|| true).unwrap(), [29, 4, 24, 9, 12]);
    }
}
