//! Keeps a stored tool's cases in step when an import makes a secret of an argument, or an argument of a secret.

use serde_json::Value;

use crate::{
    json::{self, JsonText},
    model::{Case, HttpPlace, Tool, ToolEntry, Toolset},
    platforms::http::RequestLayout,
};

/// Where the tool's calls send secrets.
fn secret_places(toolset: &Toolset, tool: &Tool) -> Vec<(HttpPlace, String)> {
    let auth = toolset.rules().auth(toolset, Some(tool));
    let protected = tool.http.fixed.iter().filter(|it| it.value.is_none()).map(|it| (it.place, it.name.as_str()));
    protected.chain(auth.carrier()).map(|(place, name)| (place, name.to_owned())).collect()
}

/// `said` and `theirs` are the cases that the source gave last time and gives now.
pub(super) fn follow_secrets(
    (old_settings, old): (&Toolset, &Tool),
    (settings, entry): (&Toolset, &mut ToolEntry),
    (said, theirs): (&[Case], &[Case]),
) {
    let (before, after) = (secret_places(old_settings, old), secret_places(settings, &entry.tool));
    if before == after {
        return;
    }
    let is_example = |case: &Case| said.first().or(theirs.first()).is_some_and(|example| example.name == case.name);
    match entry.cases.iter().position(is_example) {
        None if said.is_empty() => entry.cases.extend(theirs.first().cloned()),
        Some(index) if said.first().is_some_and(|said| said.arguments == entry.cases[index].arguments) => {
            let case = &mut entry.cases[index];
            case.arguments = theirs.first().map(|it| it.arguments.clone()).unwrap_or_default();
            if theirs.is_empty() && case.expect == said[0].expect {
                entry.cases.remove(index);
            }
        }
        _ => {}
    }
    let layout = RequestLayout::new(&old.http, &old.url);
    for case in &mut entry.cases {
        let Ok(written) = case.arguments.parse_object() else { continue };
        let mut arguments = written.clone();
        arguments.retain(|argument, value| {
            let placement = layout.placement(argument);
            let name = placement.wire_name(argument);
            let start = if placement.place == HttpPlace::WholeBody { String::new() } else { format!("/{name}") };
            let mut added = after.iter().filter(|place| !before.contains(place));
            let nested = added.clone().filter(|(place, _)| *place == HttpPlace::Body);
            nested.filter_map(|(_, pointer)| pointer.strip_prefix(&start)).for_each(|pointer| remove(value, pointer));
            !added.any(|(place, fixed)| *place == placement.place && (fixed == name || *place == HttpPlace::WholeBody))
        });
        if arguments != written {
            case.arguments = JsonText::pretty(&arguments.into());
        }
    }
}

fn remove(value: &mut Value, pointer: &str) {
    if let Some((holder, key)) = pointer.rsplit_once('/')
        && let Some(Value::Object(members)) = value.pointer_mut(holder)
    {
        members.shift_remove(&json::pointer_key(key));
    }
}
