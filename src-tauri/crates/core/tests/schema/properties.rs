use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed},
};
use serde_json::{Map, Value, json};
use tooldesk_core::{
    json::JsonText,
    schema::{
        self, Validator, ValueKind, form,
        list::{self, ParameterChange, ParameterEdit, ParameterRow},
    },
};

use crate::hostile::exercise;

/// The edits that set each control to what it already shows.
pub fn unchanging_edits(rows: &[ParameterRow], parent: &[usize]) -> Vec<ParameterEdit> {
    let mut edits = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let path = [parent, &[index]].concat();
        let changes = [
            Some(ParameterChange::Name(row.name.clone())),
            Some(ParameterChange::Required(row.required)),
            Some(ParameterChange::MoveTo(index)),
            (!row.description.is_empty()).then(|| ParameterChange::Description(row.description.clone())),
            row.kind.map(ParameterChange::Kind),
            row.kind.map(|_| ParameterChange::Nullable(row.nullable)),
            row.item_kind.map(ParameterChange::ItemKind),
            row.choices.clone().map(ParameterChange::Choices),
            row.default.clone().map(ParameterChange::Default),
        ];
        edits.extend(changes.into_iter().flatten().map(|change| ParameterEdit { path: path.clone(), change }));
        edits.extend(unchanging_edits(row.children.as_deref().unwrap_or_default(), &path));
    }
    edits
}

fn name() -> impl Strategy<Value = String> {
    select(vec!["id", "type", "properties", "items", "required", "$ref", "a/b", "~", "имя", "0"])
        .prop_map(str::to_owned)
}

fn parsed(texts: &[&str]) -> impl Strategy<Value = Value> + use<> {
    select(texts.iter().map(|text| serde_json::from_str::<Value>(text).unwrap()).collect::<Vec<_>>())
}

fn object_of(property: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    prop::collection::vec((name(), property, any::<bool>()), 1..5).prop_map(|members| {
        let required: indexmap::IndexSet<_> = members.iter().rev().filter(|it| it.2).map(|it| it.0.clone()).collect();
        let properties: Map<_, _> = members.into_iter().map(|(name, schema, _)| (name, schema)).collect();
        json!({"x-first": 1, "required": required, "properties": properties, "type": "object", "maxProperties": 9})
    })
}

fn tool_schema() -> impl Strategy<Value = Value> {
    let leaf = parsed(&[
        r#"{"pattern": "^a", "type": "string", "x-own": {"type": "array"}, "description": "Text"}"#,
        r#"{"type": "number", "maximum": 9223372036854775807, "default": 1.10}"#,
        r#"{"type": ["string", "null"], "enum": ["a", null, "b"]}"#,
        r#"{"anyOf": [{"type": "integer", "minimum": 1}, {"type": "null"}], "default": null, "title": "N"}"#,
        r#"{"oneOf": [{"type": "string"}, {"type": "boolean"}]}"#,
        r##"{"$ref": "#/$defs/size"}"##,
        r#"{"type": "array"}"#,
        r#"{}"#,
    ]);
    let property = leaf.prop_recursive(3, 16, 4, |inner| {
        prop_oneof![
            object_of(inner.clone()),
            inner.clone().prop_map(|items| json!({"type": "array", "items": items, "uniqueItems": true})),
            inner.prop_map(|branch| json!({"anyOf": [{"type": "null"}, branch]})),
        ]
    });
    object_of(property).prop_map(|mut schema| {
        schema["$defs"] = json!({"size": {"type": "integer", "enum": [1, 2]}});
        schema
    })
}

fn change() -> impl Strategy<Value = ParameterChange> {
    let kind = || {
        select(vec![
            ValueKind::String,
            ValueKind::Integer,
            ValueKind::Boolean,
            ValueKind::Array,
            ValueKind::Object,
            ValueKind::Any,
        ])
    };
    prop_oneof![
        Just(ParameterChange::Remove),
        (0..5usize).prop_map(ParameterChange::MoveTo),
        Just(ParameterChange::Name("renamed".to_owned())),
        any::<bool>().prop_map(ParameterChange::Required),
        Just(ParameterChange::Description("New \"text\"".to_owned())),
        kind().prop_map(ParameterChange::Kind),
        any::<bool>().prop_map(ParameterChange::Nullable),
        Just(ParameterChange::Choices("1\n2".to_owned())),
        Just(ParameterChange::Default("7".to_owned())),
    ]
}

fn all_rows(rows: &[ParameterRow], parent: &[usize]) -> Vec<(Vec<usize>, ParameterRow)> {
    let with_inner = |(index, row): (usize, &ParameterRow)| {
        let path = [parent, &[index]].concat();
        [vec![(path.clone(), row.clone())], all_rows(row.children.as_deref().unwrap_or_default(), &path)].concat()
    };
    rows.iter().enumerate().flat_map(with_inner).collect()
}

/// The schema's text without one property and its entry in `required`.
fn without(mut schema: Value, holder: &str, name: &str) -> String {
    let holder = schema.pointer_mut(holder).unwrap().as_object_mut().unwrap();
    holder["properties"].as_object_mut().unwrap().shift_remove(name);
    if let Some(Value::Array(required)) = holder.get_mut("required") {
        required.retain(|listed| listed != name);
        if required.is_empty() {
            holder.shift_remove("required");
        }
    }
    schema.to_string()
}

fn any_json() -> impl Strategy<Value = Value> {
    let key = select(
        "type properties items required enum const default anyOf oneOf allOf not $ref $defs $id prefixItems nullable \
         additionalProperties exclusiveMinimum minItems pattern examples description a"
            .split_whitespace()
            .collect::<Vec<_>>(),
    );
    let leaf = parsed(&[
        "null",
        "true",
        "false",
        "2",
        "-0.5",
        "\"a\"",
        "\"object\"",
        "\"ARRAY\"",
        "\"null\"",
        "\"#\"",
        "\"#/$defs/a\"",
        "{}",
    ]);
    leaf.prop_recursive(5, 48, 5, move |inner| {
        prop_oneof![
            1 => prop::collection::vec(inner.clone(), 0..3).prop_map(Value::Array),
            3 => prop::collection::vec((key.clone(), inner), 0..6).prop_map(Value::from_iter),
        ]
    })
}

fn all_fields(field: &form::ArgumentField) -> Vec<form::ArgumentField> {
    field.children.iter().flat_map(all_fields).chain([field.clone()]).collect()
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn editing_one_row_changes_nothing_else(schema in tool_schema(), which: Index, change in change(), pretty: bool) {
        let text = if pretty { JsonText::pretty(&schema) } else { JsonText::compact(&schema) };
        let rows = all_rows(&list::list(&text).unwrap().rows, &[]);
        let (path, row) = which.get(&rows).clone();
        let is_offered = match change {
            ParameterChange::Kind(_) | ParameterChange::Nullable(_) => row.kind.is_some(),
            ParameterChange::Choices(_) => row.choices.is_some(),
            ParameterChange::Default(_) => matches!(row.kind, Some(ValueKind::String | ValueKind::Number | ValueKind::Integer)),
            _ => true,
        };
        prop_assume!(is_offered);
        let edited = list::edit(&text, &ParameterEdit { path, change: change.clone() });
        prop_assume!(!edited.as_ref().is_err_and(|error| error.code() == "schema-choice-kind"));
        let edited = edited.unwrap().parse().unwrap();

        let holder = row.pointer.rsplit_once('/').unwrap().0.strip_suffix("/properties").unwrap();
        let name = if let ParameterChange::Name(new) = &change { new } else { &row.name };
        prop_assert_eq!(without(edited.clone(), holder, name), without(schema.clone(), holder, &row.name));
        if !matches!(change, ParameterChange::Remove) {
            let before = schema.pointer(&row.pointer).unwrap().to_string();
            let after = edited.pointer(holder).unwrap()["properties"][name].to_string();
            for unshown in ["\"pattern\":\"^a\"", "x-own", "9223372036854775807", "\"minimum\":1", "oneOf", "$ref", "uniqueItems"] {
                prop_assert_eq!(before.matches(unshown).count(), after.matches(unshown).count(), "{}", after);
            }
        }
    }

    #[test]
    fn showing_the_list_and_writing_it_back_is_the_identity(schema in tool_schema()) {
        let text = JsonText::compact(&schema);
        for edit in unchanging_edits(&list::list(&text).unwrap().rows, &[]).iter().take(40) {
            prop_assert_eq!(&list::edit(&text, edit).unwrap(), &text, "{:?}", edit);
        }
    }

    #[test]
    fn no_json_breaks_a_reader_or_an_editor(schema in any_json(), arguments in any_json(), which: Index, change in change()) {
        prop_assume!(schema.is_object());
        exercise(&schema, &arguments);
        let text = JsonText::pretty(&schema);
        for path in [vec![], vec![0], vec![0, 0]] {
            list::edit(&text, &ParameterEdit { path: path.clone(), change: change.clone() }).ok();
            list::edit(&text, &ParameterEdit { path, change: ParameterChange::Add }).ok();
        }
        schema::complete(&text.0[..which.index(text.0.len())]);
        let pointer = which.get(&all_fields(&form::fields(&schema, &arguments, &Default::default()))).pointer.clone();
        for change in [form::ArgumentChange::Typed("1".to_owned()), form::ArgumentChange::Empty, form::ArgumentChange::NotSent, form::ArgumentChange::Variant] {
            let edit = form::ArgumentEdit { pointer: pointer.clone(), change };
            form::edit(&schema, &JsonText::compact(&arguments), &Default::default(), &edit).unwrap();
        }
    }

    #[test]
    fn an_inferred_schema_accepts_its_example(example in any_json()) {
        prop_assert!(Validator::new(&schema::infer(&example)).unwrap().accepts(&example));
    }

    #[test]
    fn edited_text_holds_the_edited_value(old in any_json(), new in any_json(), pretty: bool) {
        let text = if pretty { JsonText::pretty(&old) } else { JsonText::compact(&old) };
        let edited = schema::text::edit(&text, |value| {
            *value = new.clone();
            Ok(())
        });
        prop_assert_eq!(edited.unwrap().parse().unwrap().to_string(), new.to_string());
    }
}
