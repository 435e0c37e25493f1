//! Completing `{{name}}` in a field.

use tooldesk_core::variables::typing::open_name;

/// The text once `name` is chosen at the `|`.
fn completed(text: &str, is_json: bool) -> Option<String> {
    let (before, after) = text.split_once('|')?;
    let open = open_name(before, after, is_json)?;
    let name = if open.needs_quotes { r#""{{name}}""# } else { "{{name}}" };
    Some([before.strip_suffix(&open.before)?, name, after.strip_prefix(&open.after)?].concat())
}

#[test]
fn a_completion_replaces_the_reference_and_no_more() {
    let plain = [
        ("/a/{{|", "/a/{{name}}"),
        ("/{{n|orders/{id}", "/{{name}}orders/{id}"),
        ("😀{{ им|я }}/b", "😀{{name}}/b"),
        ("{{{|}}}", "{{{name}}}"),
        ("{{|{{other}}", "{{name}}{{other}}"),
    ];
    for (text, result) in plain {
        assert_eq!(completed(text, false).as_deref(), Some(result));
    }
    for text in ["{|", "{{a}}|", "{{a}|}", "{{a b|", "{{1|", "{{a.b|}}", "{{$|"] {
        assert_eq!(completed(text, false), None, "{text}");
    }
}

#[test]
fn json_stays_json() {
    let texts = [
        (r#"{"a": {{|}}}"#, r#"{"a": "{{name}}"}"#),
        (r#"{"a": "x \" {{n|"}"#, r#"{"a": "x \" {{name}}"}"#),
        (r#"["\\", {{n|]"#, r#"["\\", "{{name}}"]"#),
    ];
    for (text, result) in texts {
        assert_eq!(completed(text, true).as_deref(), Some(result));
    }
}
