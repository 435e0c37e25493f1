use serde_json::{Value, json};
use tooldesk_core::schema::Validator;

use crate::object;

#[track_caller]
fn undeclared(schema: &Value, arguments: Value) -> Vec<String> {
    let validator = Validator::new(schema).unwrap();
    assert!(validator.accepts(&arguments), "the schema itself must take {arguments}");
    validator.undeclared(schema, &arguments).into_iter().map(|finding| finding.pointer.unwrap()).collect()
}

#[test]
fn members_are_found_at_any_depth() {
    let line = object(json!({"sku": {}}));
    let schema = object(json!({
        "lines": {"items": line},
        "pair": {"prefixItems": [line], "items": object(json!({"n": {}}))},
        "by_name": {"additionalProperties": line},
    }));
    let arguments = json!({
        "a/b": 1,
        "lines": [{"sku": 1}, {"sku": 2, "price": 0}],
        "pair": [{"sku": 1, "n": 1}, {"sku": 1, "n": 1}],
        "by_name": {"any": {"sku": 1, "price": 0}},
    });
    let expected = ["/a~1b", "/lines/1/price", "/pair/0/n", "/pair/1/sku", "/by_name/any/price"];
    assert_eq!(undeclared(&schema, arguments), expected);
    assert_eq!(undeclared(&object(json!({})), json!({"last": 1})), ["/last"]);
}

#[test]
fn a_schema_may_be_open() {
    for schema in [
        json!({}),
        json!({"type": "object"}),
        json!({"properties": {}, "additionalProperties": true}),
        json!({"properties": {}, "additionalProperties": {"type": "object"}}),
        json!({"allOf": [{"properties": {}}], "unevaluatedProperties": true}),
        json!({"properties": {}, "required": ["x"]}),
        json!({"properties": {"x": true}}),
        json!({"properties": {"x": {"properties": {}, "const": {"y": 1}}}}),
        json!({"anyOf": [{"properties": {"x": {"properties": {}}}}, {"type": "object"}]}),
    ] {
        assert_eq!(undeclared(&schema, json!({"x": {"y": 1}})), [""; 0], "{schema}");
    }
}

#[test]
fn references_and_all_of_declare_together() {
    let schema = json!({
        "$defs": {"base": object(json!({"to": object(json!({"city": {}})), "next": {"$ref": "#"}}))},
        "allOf": [{"$ref": "#/$defs/base"}, object(json!({"to": object(json!({"zip": {}}))}))],
        "patternProperties": {"^x-(?!admin)": {}},
    });
    let arguments = json!({"to": {"city": 1, "zip": 2, "vip": 3}, "x-a": 1, "x-admin": 1, "next": {"next": {"z": 1}}});
    assert_eq!(undeclared(&schema, arguments), ["/to/vip", "/x-admin", "/next/next/z"]);
}

#[test]
fn only_the_branch_that_is_taken_declares() {
    for draft in ["https://json-schema.org/draft/2020-12/schema", "http://json-schema.org/draft-07/schema#", "mine"] {
        for id in [json!({}), json!({"$id": "https://example.com/pay.json"})] {
            let mut schema = json!({
                "$schema": draft,
                "definitions": {"card": object(json!({"kind": {"const": "card"}, "number": {}}))},
                "properties": {"a b/c%": {"oneOf": [
                    {"$ref": "#/definitions/card"},
                    object(json!({"kind": {"const": "bank"}, "iban": {}})),
                ]}},
            });
            schema.as_object_mut().unwrap().extend(id.as_object().unwrap().clone());
            let pay = |kind| json!({"a b/c%": {"kind": kind, "number": 1, "iban": 2}});
            assert_eq!(undeclared(&schema, pay("card")), ["/a b~1c%/iban"], "{schema}");
            assert_eq!(undeclared(&schema, pay("bank")), ["/a b~1c%/number"], "{schema}");
        }
    }
    let either = json!({"properties": {"a": {}, "b": {}}, "anyOf": [{"required": ["a"]}, {"minProperties": 1}]});
    assert_eq!(undeclared(&either, json!({"a": 1, "c": 1})), ["/c"]);
    let nullable = object(json!({"to": {"anyOf": [object(json!({"city": {}})), {"type": "null"}]}}));
    assert_eq!(undeclared(&nullable, json!({"to": {"zip": 1}})), ["/to/zip"]);
}

#[test]
fn conditions_declare_when_they_hold() {
    let schema = json!({
        "properties": {"country": {}, "card": {}},
        "if": {"properties": {"country": {"const": "US"}}},
        "then": {"properties": {"state": {}}},
        "else": {"properties": {"region": {}}},
        "dependentSchemas": {"card": {"properties": {"cvc": {}}}},
    });
    assert_eq!(undeclared(&schema, json!({"country": "US", "state": 1, "region": 1, "cvc": 1})), ["/region", "/cvc"]);
    assert_eq!(undeclared(&schema, json!({"country": "DE", "state": 1, "region": 1, "card": 1, "cvc": 1})), ["/state"]);
}

#[test]
fn a_web_of_unions_is_read_once() {
    let next = |level: usize| json!({"$ref": format!("#/$defs/{}", level + 1)});
    let mut levels: serde_json::Map<_, _> =
        (0..60).map(|level| (level.to_string(), json!({"anyOf": [next(level), next(level)]}))).collect();
    levels.insert("60".to_owned(), object(json!({"a": {}})));
    assert_eq!(undeclared(&json!({"$defs": levels, "$ref": "#/$defs/0"}), json!({"a": 1, "b": 2})), ["/b"]);
}
