//! Parameters that the model does not set. Each stays in the stored schema, and is withheld for as long as a fixed
//! value has its place in the request. So nothing is lost by fixing one, and a merge sees no edit of the schema.

use std::borrow::Cow;

use serde_json::{Map, Value};

use crate::{
    Finding,
    json::{self, JsonText},
    message,
    model::{BodyKind, FixedValue, HttpPlace, Tool, Toolset},
    platforms::{ToolField, http::RequestLayout},
    schema::{Refs, Shape, list, text},
};

/// The keys that lead from a call's arguments to one of them, or to a member of one.
pub(super) type Path = Vec<String>;

impl RequestLayout<'_> {
    /// The argument that would go where this value does.
    pub(super) fn argument_of(&self, fixed: &FixedValue) -> Option<Path> {
        let is_pointer = fixed.is_nested() && self.binding.body == BodyKind::Json;
        let mut keys = if is_pointer { fixed.keys() } else { vec![fixed.name.clone()] };
        let whole = self.binding.arguments.iter().find(|(_, listed)| listed.place == HttpPlace::WholeBody);
        match (fixed.place, whole) {
            (HttpPlace::WholeBody, _) => return Some(vec![whole?.0.clone()]),
            (HttpPlace::Body, Some((whole, _))) => keys.insert(0, whole.clone()),
            _ => keys[0] = self.argument_at(fixed.place, &keys[0])?.to_owned(),
        }
        Some(keys)
    }

    /// The place and name of a value that stands in for this argument. Only a JSON body has places for members.
    pub(super) fn slot_of(&self, path: &[String]) -> Option<(HttpPlace, String)> {
        let (argument, members) = path.split_first()?;
        let placement = self.placement(argument);
        let name = if placement.place == HttpPlace::Path { argument } else { placement.wire_name(argument) };
        let keys: Vec<_> = match placement.place {
            HttpPlace::Body => [name].into_iter().chain(members.iter().map(String::as_str)).collect(),
            place if members.is_empty() => return Some((place, name.to_owned())),
            HttpPlace::WholeBody => members.iter().map(String::as_str).collect(),
            _ => return None,
        };
        match keys[..] {
            [only] if !only.starts_with('/') => Some((HttpPlace::Body, only.to_owned())),
            _ => (self.binding.body == BodyKind::Json).then(|| (HttpPlace::Body, json::pointer_of(keys))),
        }
    }
}

impl Toolset {
    /// Each fixed value that an argument could collide with, and that argument, declared or not.
    pub(super) fn withheld(&self, tool: &Tool) -> Vec<(Path, FixedValue)> {
        if !self.platform.profile().has(ToolField::HttpBinding) {
            return Vec::new();
        }
        let (binding, url) = (self.binding(tool), self.rules().endpoint(self, tool));
        let layout = RequestLayout::new(&binding, &url);
        binding.fixed.iter().filter_map(|fixed| Some((layout.argument_of(fixed)?, fixed.clone()))).collect()
    }

    /// Takes out of the tool's parsed schema what the model does not set.
    pub(crate) fn withhold(&self, tool: &Tool, schema: &mut Value) {
        list::withhold(schema, self.withheld(tool).iter().map(|(path, _)| path.as_slice()));
    }

    /// The tool as it would stand alone: with the toolset's fixed values, and only the parameters that the model sets.
    pub fn curated<'a>(&self, tool: &'a Tool) -> Cow<'a, Tool> {
        if self.fixed.is_empty() && tool.http.fixed.is_empty() {
            return Cow::Borrowed(tool);
        }
        let mut curated = Tool { http: self.binding(tool).into_owned(), ..tool.clone() };
        curated.http.fixed.retain(|fixed| !fixed.omit);
        let withheld = self.withheld(tool);
        for (path, fixed) in withheld.iter().filter(|(path, _)| path.len() == 1) {
            curated.http.arguments.shift_remove(&path[0]);
            if fixed.omit && fixed.place == HttpPlace::WholeBody {
                curated.http.body = BodyKind::None;
            }
        }
        let withhold = |schema: &mut Value| {
            list::withhold(schema, withheld.iter().map(|(path, _)| path.as_slice()));
            Ok(())
        };
        if !withheld.is_empty()
            && let Ok(schema) = text::edit(&tool.input_schema, withhold)
        {
            curated.input_schema = schema;
        }
        Cow::Owned(curated)
    }

    pub fn withheld_arguments(&self, tool: &Tool) -> Withheld {
        Withheld(self.withheld(tool))
    }
}

/// The arguments that are not the caller's to give.
#[derive(Clone)]
pub struct Withheld(Vec<(Path, FixedValue)>);

impl Withheld {
    /// An error for each that is given all the same.
    pub fn given_in(&self, arguments: &Map<String, Value>) -> Vec<Finding> {
        let refusal = |(path, fixed): &(Path, FixedValue)| {
            let given = arguments.get(&path[0])?.pointer(&json::pointer_of(&path[1..]))?;
            let message = message!("fixed-argument-given", name = path[path.len() - 1]);
            let is_given = path.len() == 1 || fixed.omit || !given.is_null();
            is_given.then(|| message.error().at(json::pointer_of(path)).in_field("arguments"))
        };
        self.0.iter().filter_map(refusal).collect()
    }
}

fn declares(schema: &Value, path: &[String]) -> bool {
    Shape::new(&Refs::new(schema), [schema]).declares(path)
}

/// Each of the tool's own values that stands in for a parameter: its index, and that parameter.
pub(super) fn standing_in(tool: &Tool) -> Vec<(usize, Path)> {
    let layout = RequestLayout::new(&tool.http, &tool.url);
    let all = tool.http.fixed.iter().enumerate();
    let mut found: Vec<_> = all.filter_map(|(index, fixed)| Some((index, layout.argument_of(fixed)?))).collect();
    if !found.is_empty() {
        let schema = tool.input_schema.parse().unwrap_or_default();
        found.retain(|(_, path)| declares(&schema, path));
    }
    found
}

/// Moves each fixed value to the place and name that its parameter has in `new`.
pub fn follow_moved_parameters(old: &Tool, new: &mut Tool) {
    follow_parameters(old, new, |path| path);
}

/// `became` gives a parameter's path in `new`.
pub(super) fn follow_parameters(old: &Tool, new: &mut Tool, became: impl Fn(Path) -> Path) {
    let standing = standing_in(old);
    let Some(Ok(schema)) = standing.first().map(|_| new.input_schema.parse()) else { return };
    for (index, path) in standing {
        let (was, path) = (&old.http.fixed[index], became(path));
        let slot = RequestLayout::new(&new.http, &new.url).slot_of(&path).filter(|_| declares(&schema, &path));
        let is_same = |fixed: &&mut FixedValue| fixed.uid == was.uid && fixed.is_at(was.place, &was.name);
        if let Some(((place, name), fixed)) = slot.zip(new.http.fixed.iter_mut().find(is_same))
            && !fixed.is_at(place, &name)
        {
            (fixed.place, fixed.name) = (place, name);
        }
    }
}

/// Takes out of each call's arguments what has become fixed. One that the model sets again gets the value that it was
/// fixed at, so that the call stays the same.
pub fn follow_fixed_parameters<'a>(
    (old_settings, old): (&Toolset, &Tool),
    (settings, new): (&Toolset, &Tool),
    calls: impl IntoIterator<Item = &'a mut JsonText>,
) {
    let only_in = |one: &[(Path, FixedValue)], other: &[(Path, FixedValue)]| -> Vec<_> {
        one.iter().filter(|(path, _)| other.iter().all(|(known, _)| known != path)).cloned().collect()
    };
    let (before, now) = (old_settings.withheld(old), settings.withheld(new));
    let (taken, mut given_back) = (only_in(&now, &before), only_in(&before, &now));
    if taken.is_empty() && given_back.is_empty() {
        return;
    }
    let schema = new.input_schema.parse().unwrap_or_default();
    given_back.retain(|(path, fixed)| !fixed.omit && declares(&schema, path));
    for arguments in calls {
        let followed = text::edit(arguments, |arguments| {
            for (path, _) in &taken {
                holder(arguments, path).and_then(|(members, key)| members.shift_remove(key));
            }
            for (path, fixed) in &given_back {
                if let Some(((members, key), value)) = holder(arguments, path).zip(fixed.typed()) {
                    members.entry(key).or_insert(value);
                }
            }
            Ok(())
        });
        // A case may hold broken JSON on purpose.
        if let Ok(followed) = followed {
            *arguments = followed;
        }
    }
}

fn holder<'v, 'p>(arguments: &'v mut Value, path: &'p [String]) -> Option<(&'v mut Map<String, Value>, &'p String)> {
    let (key, way) = path.split_last()?;
    Some((way.iter().try_fold(arguments, |value, key| value.get_mut(key))?.as_object_mut()?, key))
}
