//! What importing a tool again does to the stored one.

use crate::{
    formats::{Part, requests::first_permission},
    json::JsonText,
    model::{Auth, HttpBinding, Language, Operation, Text, Tool, ToolEntry, Toolset},
    platforms::{
        ParameterTypes,
        http::template::{Template, resolve},
    },
    schema::scalars,
};

/// The stored tool with the parts that the file carries. What the file leaves blank, or lacks, stays.
pub(super) fn merged(stored: &ToolEntry, file: ToolEntry, carries: &[Part], base_url: &str) -> ToolEntry {
    let mut entry = stored.clone();
    let has = |part| carries.contains(&part);
    let (tool, new) = (&mut entry.tool, file.tool);
    for (part, text, new) in [
        (Part::Title, &mut tool.title, new.title),
        (Part::Description, &mut tool.description, new.description),
        (Part::ResponseDescription, &mut tool.response_description, new.response_description),
    ] {
        if has(part) {
            merge_text(text, &new);
        }
    }
    take(has(Part::AgentDescription), &mut tool.agent_description, new.agent_description);
    take(has(Part::Url) && !new.url.is_empty(), &mut tool.url, new.url);
    take(has(Part::Enabled), &mut tool.enabled, new.enabled);
    // A request's method suggests a first permission. It does not overrule what the user then chose for that endpoint.
    let path = |url: &str| Template::new(&resolve(base_url, url)).path.to_owned();
    let is_only_suggested = has(Part::Http)
        && carries != Part::ALL
        && new.http.method == tool.http.method
        && path(&tool.url) == path(&stored.tool.url)
        && new.permission == first_permission(&new.http.method);
    take(has(Part::Permission) && !is_only_suggested, &mut tool.permission, new.permission);
    take(has(Part::Execution), &mut tool.execution, new.execution);
    take(has(Part::Operation) && new.operation.is_some(), &mut tool.operation, new.operation);
    take(has(Part::Operation), &mut tool.destructive, new.destructive);
    take(has(Part::Hints), &mut tool.hints, new.hints);
    take(has(Part::Configurable), &mut tool.configurable, new.configurable);
    take(has(Part::Configurable), &mut tool.allow_multiple, new.allow_multiple);
    take(has(Part::App), &mut tool.app, new.app);
    take(has(Part::Drupal), &mut tool.drupal, new.drupal);
    let is_new_input = has(Part::InputSchema) && !is_same_json(&tool.input_schema, &new.input_schema);
    take(is_new_input, &mut tool.input_schema, new.input_schema);
    let is_same_output = tool.output_schema.iter().zip(&new.output_schema).any(|(old, new)| is_same_json(old, new));
    take(has(Part::OutputSchema) && !is_same_output, &mut tool.output_schema, new.output_schema);
    if has(Part::Http) {
        merge_binding(&mut tool.http, new.http, file.signed);
    }
    if has(Part::Instances) {
        upsert(
            &mut tool.instances,
            new.instances,
            |instance| instance.id.clone(),
            |old, new| {
                keep_spelling(&old.configuration, &mut new.configuration);
            },
        );
    }
    if has(Part::Cases) {
        upsert(
            &mut entry.cases,
            file.cases,
            |case| case.name.clone(),
            |old, new| {
                keep_spelling(&old.arguments, &mut new.arguments);
            },
        );
    }
    entry.signed |= file.signed;
    entry
}

/// Whether the file's parameters are just the stored schema as a flat list has it, with less detail.
pub(super) fn is_listed_form(file: &Toolset, stored: &Tool, new: &Tool) -> bool {
    let listed = |schema| JsonText::compact(&scalars::to_schema(&scalars::from_schema(&schema).0));
    file.platform.profile().parameter_types == ParameterTypes::Scalars
        && stored.input_schema.parse().is_ok_and(|schema| is_same_json(&listed(schema), &new.input_schema))
}

/// Undoes whatever would let the tool do more, or be called with less asking. Says whether there was any.
pub(super) fn keep_guards(stored: &Tool, tool: &mut Tool) -> bool {
    let guards = |tool: &Tool| (tool.permission, tool.destructive, tool.operation, tool.app.clone());
    let asked = guards(tool);
    tool.permission = tool.permission.max(stored.permission);
    tool.destructive |= stored.destructive;
    tool.app.visible_to_model &= stored.app.visible_to_model;
    tool.app.visible_to_app &= stored.app.visible_to_app;
    if stored.operation.is_some_and(|old| !old.is_read_only()) && tool.operation.is_some_and(Operation::is_read_only) {
        tool.operation = stored.operation;
    }
    guards(tool) != asked
}

pub(super) fn take<T>(wanted: bool, field: &mut T, new: T) {
    if wanted {
        *field = new;
    }
}

fn merge_text(text: &mut Text, new: &Text) {
    for language in Language::ALL.into_iter().filter(|language| new.has(*language)) {
        new.get(language).clone_into(text.get_mut(language));
    }
}

/// Equal but for white space.
fn is_same_json(one: &JsonText, other: &JsonText) -> bool {
    let compact = |text: &JsonText| text.parse().ok().map(|value| value.to_string());
    one == other || compact(one).is_some_and(|one| Some(one) == compact(other))
}

fn keep_spelling(stored: &JsonText, new: &mut JsonText) {
    if is_same_json(stored, new) {
        new.clone_from(stored);
    }
}

/// The authentication and protected values that the user added stay, with their secrets.
fn merge_binding(binding: &mut HttpBinding, new: HttpBinding, file_authenticates: bool) {
    let old = std::mem::replace(binding, new);
    binding.auth = binding.auth.take().or(old.auth.filter(|auth| !file_authenticates || *auth != Auth::None));
    for protected in old.fixed.into_iter().filter(|fixed| fixed.value.is_none()) {
        match binding.fixed.iter_mut().find(|fixed| (fixed.place, &fixed.name) == (protected.place, &protected.name)) {
            Some(fixed) => *fixed = protected,
            None => binding.fixed.push(protected),
        }
    }
}

/// Replaces the stored items that have a new one's key, after `prepare(stored, new)`, and appends the rest.
pub(super) fn upsert<T>(stored: &mut Vec<T>, new: Vec<T>, key: impl Fn(&T) -> String, prepare: impl Fn(&T, &mut T)) {
    let mut places = std::collections::HashMap::<_, Vec<_>>::new();
    for (index, item) in stored.iter().enumerate().rev() {
        places.entry(key(item)).or_default().push(index);
    }
    for mut item in new {
        match places.get_mut(&key(&item)).and_then(Vec::pop) {
            Some(index) => {
                prepare(&stored[index], &mut item);
                stored[index] = item;
            }
            None => stored.push(item),
        }
    }
}
