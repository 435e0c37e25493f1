//! Edits of the argument form, made in the arguments' JSON, where digits and key order are safe.

use serde::Deserialize;
use serde_json::{Value, json};
use ts_rs::TS;

use super::{ArgumentControl, ArgumentField, ArgumentState, Picks, fields};
use crate::{Result, json::JsonText, schema::text};

#[derive(Clone, Debug, Deserialize, TS)]
pub struct ArgumentEdit {
    pub pointer: String,
    pub change: ArgumentChange,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ArgumentChange {
    /// What was typed in the field. Emptying an optional field leaves it out.
    Typed(String),
    /// This very value, such as a choice or null.
    Json(JsonText),
    /// `""`, `[]`, or an object with only the blanks of its required fields.
    Empty,
    NotSent,
    /// The union's variant has changed in the picks, so the field starts again.
    Variant,
}

/// An edit of a field that is no longer there changes nothing.
pub fn edit(
    schema: &Value,
    arguments: &JsonText,
    picks: &Picks,
    ArgumentEdit { pointer, change }: &ArgumentEdit,
) -> Result<JsonText> {
    text::edit(arguments, |arguments| {
        let root = fields(schema, arguments, picks);
        let Some(trail) = trail(&root, pointer) else { return Ok(()) };
        let field = trail[trail.len() - 1];
        let value = match change {
            ArgumentChange::Typed(text) => typed(field, text),
            ArgumentChange::Json(json) => Some(json.parse()?),
            ArgumentChange::Empty if field.control == ArgumentControl::File => Some("".into()),
            ArgumentChange::Empty => field.blank.clone(),
            ArgumentChange::NotSent => None,
            ArgumentChange::Variant => {
                change_variant(schema, arguments, picks, &trail);
                return Ok(());
            }
        };
        put(arguments, &trail, value);
        if let ArgumentChange::Empty = change {
            fill_blanks(schema, arguments, picks, pointer);
        }
        Ok(())
    })
}

/// The fields from the root down to this one.
fn trail<'a>(root: &'a ArgumentField, pointer: &str) -> Option<Vec<&'a ArgumentField>> {
    let leads_there = |field: &&ArgumentField| {
        pointer.strip_prefix(&field.pointer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    let trail: Vec<_> = std::iter::successors(Some(root), |field| field.children.iter().find(leads_there)).collect();
    (trail.last()?.pointer == pointer).then_some(trail)
}

/// Text that is not yet a number or JSON is held as a string, which validation then flags. So what would be sent is
/// never an earlier value that the field no longer shows.
fn typed(field: &ArgumentField, text: &str) -> Option<Value> {
    let parsed = || JsonText::from(text).parse().ok();
    match field.control {
        ArgumentControl::Text => (field.required || !text.is_empty()).then(|| text.into()),
        ArgumentControl::File => (!text.is_empty() || field.is_item && field.required).then(|| text.into()),
        _ if text.trim().is_empty() => (field.is_item && field.required).then(|| "".into()),
        ArgumentControl::Number => Some(parsed().filter(Value::is_number).unwrap_or_else(|| text.into())),
        _ => Some(parsed().unwrap_or_else(|| text.into())),
    }
}

fn put(arguments: &mut Value, trail: &[&ArgumentField], value: Option<Value>) {
    let [.., parent, field] = trail else {
        *arguments = value.unwrap_or_else(|| json!({}));
        return;
    };
    let above = &trail[..trail.len() - 1];
    let position = parent.children.iter().position(|sibling| sibling.pointer == field.pointer).unwrap_or_default();
    match (arguments.pointer_mut(&parent.pointer), value) {
        (Some(Value::Object(members)), Some(value)) if members.contains_key(&field.name) => {
            members[&field.name] = value
        }
        (Some(Value::Object(members)), Some(value)) => {
            // A new member goes where the form shows it.
            let next = parent.children[position..].iter().find(|sibling| sibling.state != ArgumentState::NotSent);
            let index = next.and_then(|next| members.keys().position(|name| *name == next.name));
            members.shift_insert(index.unwrap_or(members.len()), field.name.clone(), value);
        }
        (Some(Value::Object(members)), None) => drop(members.shift_remove(&field.name)),
        (Some(Value::Array(items)), Some(value)) if position < items.len() => items[position] = value,
        (Some(Value::Array(items)), Some(value)) => items.push(value),
        (Some(Value::Array(items)), None) if position < items.len() => {
            items.remove(position);
            if items.is_empty() && !parent.required {
                put(arguments, above, None);
            }
        }
        (_, Some(value)) => put(arguments, above, Some(json!([value]))),
        (_, None) => {}
    }
}

/// Members that the new variant also has are kept, unless they are what tells the variants apart.
fn change_variant(schema: &Value, arguments: &mut Value, picks: &Picks, path: &[&ArgumentField]) {
    let pointer = &path[path.len() - 1].pointer;
    let old = arguments.pointer(pointer).cloned();
    if old.is_some() {
        put(arguments, path, Some(if path.len() == 1 { json!({}) } else { Value::Null }));
    }
    let root = fields(schema, arguments, picks);
    let Some(path) = trail(&root, pointer) else { return };
    let field = path[path.len() - 1];
    let stays = field.required || field.control == ArgumentControl::Object;
    let placeholder = (field.is_item && field.required).then_some(Value::Null);
    put(arguments, &path, field.blank.clone().filter(|_| stays).or(placeholder));

    let root = fields(schema, arguments, picks);
    let members = trail(&root, pointer).map_or(&[][..], |path| &path[path.len() - 1].children);
    if let (Some(Value::Object(old)), Some(Value::Object(new))) = (old, arguments.pointer_mut(pointer)) {
        let shared = members.iter().filter(|member| member.choices.len() != 1);
        new.extend(shared.filter_map(|member| Some((member.name.clone(), old.get(&member.name)?.clone()))));
    }
    fill_blanks(schema, arguments, picks, pointer);
}

/// Gives each required field under `pointer` that is not there its blank, a few levels deep.
fn fill_blanks(schema: &Value, arguments: &mut Value, picks: &Picks, pointer: &str) {
    const MOST_LEVELS: usize = 4;
    for _ in 0..MOST_LEVELS {
        let root = fields(schema, arguments, picks);
        let (Some(trail), Some(value)) = (trail(&root, pointer), arguments.pointer_mut(pointer)) else { return };
        if !add_blanks(trail[trail.len() - 1], value) {
            return;
        }
    }
}

/// True if it added an object, whose own fields are then still to fill.
fn add_blanks(field: &ArgumentField, value: &mut Value) -> bool {
    let Value::Object(members) = value else { return false };
    let mut has_new_object = false;
    let mut index = 0;
    for child in &field.children {
        if let Some(member) = members.get_mut(&child.name) {
            has_new_object |= add_blanks(child, member);
        } else if let Some(blank) = child.blank.clone().filter(|_| child.required) {
            has_new_object |= blank.is_object();
            members.shift_insert(index, child.name.clone(), blank);
        } else {
            continue;
        }
        index += 1;
    }
    has_new_object
}

/// Makes the arguments what an untouched form shows: a required string is `""` and a required boolean is off.
/// Blanks that only the `previous` schema called for are taken away, so that renaming a parameter leaves none behind.
pub fn seed(schema: &Value, previous: Option<&Value>, arguments: &JsonText, picks: &Picks) -> Result<JsonText> {
    let blanks = |schema| {
        let mut blanks = json!({});
        fill_blanks(schema, &mut blanks, picks, "");
        blanks
    };
    text::edit(arguments, |arguments| {
        if let (Some(previous), Value::Object(members)) = (previous, &mut *arguments) {
            let (before, now) = (blanks(previous), blanks(schema));
            members.retain(|name, member| before.get(name) != Some(member) || now.get(name) == Some(member));
        }
        fill_blanks(schema, arguments, picks, "");
        Ok(())
    })
}
