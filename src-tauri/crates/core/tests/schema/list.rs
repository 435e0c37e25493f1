use serde_json::{Value, json};
use tooldesk_core::{
    Result,
    json::JsonText,
    schema::{
        ValueKind,
        list::{self, ParameterChange, ParameterEdit},
    },
};

use crate::object;

fn apply(text: &str, edits: &[(&[usize], ParameterChange)]) -> Result<JsonText> {
    let edit = |text, (path, change): &(&[usize], ParameterChange)| {
        list::edit(&text, &ParameterEdit { path: path.to_vec(), change: change.clone() })
    };
    edits.iter().try_fold(text.into(), edit)
}

fn edited(schema: Value, edits: &[(&[usize], ParameterChange)]) -> Value {
    apply(&schema.to_string(), edits).unwrap().parse().unwrap()
}

fn name(text: &str) -> ParameterChange {
    ParameterChange::Name(text.to_owned())
}

#[test]
fn a_nested_schema_is_built_from_a_blank_one() {
    let built = apply(
        "",
        &[
            (&[], ParameterChange::Add),
            (&[0], name("lines")),
            (&[0], ParameterChange::Kind(ValueKind::Array)),
            (&[0], ParameterChange::ItemKind(ValueKind::Object)),
            (&[0], ParameterChange::Required(true)),
            (&[0], ParameterChange::Add),
            (&[0, 0], name("size")),
            (&[0, 0], ParameterChange::Kind(ValueKind::Integer)),
            (&[0, 0], ParameterChange::Choices("1\n\n2\n".to_owned())),
            (&[0, 0], ParameterChange::Default("2".to_owned())),
            (&[0, 0], ParameterChange::Nullable(true)),
        ],
    );
    let size = json!({"type": ["integer", "null"], "enum": [1, 2, null], "default": 2});
    let lines = json!({"type": "array", "items": object(json!({"size": size}))});
    assert_eq!(
        built.unwrap(),
        JsonText::pretty(&json!({"type": "object", "properties": {"lines": lines}, "required": ["lines"]}))
    );
}

#[test]
fn an_edit_keeps_the_spelling_and_layout_of_the_rest() {
    let text = "{\n\t\"required\": [ \"a\" ],\n\t\"properties\": {\n\t\t\"a\": {\"type\":\"string\", \"description\":\"old\"},\n\t\t\"b\": { \"maximum\": 1E3, \"title\": \"\\u00e9\" }\n\t}\n}\n";
    let described = apply(text, &[(&[0], ParameterChange::Description("new".to_owned()))]).unwrap();
    assert_eq!(described.0, text.replace("old", "new"));
    assert_eq!(apply(text, &[(&[0], name("z"))]).unwrap().0, text.replace("\"a\"", "\"z\""));
}

#[test]
fn references_follow_a_rename() {
    let schema = object(json!({"a": {}, "ab": {}, "b": {"$ref": "#/properties/a"}, "c": {"$ref": "#/properties/ab"}}));
    let renamed = edited(schema, &[(&[0], name("x/y"))]);
    assert_eq!(renamed["properties"]["b"]["$ref"], "#/properties/x~1y");
    assert_eq!(renamed["properties"]["c"]["$ref"], "#/properties/ab");
}

#[test]
fn an_edit_that_would_lose_something_is_refused() {
    let text = object(json!({"a": {"type": "integer"}, "b": {}})).to_string();
    let code = |change| apply(&text, &[(&[0], change)]).unwrap_err().code().to_owned();
    assert_eq!(code(name("b")), "schema-name-taken");
    assert_eq!(code(name(" ")), "schema-name-empty");
    assert_eq!(code(ParameterChange::Choices("1\ntwo".to_owned())), "schema-typed-value");
    assert_eq!(code(ParameterChange::Default("1.5".to_owned())), "schema-typed-value");
}

#[test]
fn changing_a_type_and_back_loses_nothing() {
    let schema = object(json!({"a": {"type": "object", "properties": {"b": {"type": "string"}}, "required": ["b"]}}));
    let there_and_back =
        [ValueKind::Array, ValueKind::String, ValueKind::Object].map(|kind| (&[0][..], ParameterChange::Kind(kind)));
    assert_eq!(edited(schema.clone(), &there_and_back), schema);
}

#[test]
fn a_union_with_null_is_one_nullable_row() {
    let schema =
        object(json!({"a": {"anyOf": [{"type": "string", "maxLength": 3}, {"type": "null"}], "default": null}}));
    let row = list::list(&JsonText::compact(&schema)).unwrap().rows.remove(0);
    assert_eq!(
        (row.kind, row.nullable, row.unshown),
        (Some(ValueKind::String), true, vec!["default".to_owned(), "maxLength".to_owned()])
    );
    let plain = edited(schema, &[(&[0], ParameterChange::Nullable(false))]);
    assert_eq!(plain["properties"]["a"].to_string(), r#"{"type":"string","maxLength":3,"default":null}"#);
}

#[test]
fn choices_follow_their_type_or_stop_the_change() {
    let retyped = |schema: Value, kinds: &[ValueKind]| {
        let edits = Vec::from_iter(kinds.iter().map(|kind| (&[0][..], ParameterChange::Kind(*kind))));
        apply(&object(json!({"a": schema})).to_string(), &edits).map(|it| it.parse().unwrap()["properties"]["a"].take())
    };
    let sizes = json!({"type": "string", "enum": ["1", "2"], "default": "2"});
    let numbers = json!({"type": "integer", "enum": [1, 2], "default": 2});
    assert_eq!(retyped(sizes.clone(), &[ValueKind::Integer]).unwrap(), numbers);
    assert_eq!(retyped(numbers, &[ValueKind::String]).unwrap(), sizes);

    let colours = json!({"type": "string", "enum": ["red", "green"]});
    assert_eq!(retyped(colours.clone(), &[ValueKind::Array]).unwrap(), json!({"type": "array", "items": colours}));
    assert_eq!(retyped(colours.clone(), &[ValueKind::Array, ValueKind::String]).unwrap(), colours);
    assert_eq!(retyped(colours, &[ValueKind::Boolean]).unwrap_err().code(), "schema-choice-kind");
}

#[test]
fn the_keyword_nullable_allows_null_until_it_is_switched_off() {
    let schema = object(json!({"a": {"type": "string", "enum": ["x"], "nullable": true}}));
    let takes_null = |schema: &Value| {
        let row = list::list(&JsonText::compact(schema)).unwrap().rows.remove(0);
        (row.nullable, tooldesk_core::schema::Validator::new(schema).unwrap().accepts(&json!({"a": null})))
    };
    assert_eq!(takes_null(&schema), (true, true));
    assert_eq!(takes_null(&edited(schema, &[(&[0], ParameterChange::Nullable(false))])), (false, false));
}
