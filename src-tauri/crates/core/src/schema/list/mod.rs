//! The parameter list: a view of a schema's `properties`. The schema stays the only stored form.

mod edit;
mod mentions;

pub use edit::{ParameterChange, ParameterEdit, edit, is_stand_in_name};
pub(crate) use mentions::{MOST_RENAMES, argument_names, rename_arguments, withhold};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::{
    ValueKind,
    rewrite::{Keywords, required_names},
};
use crate::{
    Result,
    json::{JsonText, pointer_to},
};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ParameterList {
    pub rows: Vec<ParameterRow>,
    /// The root's keywords that only the JSON Schema view shows.
    pub unshown: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ParameterRow {
    pub pointer: String,
    pub name: String,
    /// `None` where it is more than one type, such as a `$ref` or a union.
    pub kind: Option<ValueKind>,
    /// What to show instead of such a type.
    pub summary: String,
    /// An array's item type, where that is one type.
    pub item_kind: Option<ValueKind>,
    pub nullable: bool,
    pub description: String,
    pub required: bool,
    /// The `enum` of the value, or of an array's items, one value a line. `None` where the list cannot edit one.
    pub choices: Option<String>,
    /// Empty where there is none. `None` where the list cannot edit it.
    pub default: Option<String>,
    /// The properties of an object, or of an array's objects.
    pub children: Option<Vec<ParameterRow>>,
    /// Its keywords that only the JSON Schema view shows.
    pub unshown: Vec<String>,
}

pub fn list(text: &JsonText) -> Result<ParameterList> {
    let root = text.parse_object()?;
    let shown = ["type", "properties", "required", "$schema"];
    Ok(ParameterList { rows: rows(&root, ""), unshown: unshown(&root, &shown).collect() })
}

fn unshown(schema: &Keywords, shown: &[&str]) -> impl Iterator<Item = String> {
    schema.keys().filter(|keyword| !shown.contains(&keyword.as_str())).cloned()
}

fn rows(holder: &Keywords, pointer: &str) -> Vec<ParameterRow> {
    let (required, pointer) = (required_names(holder), pointer_to(pointer, "properties"));
    let properties = holder.get("properties").and_then(Value::as_object).into_iter().flatten();
    properties
        .map(|(name, schema)| row(name, schema, pointer_to(&pointer, name), required.contains(name.as_str())))
        .collect()
}

/// Pydantic and others write a nullable value as `anyOf` with a null branch. This is the index of the other branch.
fn nullable_branch(schema: &Keywords) -> Option<usize> {
    let is_null = |branch: &Value| {
        branch.as_object().is_some_and(|it| it.len() == 1 && ValueKind::declared(it) == [ValueKind::Null])
    };
    match schema.get("anyOf").filter(|_| !schema.contains_key("type"))?.as_array()?.as_slice() {
        [Value::Object(_), null] if is_null(null) => Some(0),
        [null, Value::Object(_)] if is_null(null) => Some(1),
        _ => None,
    }
}

const COMPOSITES: [&str; 5] = ["$ref", "anyOf", "oneOf", "allOf", "const"];

fn single_kind(schema: &Keywords) -> Option<ValueKind> {
    let declared = ValueKind::declared(schema);
    match declared.iter().filter(|kind| **kind != ValueKind::Null).collect::<Vec<_>>()[..] {
        [kind] => Some(*kind),
        _ if schema.contains_key("type") || COMPOSITES.iter().any(|keyword| schema.contains_key(*keyword)) => None,
        _ => Some(if schema.contains_key("properties") { ValueKind::Object } else { ValueKind::Any }),
    }
}

fn summary(schema: &Keywords) -> String {
    match (schema.get("$ref"), schema.get("type")) {
        (Some(Value::String(reference)), _) => reference.rsplit('/').next().unwrap_or_default().to_owned(),
        (_, Some(names)) => super::excerpt(names).replace('"', ""),
        _ => COMPOSITES.into_iter().find(|keyword| schema.contains_key(*keyword)).unwrap_or_default().to_owned(),
    }
}

/// A value as it is typed in a field of this kind: a string without quotes. `None` if typing could not give it.
fn as_typed(kind: ValueKind, value: &Value) -> Option<String> {
    match value {
        Value::String(text) if kind == ValueKind::String => {
            (!text.trim().is_empty() && !text.contains(['\n', '\r'])).then(|| text.clone())
        }
        other => (kind != ValueKind::String).then(|| other.to_string()),
    }
}

fn choices(schema: &Keywords) -> Option<String> {
    let kind = single_kind(schema)
        .filter(|kind| matches!(kind, ValueKind::String | ValueKind::Number | ValueKind::Integer))?;
    let Some(listed) = schema.get("enum") else { return Some(String::new()) };
    let values = listed.as_array()?.iter().filter(|value| !value.is_null());
    Some(values.map(|value| as_typed(kind, value)).collect::<Option<Vec<_>>>()?.join("\n"))
}

fn row(name: &str, schema: &Value, pointer: String, required: bool) -> ParameterRow {
    let nothing = Keywords::new();
    let outer = schema.as_object().unwrap_or(&nothing);
    let branch = nullable_branch(outer);
    let typed = branch.and_then(|index| outer["anyOf"][index].as_object()).unwrap_or(outer);
    let kind = single_kind(typed).filter(|_| schema.is_object());

    // What an array's row says about values and properties, it says about the items.
    let is_array = kind == Some(ValueKind::Array);
    let element = if is_array { typed.get("items").map_or(Some(&nothing), Value::as_object) } else { Some(typed) };
    let element_kind = element.and_then(single_kind);
    let branch_path = branch.map(|index| format!("/anyOf/{index}")).unwrap_or_default();
    let element_pointer = format!("{pointer}{branch_path}{}", if is_array { "/items" } else { "" });
    let children =
        element.filter(|_| element_kind == Some(ValueKind::Object)).map(|holder| rows(holder, &element_pointer));
    let choices = element.and_then(choices);
    let default = kind.and_then(|kind| outer.get("default").map_or(Some(String::new()), |value| as_typed(kind, value)));

    let of_element = [
        ("type", true),
        ("enum", choices.is_some()),
        ("properties", children.is_some()),
        ("required", children.is_some()),
    ];
    let of_element: Vec<_> = of_element.into_iter().filter_map(|(keyword, shown)| shown.then_some(keyword)).collect();
    let of_typed = if is_array { vec!["type", "items"] } else { of_element.clone() };
    let mut of_outer = if branch.is_some() { vec!["anyOf"] } else { of_typed.clone() };
    of_outer.extend(["description"].into_iter().chain(default.is_some().then_some("default")));
    let mut hidden: Vec<_> = unshown(outer, &of_outer).collect();
    hidden.extend(branch.into_iter().flat_map(|_| unshown(typed, &of_typed)));
    let items = element.filter(|_| is_array).into_iter();
    hidden.extend(items.flat_map(|items| unshown(items, &of_element)).map(|keyword| format!("items.{keyword}")));

    ParameterRow {
        pointer,
        name: name.to_owned(),
        kind,
        summary: match (schema, kind) {
            (Value::Object(_), None) => summary(typed),
            (_, None) => super::excerpt(schema),
            _ if element_kind.is_none() => element.map_or_else(|| "items".to_owned(), summary),
            _ => String::new(),
        },
        item_kind: element_kind.filter(|_| is_array),
        nullable: branch.is_some()
            || super::nullable::is_marked_nullable(outer)
            || ValueKind::declared(typed).contains(&ValueKind::Null),
        description: outer.get("description").and_then(Value::as_str).unwrap_or_default().to_owned(),
        required,
        choices,
        default,
        children,
        unshown: hidden,
    }
}
