use serde_json::{Value, json};
use tooldesk_core::schema::{example, infer};

fn example_of(property: Value) -> Option<Value> {
    let made = example(&json!({"type": "object", "properties": {"a": property}, "required": ["a"]}));
    made.complete.then(|| made.arguments["a"].clone())
}

#[test]
fn examples_meet_their_constraints() {
    for property in [
        json!({"type": "string", "pattern": r"^[A-Z]{2}-\d{4,}(-x)?$", "minLength": 12}),
        json!({"type": "string", "pattern": r"^(?=.*\d)(?=.*[A-Z]).{8,}$"}),
        json!({"type": "string", "minLength": 30, "maxLength": 30}),
        json!({"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 0.5}),
        json!({"type": "number", "multipleOf": 0.1, "minimum": 2.25}),
        json!({"type": "integer", "maximum": -10, "multipleOf": 4}),
        json!({"type": "integer", "minimum": 9007199254740993u64}),
        json!({"type": "array", "minItems": 3, "uniqueItems": true, "items": {"type": "string"}}),
        json!({"type": "array", "prefixItems": [{"type": "number"}, {"const": "x"}], "minItems": 2}),
        json!({"type": "object", "minProperties": 2, "additionalProperties": {"type": "integer"}}),
        json!({"type": "integer", "default": "not a number"}),
        json!({"anyOf": [{"$ref": "#"}, {"type": "null"}]}),
        json!({"allOf": [{"type": "number"}, {"type": "integer", "minimum": 3}]}),
    ] {
        assert!(example_of(property.clone()).is_some(), "{property}");
    }
}

#[test]
fn the_schemas_own_examples_come_first() {
    assert_eq!(example_of(json!({"type": "string", "examples": ["A-1042"], "default": "x"})), Some(json!("A-1042")));
    assert_eq!(example_of(json!({"type": "string", "format": "email"})), Some(json!("user@example.com")));
}

#[test]
fn an_example_that_fails_says_so() {
    assert_eq!(example_of(json!({"type": "integer", "minimum": 2, "maximum": 1})), None);
}

#[test]
fn a_schema_is_inferred_from_all_the_items_of_an_example() {
    let rows = json!({"rows": [{"at": "2030-01-15", "n": 1, "note": null}, {"at": "2030-02-01", "n": 1.5}]});
    let properties = json!({
        "at": {"type": "string", "format": "date"}, "n": {"type": "number"}, "note": {"type": ["string", "null"]},
    });
    let items = json!({"type": "object", "properties": properties, "required": ["at", "n"]});
    assert_eq!(infer(&rows)["properties"]["rows"], json!({"type": "array", "items": items}));
}
