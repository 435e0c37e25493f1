use proptest::prelude::*;
use serde_json::{Value, json};
use tooldesk_core::{
    formats::text::{YamlStyle, parse, to_yaml},
    limits::{IMPORT_BYTES, MIB},
};

use crate::{fuzz::any_json, seeded};

const CLEAN: &str = r#"{"b":[9007199254740993,1.10,-0.0],"a":"x // y"}"#;

fn refusal(text: &str) -> (String, String) {
    let error = parse(text).unwrap_err();
    let at = |key: &str| error.message.args.get(key).cloned().unwrap_or_default();
    (error.code().to_owned(), format!("{}:{}", at("line"), at("column")))
}

#[test]
fn text_as_people_save_it_reads_like_the_clean_one() {
    let yaml = "b:\n  - 9007199254740993\n  - 1.10\n  - -0.0\na: x // y\n";
    let pretty = format!("{:#}", parse(CLEAN).unwrap());
    for text in [
        format!("\u{feff}{CLEAN}"),
        pretty.replace('\n', "\r\n"),
        pretty.replace("  ", "\u{a0}\u{a0}"),
        "// tools\n{\"b\": [9007199254740993, 1.10, -0.0,], /* why */ \"a\": \"x // y\",}".to_owned(),
        "{b: [9007199254740993, 1.10, -0.0], a: 'x // y'}".to_owned(),
        format!("```json\n{CLEAN}\n```"),
        format!("```json {CLEAN} ```"),
        format!("Here:\n```json{CLEAN}```\n"),
        format!("```{CLEAN}```"),
        format!("  ```\n  {CLEAN}\n  ```\n"),
        format!("Install it:\n```sh\nnpm i\n```\nThe tool:\r\n```JSON\r\n{CLEAN}\r\n```\r\nEnjoy."),
        format!("event: message\r\nid: 7\r\ndata: {CLEAN}\r\n\r\n"),
        format!("HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\n: ping\ndata:{CLEAN}\n\ndata: [DONE]\n"),
        yaml.to_owned(),
        format!("\u{feff}# tools\r\n---\r\n{}...\r\n", yaml.replace('\n', "\r\n")),
        format!("```yaml\n{yaml}```"),
    ] {
        assert_eq!(parse(&text).map(|value| value.to_string()), Ok(CLEAN.to_owned()), "{text:?}");
    }
}

#[test]
fn a_fence_inside_a_yaml_description_is_text() {
    let text = "description: |\n  Use:\n  ```json\n  {}\n  ```\nname: a\n";
    assert_eq!(parse(text).unwrap(), json!({"description": "Use:\n```json\n{}\n```\n", "name": "a"}));
}

#[test]
fn an_error_has_its_cause_line_and_column() {
    for (text, code, place) in [
        ("{\n  “name”: 1}", "json-curly-quote", "2:3"),
        ("// note\n{\n  \"a\": “x”}", "json-curly-quote", "3:8"),
        ("{\"a\": [1,\n 2", "json-unfinished", "2:2"),
        ("Here:\n```json\n{\"a\": 1,\n \"b\" 2}\n```", "json-invalid", "4:6"),
        ("{\"a\": 1}\n{\"a\": 2}\n{\"a\" 3}", "json-invalid", "3:6"),
        ("// note\n{\"a\" 3}", "json-invalid", "2:6"),
        (r#"{"pattern": "^\d+$"}"#, "json-invalid", "1:16"),
        (r"{'path': 'C:\dir'}", "json-invalid", "1:13"),
        ("a: 1\n b: 2\n", "formats-yaml-invalid", "2:3"),
        ("a: 1\nb: 2\na: 3\n", "formats-yaml-duplicate-key", "3:"),
        ("a:\n\u{a0}\u{a0}b: 1\n", "formats-yaml-no-break-space", "2:"),
        ("a: &x [*x]\n", "formats-yaml-alias-cycle", "1:8"),
        (" \n", "formats-empty", ":"),
    ] {
        assert_eq!(refusal(text), (code.to_owned(), place.to_owned()), "{text:?}");
    }
}

#[test]
fn yaml_keeps_text_that_only_looks_like_something_else() {
    let text = "200: ok\nzip: 007\ncountry: no\nday: 2026-01-02\nv: '1.0'\nt: !!str 12\nhex: 0x1F\nhalf: .5\nnone: ~\n";
    let expected = r#"{"200":"ok","zip":"007","country":"no","day":"2026-01-02","v":"1.0","t":"12","hex":31,"half":0.5,"none":null}"#;
    assert_eq!(parse(text).unwrap().to_string(), expected);
}

#[test]
fn yaml_anchors_and_merge_keys_expand() {
    let text = "a: &a {x: 1, y: 2}\nb: &b {y: 3, z: 4}\nc:\n  x: 0\n  <<: [*a, *b]\n  z: 5\nd: *a\n";
    let value = parse(text).unwrap();
    assert_eq!(value["c"].to_string(), r#"{"x":0,"y":2,"z":5}"#);
    assert_eq!(value["d"], value["a"]);
}

#[test]
fn the_size_limit_counts_expanded_aliases() {
    let repeated = |times: usize| format!("a: &a {}\nb: [{}]\n", "x".repeat(MIB / 4), "*a,".repeat(times));
    assert_eq!(parse(&repeated(254)).unwrap()["b"].as_array().unwrap().len(), 254);
    assert_eq!(refusal(&repeated(255)).0, "formats-yaml-aliases-too-large");

    let level = |n: usize| format!("l{n}: &l{n} [{}]\n", format!("*l{},", n - 1).repeat(9));
    let bomb: String = ["l0: &l0 []\n".to_owned()].into_iter().chain((1..40).map(level)).collect();
    assert_eq!(refusal(&bomb).0, "import-too-many-values");
}

#[test]
fn the_size_limit_is_exact() {
    let mut text = format!("[]{}", " ".repeat(IMPORT_BYTES - 2));
    assert_eq!(parse(&text).unwrap(), json!([]));
    text.push(' ');
    assert_eq!(refusal(&text).0, "formats-too-large");
}

#[test]
fn deep_nesting_is_refused_however_it_is_written() {
    let chained: String = (1..300).map(|n| format!("l{n}: &l{n} [*l{}]\n", n - 1)).collect();
    for text in [
        "[".repeat(100_000),
        format!("// c\n{}{}", "[".repeat(400), "]".repeat(400)),
        format!("// c\n{}", "{\"a\":".repeat(100_000)),
        format!("a: {}", "[".repeat(100_000)),
        "- ".repeat(100_000),
        format!("l0: &l0 []\n{chained}"),
    ] {
        assert_eq!(refusal(&text).0, "json-too-deep", "{}", &text[..20]);
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn written_yaml_reads_back_exactly(inner in any_json(), symfony: bool) {
        let value = Value::from_iter([("value", inner)]);
        let text = to_yaml(&value, if symfony { YamlStyle::Symfony } else { YamlStyle::Plain });
        prop_assert_eq!(parse(&text).map(|read| read.to_string()), Ok(value.to_string()), "{}", text);
    }
}
