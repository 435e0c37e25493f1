use serde_json::{Value, json};
use tooldesk_core::schema::{Validator, walk};

use crate::{brief, corpora::test_data, object};

fn violations(schema: Value, arguments: Value) -> Vec<String> {
    brief(&Validator::new(&schema).unwrap().violations(&arguments))
}

fn refusal(schema: Value) -> String {
    brief(&[Validator::new(&schema).err().expect("it does not compile").into()]).remove(0)
}

#[test]
#[ignore = "needs TOOLDESK_TEST_DATA"]
fn the_official_suite_passes() {
    let suite = test_data("json-schema-test-suite/tests");
    let drafts =
        [("draft2020-12", None, 1299 - 49), ("draft7", Some("http://json-schema.org/draft-07/schema#"), 927 - 23)];
    for (draft, dialect, expected) in drafts {
        let (mut cases, mut failures) = (0, Vec::new());
        for file in std::fs::read_dir(suite.join(draft)).unwrap().map(|entry| entry.unwrap().path()) {
            let name = file.file_stem().unwrap().to_str().unwrap().to_owned();
            for mut group in serde_json::from_slice::<Vec<Value>>(&std::fs::read(&file).unwrap()).unwrap() {
                let remote_dynamic = name == "dynamicRef" && group["schema"].to_string().contains("localhost:1234");
                if matches!(name.as_str(), "refRemote" | "vocabulary") || remote_dynamic {
                    continue;
                }
                if let (Value::Object(schema), Some(dialect)) = (&mut group["schema"], dialect) {
                    schema.entry("$schema").or_insert(dialect.into());
                }
                let validator = Validator::new(&group["schema"]);
                for case in group["tests"].as_array().unwrap() {
                    cases += 1;
                    let verdict = validator.as_ref().map(|validator| validator.violations(&case["data"]).is_empty());
                    if verdict.ok() != case["valid"].as_bool() {
                        failures
                            .push(format!("{name}: {} / {}: {verdict:?}", group["description"], case["description"]));
                    }
                }
            }
        }
        assert_eq!((cases, failures), (expected, Vec::new()), "{draft}");
    }
}

#[test]
fn each_violation_is_at_its_own_pointer() {
    let schema = json!({
        "properties": {"a/b": {"type": "string"}, "rows": {"items": {"required": ["id"], "properties": {"n": {"minimum": 1}}}}},
        "required": ["name"],
        "additionalProperties": false,
    });
    let mut found = violations(schema, json!({"a/b": 1, "rows": [{"id": 1}, {"n": 0}], "extra": 1}));
    found.sort();
    assert_eq!(
        found,
        [
            "schema-value-minimum /rows/1/n",
            "schema-value-missing /name",
            "schema-value-missing /rows/1/id",
            "schema-value-type /a~1b",
            "schema-value-unknown /extra",
        ]
    );
}

#[test]
fn large_integers_are_compared_exactly() {
    let schema: Value = serde_json::from_str(r#"{"maximum": 9223372036854775807}"#).unwrap();
    let validator = Validator::new(&schema).unwrap();
    assert!(validator.accepts(&serde_json::from_str("9223372036854775807").unwrap()));
    let found = validator.violations(&serde_json::from_str("9223372036854775808").unwrap());
    assert_eq!(found[0].message.args["limit"], "9223372036854775807");
}

#[test]
fn a_union_reports_the_branch_that_was_meant() {
    let tagged = |tag: &str, name: &str| json!({"properties": {"kind": {"const": tag}}, "required": ["kind", name]});
    let schema = object(json!({
        "note": {"anyOf": [{"type": "string", "minLength": 3}, {"type": "null"}]},
        "pay": {"oneOf": [tagged("card", "number"), tagged("bank", "iban")]},
    }));
    assert_eq!(violations(schema.clone(), json!({"note": "a"})), ["schema-value-short /note"]);
    assert_eq!(violations(schema.clone(), json!({"note": 1})), ["schema-value-type /note"]);
    assert_eq!(violations(schema.clone(), json!({"pay": {"kind": "bank"}})), ["schema-value-missing /pay/iban"]);
    assert_eq!(violations(schema, json!({"pay": {"kind": "cash"}})), ["schema-value-no-branch /pay"]);
}

#[test]
fn violations_are_bounded() {
    assert_eq!(violations(json!({"items": {"type": "string"}}), json!(vec![1; 5_000])).len(), 100);
}

#[test]
fn a_schema_that_does_not_compile_says_why_and_where() {
    let of = |property| refusal(object(json!({"a": property})));
    assert_eq!(of(json!({"type": "text"})), "schema-invalid-type /properties/a/type");
    assert_eq!(of(json!({"required": true})), "schema-invalid-required /properties/a/required");
    assert_eq!(of(json!({"minimum": "1"})), "schema-invalid-keyword-type /properties/a/minimum");
    assert_eq!(of(json!({"pattern": "(open"})), "schema-invalid-pattern /properties/a/pattern");
    assert_eq!(of(json!({"$ref": "#/$defs/none"})), "schema-ref-missing /properties/a/$ref");
}

#[test]
fn a_reference_reads_neither_a_file_nor_the_network() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let url = format!("http://{}/schema.json", listener.local_addr().unwrap());
    let file = format!("file://{}/tests/calls/bridgemcp-vectors.json", env!("CARGO_MANIFEST_DIR"));
    for reference in [url.as_str(), file.as_str(), "other.json"] {
        assert_eq!(refusal(object(json!({"a": {"$ref": reference}}))), "schema-ref-outside /properties/a/$ref");
    }
    assert_eq!(violations(json!({"$schema": url, "required": ["a"]}), json!({})), ["schema-value-missing /a"]);
    assert!(listener.accept().is_err());
}

#[test]
fn the_walker_tells_keywords_from_names_and_data() {
    let schema = json!({
        "properties": {"items": {"default": {"items": {}}}, "properties": {"enum": [{"not": {}}]}},
        "anyOf": [{"items": {}}],
        "x-note": {"properties": {"hidden": {}}},
    });
    let mut pointers = Vec::new();
    walk(&schema, |place, _| pointers.push(place.pointer.clone()));
    assert_eq!(pointers, ["", "/properties/items", "/properties/properties", "/anyOf/0", "/anyOf/0/items"]);
}
