//! Edits of the parameter list, made in the schema. Each touches only the keywords that its control shows,
//! and a rename or a removal those that name the property.

use serde::Deserialize;
use serde_json::{Value, json};
use ts_rs::TS;

use super::{
    mentions::{self, Step},
    nullable_branch, single_kind,
};
use crate::{
    Problem, Result,
    json::{JsonText, pointer_to},
    message,
    schema::{
        ValueKind,
        nullable::is_marked_nullable,
        rewrite::{self, Keywords},
        text,
    },
};

#[derive(Clone, Debug, Deserialize, TS)]
pub struct ParameterEdit {
    /// The row's index at each level. Unlike a name, it stays the same while the name is being typed.
    pub path: Vec<usize>,
    pub change: ParameterChange,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ParameterChange {
    /// Adds a row inside this one, or to the list itself if the path is empty.
    Add,
    Remove,
    MoveTo(usize),
    Name(String),
    Required(bool),
    Description(String),
    Kind(ValueKind),
    ItemKind(ValueKind),
    Nullable(bool),
    /// One value a line.
    Choices(String),
    Default(String),
}

pub fn edit(schema: &JsonText, ParameterEdit { path, change }: &ParameterEdit) -> Result<JsonText> {
    text::edit(schema, |root| {
        let parents =
            if matches!(change, ParameterChange::Add) { &path[..] } else { path.split_last().ok_or_else(gone)?.1 };
        let (holder, pointer, steps) = holder(root, parents).ok_or_else(gone)?;
        if let ParameterChange::Add = change {
            add(holder);
            return Ok(());
        }
        let name = name_at(holder, path[parents.len()]).ok_or_else(gone)?;
        match change {
            ParameterChange::Name(new) if *new == name => Ok(()),
            ParameterChange::Name(new) if new.trim().is_empty() => Err(message!("schema-name-empty").into()),
            ParameterChange::Name(new) => mentions::change(root, &pointer, &steps, &name, Some(new)),
            ParameterChange::Remove => mentions::change(root, &pointer, &steps, &name, None),
            _ => change_row(holder, &name, change),
        }
    })
}

fn gone() -> Problem {
    message!("schema-row-gone").into()
}

fn name_at(holder: &Keywords, index: usize) -> Option<String> {
    holder.get("properties")?.as_object()?.keys().nth(index).cloned()
}

/// The schema whose `properties` are the rows inside this row, its pointer, and the way to its object.
fn holder<'a>(root: &'a mut Value, path: &[usize]) -> Option<(&'a mut Keywords, String, Vec<Step>)> {
    let (mut pointer, mut steps) = (String::new(), Vec::new());
    for index in path {
        let name = name_at(root.pointer(&pointer)?.as_object()?, *index)?;
        pointer = pointer_to(&format!("{pointer}/properties"), &name);
        steps.push(Step::Member(name));
        if let Some(branch) = nullable_branch(root.pointer(&pointer)?.as_object()?) {
            pointer.push_str(&format!("/anyOf/{branch}"));
        }
        if single_kind(root.pointer(&pointer)?.as_object()?) == Some(ValueKind::Array) {
            pointer.push_str("/items");
            steps.push(Step::EachItem);
        }
    }
    Some((root.pointer_mut(&pointer)?.as_object_mut()?, pointer, steps))
}

const STAND_IN: &str = "param_";

/// Whether it is the name that a new row gets until the user types one.
pub fn is_stand_in_name(name: &str) -> bool {
    name.strip_prefix(STAND_IN).is_some_and(|number| number.parse::<usize>().is_ok())
}

fn add(holder: &mut Keywords) {
    if !holder.contains_key("type") {
        rewrite::set_type(holder, "object".into());
    }
    if let Value::Object(properties) = holder.entry("properties").or_insert_with(|| json!({})) {
        let names = (properties.len() + 1..).map(|number| format!("{STAND_IN}{number}"));
        let name = names.into_iter().find(|name| !properties.contains_key(name)).unwrap_or_default();
        properties.insert(name, json!({"type": "string"}));
    }
}

fn change_row(holder: &mut Keywords, name: &str, change: &ParameterChange) -> Result<()> {
    let is_required = rewrite::required_names(holder).contains(name);
    let properties = holder.get_mut("properties").and_then(Value::as_object_mut).ok_or_else(gone)?;
    match change {
        ParameterChange::MoveTo(index) => {
            let moved = properties.shift_remove(name).unwrap_or_default();
            properties.shift_insert(properties.len().min(*index), name.to_owned(), moved);
        }
        ParameterChange::Required(true) if is_required => {}
        ParameterChange::Required(true) => rewrite::push_required(holder, name),
        ParameterChange::Required(false) => rewrite::drop_required(holder, name),
        _ => change_schema(properties[name].as_object_mut().ok_or_else(gone)?, change)?,
    }
    Ok(())
}

fn change_schema(outer: &mut Keywords, change: &ParameterChange) -> Result<()> {
    match change {
        ParameterChange::Description(text) => {
            put(outer, "description", (!text.is_empty()).then(|| text.as_str().into()))
        }
        ParameterChange::Default(text) => {
            let kind = single_kind(typed(outer)?).ok_or_else(gone)?;
            put(outer, "default", (!text.trim().is_empty()).then(|| read(kind, text)).transpose()?);
        }
        ParameterChange::Kind(kind) => set_kind(typed(outer)?, *kind)?,
        ParameterChange::ItemKind(kind) => {
            let array = typed(outer)?;
            if *kind != ValueKind::Any || array.contains_key("items") {
                set_kind(element(array)?, *kind)?;
            }
        }
        ParameterChange::Choices(lines) => set_choices(element(typed(outer)?)?, lines)?,
        ParameterChange::Nullable(true) if nullable_branch(outer).is_none() && !is_marked_nullable(outer) => {
            rewrite::allow_null(outer)
        }
        ParameterChange::Nullable(false) => refuse_null(outer),
        _ => {}
    }
    Ok(())
}

fn put(schema: &mut Keywords, keyword: &str, value: Option<Value>) {
    match value {
        Some(value) => schema.insert(keyword.to_owned(), value),
        None => schema.shift_remove(keyword),
    };
}

/// The part of a row's schema that has its type.
fn typed(outer: &mut Keywords) -> Result<&mut Keywords> {
    match nullable_branch(outer) {
        Some(index) => outer["anyOf"][index].as_object_mut().ok_or_else(gone),
        None => Ok(outer),
    }
}

fn element(typed: &mut Keywords) -> Result<&mut Keywords> {
    match single_kind(typed) {
        Some(ValueKind::Array) => typed.entry("items").or_insert_with(|| json!({})).as_object_mut().ok_or_else(gone),
        _ => Ok(typed),
    }
}

fn read(kind: ValueKind, text: &str) -> Result<Value> {
    if kind == ValueKind::String {
        return Ok(text.into());
    }
    let value =
        JsonText::from(text).parse().ok().filter(|value| value.is_null() || kind.includes(ValueKind::of(value)));
    value.ok_or_else(|| message!("schema-typed-value", text = text.trim(), kind = kind.name()).into())
}

/// What the old type had stays, so that changing back loses nothing. Only a starter that was never filled in goes.
fn set_kind(schema: &mut Keywords, kind: ValueKind) -> Result<()> {
    if single_kind(schema) == Some(kind) {
        return Ok(());
    }
    retype_choices(schema, kind)?;
    match kind {
        ValueKind::Any => put(schema, "type", None),
        _ if ValueKind::declared(schema).contains(&ValueKind::Null) => {
            rewrite::set_type(schema, json!([kind.name(), "null"]))
        }
        _ => rewrite::set_type(schema, kind.name().into()),
    }
    for (owner, keyword, starter) in
        [(ValueKind::Array, "items", json!({"type": "string"})), (ValueKind::Object, "properties", json!({}))]
    {
        if kind == owner {
            schema.entry(keyword).or_insert(starter);
        } else if schema.get(keyword) == Some(&starter) {
            schema.shift_remove(keyword);
        }
    }
    Ok(())
}

/// The choices follow the type, since no value could pass otherwise. A list's are those of its items.
fn retype_choices(schema: &mut Keywords, kind: ValueKind) -> Result<()> {
    let was = single_kind(schema).unwrap_or(ValueKind::Any);
    if kind == ValueKind::Array {
        if let Some(choices) = schema.shift_remove("enum") {
            let choices = Vec::from_iter(choices.as_array().into_iter().flatten().filter(|it| !it.is_null()));
            let kind = choices
                .first()
                .map_or(ValueKind::String, |first| if was == ValueKind::Any { ValueKind::of(first) } else { was });
            schema.insert("items".to_owned(), json!({"type": kind.name(), "enum": choices}));
        }
    } else if was == ValueKind::Array
        && let Some(choices) = schema.get_mut("items").and_then(|items| items.as_object_mut()?.shift_remove("enum"))
    {
        schema.insert("enum".to_owned(), choices);
        if ValueKind::declared(schema).contains(&ValueKind::Null) {
            rewrite::allow_null(schema);
        }
    }
    let retyped = |value: &Value| match value {
        _ if value.is_null() || kind.includes(ValueKind::of(value)) => Ok(value.clone()),
        Value::String(text) => read(kind, text).map_err(|_| text.clone()),
        _ => read(kind, &value.to_string()).map_err(|_| value.to_string()),
    };
    for (keyword, value) in schema {
        let choices = match (keyword.as_str(), value) {
            ("enum", Value::Array(choices)) => choices.as_mut_slice(),
            ("const", choice) => std::slice::from_mut(choice),
            ("default", default) => {
                *default = retyped(default).unwrap_or_else(|_| default.take());
                continue;
            }
            _ => continue,
        };
        for choice in choices {
            *choice =
                retyped(choice).map_err(|text| message!("schema-choice-kind", text = text, kind = kind.name()))?;
        }
    }
    Ok(())
}

fn set_choices(schema: &mut Keywords, lines: &str) -> Result<()> {
    let kind = single_kind(schema).ok_or_else(gone)?;
    let values = lines.lines().filter(|line| !line.trim().is_empty()).map(|line| read(kind, line));
    let mut values = Vec::from_iter(values.collect::<Result<indexmap::IndexSet<_>>>()?);
    let null_at = match schema.get("enum").and_then(Value::as_array) {
        Some(old) => {
            old.iter().position(Value::is_null).map(|index| if index + 1 == old.len() { usize::MAX } else { index })
        }
        None => ValueKind::declared(schema).contains(&ValueKind::Null).then_some(usize::MAX),
    };
    if let Some(index) = null_at.filter(|_| !values.is_empty() && !values.contains(&Value::Null)) {
        values.insert(index.min(values.len()), Value::Null);
    }
    put(schema, "enum", (!values.is_empty()).then(|| values.into()));
    Ok(())
}

fn refuse_null(outer: &mut Keywords) {
    if is_marked_nullable(outer) {
        outer.shift_remove("nullable");
    }
    if let Some(index) = nullable_branch(outer) {
        let branch = outer["anyOf"][index].as_object().cloned().unwrap_or_default();
        if branch.keys().any(|keyword| outer.contains_key(keyword)) {
            outer["anyOf"] = json!([branch]);
        } else {
            let spliced = std::mem::take(outer).into_iter().flat_map(|(keyword, value)| match keyword.as_str() {
                "anyOf" => branch.clone(),
                _ => Keywords::from_iter([(keyword, value)]),
            });
            outer.extend(spliced);
        }
    } else if let Some(kind) = single_kind(outer).filter(|_| ValueKind::declared(outer).contains(&ValueKind::Null)) {
        outer["type"] = kind.name().into();
        if let Some(Value::Array(values)) = outer.get_mut("enum") {
            values.retain(|value| !value.is_null());
        }
    }
}
