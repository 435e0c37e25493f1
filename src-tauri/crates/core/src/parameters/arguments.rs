//! Arguments that were written for one schema, carried over to the next.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use super::matching::{Changes, SameSlot, changes};
use crate::{
    Result,
    json::{JsonText, pointer_to},
    model::{HttpPlace, Tool},
    platforms::http::RequestLayout,
    schema::{
        Refs, Shape,
        form::{self, Picks},
        list::list,
        text,
    },
};

/// Renames and removes in each call's arguments what was renamed and removed from `old` to `new`.
pub fn follow_renamed_parameters<'a>(old: &Tool, new: &Tool, calls: impl IntoIterator<Item = &'a mut JsonText>) {
    let mut calls = calls.into_iter().peekable();
    if old.input_schema == new.input_schema || calls.peek().is_none() {
        return;
    }
    let (before, now) = (RequestLayout::new(&old.http, &old.url), RequestLayout::new(&new.http, &new.url));
    let same_slot = |was: &str, is: &str| slot(&before, was) == slot(&now, is);
    let Ok(changes) = between(&old.input_schema, &new.input_schema, &same_slot) else { return };
    for arguments in calls {
        // A case may hold broken JSON on purpose.
        if let Ok(followed) = follow(arguments, &changes, &mut Map::new()) {
            *arguments = followed;
        }
    }
}

/// Where in the request an argument's value goes.
pub(super) fn slot(layout: &RequestLayout<'_>, argument: &str) -> (HttpPlace, String) {
    let placement = layout.placement(argument);
    let name = match placement.place {
        HttpPlace::Path => layout.template.names().take_while(|name| *name != argument).count().to_string(),
        HttpPlace::WholeBody => String::new(),
        _ => placement.wire_name(argument).to_owned(),
    };
    (placement.place, name)
}

/// What the test panel holds for one call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct TypedArguments {
    pub arguments: JsonText,
    /// The schema whose names they use.
    pub written_for: JsonText,
    /// The values of removed parameters, by pointer. They are never sent, and come back if their parameter does.
    pub set_aside: JsonText,
}

impl TypedArguments {
    /// Renames, removals and the blanks of newly required fields are one step, so that no name on the way leaves a trace.
    /// Fails while the schema or the arguments are not JSON.
    pub fn follow(&self, schema: &JsonText) -> Result<Self> {
        if self.written_for == *schema {
            return Ok(self.clone());
        }
        let (old, new) = (self.written_for.parse().unwrap_or_default(), Value::Object(schema.parse_object()?));
        let changes = between(&self.written_for, schema, &|_, _| false).unwrap_or_default();
        let mut set_aside = self.set_aside.parse_object().unwrap_or_default();
        let moved = follow(&self.arguments, &changes, &mut set_aside)?;
        let with_old_blanks =
            follow(&form::seed(&old, None, &self.arguments, &Picks::new())?, &changes, &mut Map::new())?.parse()?;
        let arguments = text::edit(&form::seed(&new, Some(&old), &moved, &Picks::new())?, |seeded| {
            keep_unsent(seeded, &with_old_blanks, &moved.parse()?);
            Ok(())
        })?;
        Ok(Self { arguments, written_for: schema.clone(), set_aside: JsonText::compact(&set_aside.into()) })
    }
}

/// A field that was required already, and yet absent, was left out on purpose.
fn keep_unsent(seeded: &mut Value, with_old_blanks: &Value, typed: &Value) {
    let Value::Object(members) = seeded else { return };
    members.retain(|name, _| typed.get(name).is_some() || with_old_blanks.get(name).is_none());
    members.iter_mut().for_each(|(name, member)| keep_unsent(member, &with_old_blanks[name], &typed[name]));
}

fn between(old: &JsonText, new: &JsonText, same_slot: SameSlot<'_>) -> Result<Changes> {
    let mut changes = changes(&list(old)?.rows, &list(new)?.rows, same_slot);
    let schema = new.parse()?;
    spare_declared(&mut changes, &Shape::new(&Refs::new(&schema), [&schema]));
    Ok(changes)
}

/// A property that has only moved out of the list's sight, into a `$ref` or a branch, is not removed.
fn spare_declared(changes: &mut Changes, shape: &Shape<'_>) {
    for object in shape.alternatives().iter().flat_map(|shape| [shape.clone(), shape.item(0)]) {
        let properties = object.properties();
        changes.removed.retain(|name| !properties.contains_key(name.as_str()));
        for (name, inside) in &mut changes.inside {
            if let Some(member) = properties.get(changes.renamed.get(name).unwrap_or(name).as_str()) {
                spare_declared(inside, member);
            }
        }
    }
}

fn follow(arguments: &JsonText, changes: &Changes, set_aside: &mut Map<String, Value>) -> Result<JsonText> {
    text::edit(arguments, |arguments| {
        apply(arguments, "", changes, set_aside);
        Ok(())
    })
}

fn apply(value: &mut Value, at: &str, changes: &Changes, set_aside: &mut Map<String, Value>) {
    match value {
        Value::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                apply(item, &format!("{at}/{index}"), changes, set_aside);
            }
        }
        Value::Object(members) => {
            for (name, mut member) in std::mem::take(members) {
                if let Some(inside) = changes.inside.get(&name) {
                    apply(&mut member, &pointer_to(at, &name), inside, set_aside);
                }
                match changes.renamed.get(&name) {
                    Some(new) => drop(members.insert(new.clone(), member)),
                    None if changes.removed.contains(&name) => drop(set_aside.insert(pointer_to(at, &name), member)),
                    // A renamed value wins over a stray one that had its new name.
                    None => drop(members.entry(name).or_insert(member)),
                }
            }
            for name in &changes.added {
                if let Some(earlier) = set_aside.shift_remove(&pointer_to(at, name)) {
                    members.entry(name).or_insert(earlier);
                }
            }
        }
        _ => {}
    }
}
