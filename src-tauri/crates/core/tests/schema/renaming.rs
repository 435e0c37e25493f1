//! What follows a parameter that is renamed or removed.

use serde_json::{Value, json};
use tooldesk_core::{
    json::JsonText,
    model::{Case, Tool},
    parameters::{self, TypedArguments, follow_renamed_parameters},
    platforms::PlatformId,
    schema::list::{self, ParameterChange, ParameterEdit},
};

use crate::object;

fn rename(path: &[usize], name: &str) -> ParameterEdit {
    ParameterEdit { path: path.to_vec(), change: ParameterChange::Name(name.to_owned()) }
}

fn remove(path: &[usize]) -> ParameterEdit {
    ParameterEdit { path: path.to_vec(), change: ParameterChange::Remove }
}

fn edited(schema: &Value, edit: &ParameterEdit) -> Value {
    list::edit(&JsonText::compact(schema), edit).unwrap().parse().unwrap()
}

fn with_every_mention(id: &str) -> Value {
    json!({
        "properties": {id: {"type": "string"}, "b": {"$ref": format!("#/properties/{id}")}, "c": object(json!({"id": {}}))},
        "required": [id, "b"],
        "propertyOrdering": [id, "b"],
        "dependentRequired": {id: ["b"], "b": [id], "c": [id, "b"]},
        "dependentSchemas": {id: {"required": ["c"]}, "b": {"required": [id]}},
        "dependencies": {"b": [id], "c": {"required": [id]}},
        "allOf": [{"$ref": "#/$defs/own"}, {"properties": {id: {"minLength": 1}}}],
        "oneOf": [{"required": [id]}, {"required": ["c"]}],
        "not": {"anyOf": [{"required": [id, "c"]}, {"required": ["z"]}]},
        "if": {"properties": {id: {"const": "id"}}},
        "then": {"required": ["c"]},
        "default": {id: "1", "c": {"id": 2}},
        "examples": [{id: "1"}],
        "$defs": {"own": {"required": [id, "b"]}, "other": {"required": ["id"]}},
    })
}

#[test]
fn every_keyword_that_names_a_property_follows_its_rename() {
    let renamed = edited(&with_every_mention("id"), &rename(&[0], "order_id"));
    assert_eq!(renamed.to_string(), with_every_mention("order_id").to_string());
}

#[test]
fn a_removal_leaves_no_mention_and_no_rule_that_is_turned_round() {
    let left = json!({
        "properties": {"b": {"$ref": "#/$defs/id"}, "c": object(json!({"id": {}}))},
        "required": ["b"],
        "propertyOrdering": ["b"],
        "dependentRequired": {"c": ["b"]},
        "allOf": [{"$ref": "#/$defs/own"}],
        "oneOf": [{"required": ["c"]}],
        "not": {"anyOf": [{"required": ["z"]}]},
        "default": {"c": {"id": 2}},
        "examples": [{}],
        "$defs": {"own": {"required": ["b"]}, "other": {"required": ["id"]}, "id": {"type": "string"}},
    });
    assert_eq!(edited(&with_every_mention("id"), &remove(&[0])), left);
}

#[test]
fn a_nested_name_is_followed_from_the_root() {
    let schema = |sku: &str| {
        json!({
            "properties": {"lines": {"type": "array", "items": object(json!({sku: {}})), "default": [{sku: 1}]}},
            "anyOf": [{"properties": {"lines": {"items": {"required": [sku]}}}}, {"required": ["sku"]}],
            "examples": [{"lines": [{sku: 1}, {sku: 2}], "sku": 3}],
        })
    };
    assert_eq!(edited(&schema("sku"), &rename(&[0, 0], "code")), schema("code"));
}

fn tool(url: &str, places: Value, properties: Value) -> Tool {
    let http = serde_json::from_value(json!({"method": "GET", "body": "none", "arguments": places})).unwrap();
    Tool { url: url.to_owned(), http, input_schema: JsonText::pretty(&object(properties)), ..Tool::default() }
}

fn after(saved: &Tool, edits: &[ParameterEdit]) -> Tool {
    edits.iter().fold(saved.clone(), |tool, edit| parameters::edit(PlatformId::Http, &tool, saved, edit).unwrap().tool)
}

#[test]
fn the_request_stays_the_same_through_a_rename() {
    let saved = tool("/o/{id}/{{id}}?v={id}", json!({"h": {"place": "header"}}), json!({"id": {}, "q": {}, "h": {}}));
    let there = [rename(&[0], "order"), rename(&[1], "s"), rename(&[1], "search"), rename(&[2], "trace")];
    let renamed = after(&saved, &there);
    assert_eq!(renamed.url, "/o/{order}/{{id}}?v={order}");
    assert_eq!(
        json!(renamed.http.arguments),
        json!({"trace": {"place": "header", "name": "h"}, "search": {"place": "query", "name": "q"}})
    );
    let back = [rename(&[0], "id"), rename(&[1], "q"), rename(&[2], "h")];
    assert_eq!(after(&saved, &[&there[..], &back].concat()), saved);
    let refused = parameters::edit(PlatformId::Http, &saved, &saved, &rename(&[0], "a/b")).err().unwrap();
    assert_eq!(refused.code(), "parameter-name-breaks-url");
}

#[test]
fn only_a_name_that_an_api_knows_is_kept() {
    let saved = tool("/o", json!({}), json!({"q": {}, "param_2": {}}));
    let add = ParameterEdit { path: Vec::new(), change: ParameterChange::Add };
    assert!(after(&saved, &[add, rename(&[1], "a"), rename(&[2], "b"), rename(&[2], "c")]).http.arguments.is_empty());
    let webhook = parameters::edit(PlatformId::Senler, &saved, &saved, &rename(&[0], "search")).unwrap();
    assert!(webhook.tool.http.arguments.is_empty() && webhook.notice.is_none());
}

#[test]
fn a_removed_parameter_leaves_the_request() {
    for (url, left) in [
        ("/o/{id}", "/o"),
        ("/{id}", "/"),
        ("/o/{id}/lines?x=1", "/o/lines?x=1"),
        ("/o/v{id}.json", "/o/v.json"),
        ("/o?id={id}&x=1", "/o?x=1"),
        ("/o?x=1&id={id}", "/o?x=1"),
    ] {
        let removed = after(&tool(url, json!({"id": {"place": "path"}}), json!({"id": {}})), &[remove(&[0])]);
        assert_eq!((removed.url.as_str(), removed.http.arguments.len()), (left, 0));
    }
}

fn in_case(old: &Tool, new: &Tool, arguments: &str) -> String {
    let mut cases = [Case { arguments: arguments.into(), ..Case::default() }];
    follow_renamed_parameters(old, new, cases.iter_mut().map(|case| &mut case.arguments));
    cases[0].arguments.0.clone()
}

#[test]
fn cases_follow_what_two_definitions_show() {
    let said = |description: &str| json!({"type": "string", "description": description});
    let old = tool("", json!({}), json!({"a": said("The order"), "b": said("The customer")}));
    for (properties, followed) in [
        (json!({"x": said("The order"), "y": said("The customer")}), r#"{"x": 1.50, "y": 2}"#),
        (json!({"y": said("The customer"), "a": said("The order")}), r#"{"a": 1.50, "y": 2}"#),
        (json!({"b": said("The order"), "a": said("The customer")}), r#"{"b": 1.50, "a": 2}"#),
        (json!({"b": said("The customer"), "a": said("The order")}), r#"{"a": 1.50, "b": 2}"#),
        (json!({"x": {"type": "integer"}, "b": {}}), r#"{"x": 1.50, "b": 2}"#),
        (json!({"a": {}, "y": said("Which customer asks")}), r#"{"a": 1.50, "y": 2}"#),
        (json!({"b": said("The customer"), "new": said("")}), r#"{"b": 2}"#),
        (json!({"a": said("The order"), "new": said("")}), r#"{"a": 1.50}"#),
        // Rewritten or replaced: nothing tells which, so the value is neither moved nor lost.
        (json!({"a": said("The order"), "new": said("A coupon")}), r#"{"a": 1.50, "b": 2}"#),
    ] {
        assert_eq!(in_case(&old, &tool("", json!({}), properties), r#"{"a": 1.50, "b": 2}"#), followed);
    }
    let moved = Tool { input_schema: r#"{"allOf": [{"properties": {"a": {}}}]}"#.into(), ..Tool::default() };
    assert_eq!(in_case(&old, &moved, r#"{"a": 1, "b": 2, "stray": 3}"#), r#"{"a": 1, "stray": 3}"#);
    assert_eq!(in_case(&old, &moved, "{broken"), "{broken");
}

#[test]
fn a_place_in_the_request_shows_a_rename_whatever_else_changed() {
    let old = tool("/o/{id}", json!({}), json!({"id": {"type": "string"}, "q": {"type": "string"}}));
    let new = tool("/o/{n}", json!({"s": {"place": "query", "name": "q"}}), json!({"s": {}, "n": {}}));
    assert_eq!(in_case(&old, &new, r#"{"id": 1, "q": 2}"#), r#"{"n": 1, "s": 2}"#);
}

#[test]
fn typed_values_follow_and_come_back_with_their_parameter() {
    let schema = |lines: &str, sku: &str| {
        JsonText::compact(&object(json!({lines: {"type": "array", "items": object(json!({sku: {}}))}})))
    };
    let arguments = r#"{"lines": [{"sku": 1}, {"sku": 2}]}"#.into();
    let typed = TypedArguments { arguments, written_for: schema("lines", "sku"), set_aside: JsonText::default() };
    let renamed = typed.follow(&schema("rows", "code")).unwrap();
    assert_eq!(renamed.arguments.parse().unwrap(), json!({"rows": [{"code": 1}, {"code": 2}]}));

    let emptied = typed.follow(&"".into()).unwrap();
    assert_eq!(emptied.arguments.as_str(), "{}");
    assert_eq!(
        emptied.follow(&typed.written_for).unwrap().arguments.parse().unwrap(),
        typed.arguments.parse().unwrap()
    );
    assert!(typed.follow(&"{".into()).is_err());
}

#[test]
fn only_a_newly_required_field_gets_a_blank() {
    let requiring = |names: &[&str]| {
        let properties = Value::from_iter(names.iter().map(|name| (*name, json!({"type": "string"}))));
        JsonText::compact(&json!({"properties": properties, "required": names}))
    };
    let (arguments, set_aside) = (r#"{"id": "7"}"#.into(), JsonText::default());
    let mut typed = TypedArguments { arguments, written_for: requiring(&["id", "unsent"]), set_aside };
    for names in
        [&["q", "unsent"][..], &["qu", "unsent"], &["qu", "left"], &["qu", "left", "n"], &["qu", "left", "new"]]
    {
        typed = typed.follow(&requiring(names)).unwrap();
    }
    assert_eq!(typed.arguments.parse().unwrap(), json!({"qu": "7", "new": ""}));
}
