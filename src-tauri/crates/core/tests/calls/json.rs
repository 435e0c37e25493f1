use tooldesk_core::{json::JsonText, limits};

fn complaint(text: &str) -> (String, String) {
    let message = JsonText::from(text).parse().unwrap_err().message;
    let place = ["line", "column"].map(|key| message.args.get(key).cloned().unwrap_or_default()).join(":");
    (message.code.into_owned(), place)
}

#[test]
fn errors_name_the_cause_and_count_characters() {
    for (text, code, place) in [
        ("{“flag”:1}", "json-curly-quote", "1:2"),
        ("{\n  \"имя\": «а»}", "json-curly-quote", "2:10"),
        ("{'flag':1}", "json-single-quote", "1:2"),
        ("{\"a\":1,}", "json-trailing-comma", "1:8"),
        ("{\"a\":[1", "json-unfinished", "1:7"),
        ("{\"a\" 1}", "json-invalid", "1:6"),
    ] {
        assert_eq!(complaint(text), (code.to_owned(), place.to_owned()), "{text}");
    }
}

#[test]
fn both_parsers_name_a_common_slip_for_the_translations() {
    for (text, expected) in [
        (r#"{"a": 1 "b": 2}"#, "comma"),
        ("[1 2]", "comma"),
        (r#"{"a" 1}"#, "colon"),
        (r#"{"a": 1, [2]}"#, "key"),
        (r#"{"a": shipped}"#, "value"),
        (r#"{"a": }"#, "value"),
        (r#"{"tools": [{"name": "a"}}"#, "comma"),
        (r#"{"tools": [{"name": "a"]}"#, "comma"),
        (r#"{"a": "скажи "да" сейчас"}"#, "comma"),
        (r#"{"a"= 1}"#, "colon"),
        (r#"{"a": "C:\dir"}"#, "escape"),
        (r#"{"a": -}"#, "number"),
    ] {
        for problem in [JsonText::from(text).parse(), tooldesk_core::text::parse(text)].map(Result::unwrap_err) {
            assert_eq!(problem.message.args["expected"], expected, "{text}");
        }
    }
}

#[test]
fn digits_order_and_quoted_text_survive() {
    let text = r#"{"z":9007199254740993,"price":1.10,"say":"“hi”"}"#;
    assert_eq!(JsonText::compact(&JsonText::from(text).parse().unwrap()).0, text);
    assert_eq!(JsonText::from("\u{feff} \n").parse().unwrap().to_string(), "{}");
}

#[test]
fn limits_hold_at_their_edges() {
    let nested = |depth: usize| "[".repeat(depth) + &"]".repeat(depth);
    assert!(JsonText(nested(limits::JSON_DEPTH)).parse().is_ok());
    assert_eq!(complaint(&nested(limits::JSON_DEPTH + 1)).0, "json-too-deep");
    assert_eq!(complaint(&nested(100_000)).0, "json-too-deep");
    let sized = |bytes: usize| format!("\"{}\"", "a".repeat(bytes - 2));
    assert!(JsonText(sized(limits::JSON_BYTES)).parse().is_ok());
    assert_eq!(complaint(&sized(limits::JSON_BYTES + 1)).0, "json-too-large");
}
