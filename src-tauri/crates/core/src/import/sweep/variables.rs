//! Variables are plain text. Where one holds a credential, the fixed values that it goes into become protected.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde_json::Value;

use super::{Judge, Site, ValueFate, ValueSpot};
use crate::{
    credentials::{CredentialReason, is_placeholder},
    formats::{Imported, ImportedSecret},
    json::JsonText,
    model::{CredentialRuling, FixedValue, HttpPlace, SecretKind, Tool, Toolset},
    platforms::ToolField,
    variables::{Scope, references},
};

/// A protected value's secret: the toolset's, then each environment's.
type Texts = Vec<Option<String>>;

pub(super) fn sweep(imported: &mut Imported, judge: &mut Judge) {
    let names = Vec::from_iter(Scope::anywhere(&imported.toolset).names().into_iter().map(str::to_owned));
    let sent = if names.is_empty() { HashSet::new() } else { sent_as_credentials(imported, judge) };
    for name in &names {
        let values = scopes(&imported.toolset).filter_map(|scope| scope.get(name)).map(|it| it.value);
        let texts: Vec<_> = values.map(|it| it.as_str().map_or_else(|| it.to_string(), str::to_owned)).collect();
        let texts = || texts.iter().filter(|text| !is_placeholder(text));
        // A test may well send `token: abc`, so a name alone only has it listed.
        let sure = texts().find_map(|text| Some((text, judge.reason_in_sample(name, text)?)));
        let sure = sure.or_else(|| texts().next().zip(sent.contains(name).then_some(CredentialReason::Place)));
        let likely = sure.or_else(|| texts().find_map(|text| Some((text, judge.reason(HttpPlace::Body, name, text)?))));
        let Some(value) = likely.map(|(text, _)| text).or_else(|| texts().next()) else { continue };
        let is_sure = sure.is_some() || judge.ruling(ValueSpot::Variable, name) == Some(CredentialRuling::Secret);
        let secrets = is_sure.then(|| secrets_of(imported, name)).flatten();
        let fate = secrets
            .as_ref()
            .map_or(ValueFate::Stays, |it| if it.is_empty() { ValueFate::Dropped } else { ValueFate::Secret });
        let site = Site { spot: ValueSpot::Variable, name, value, reason: likely.map(|(_, reason)| reason), fate };
        if let (true, Some(secrets)) = (judge.takes(site), secrets) {
            protect(imported, name, &secrets);
        }
    }
}

/// A fixed value that its name marks as a credential is one with a variable too. The key is the last, as after `Bearer`.
fn sent_as_credentials(Imported { toolset, tools, .. }: &Imported, judge: &Judge) -> HashSet<String> {
    let all = toolset.fixed.iter().chain(tools.iter().flat_map(|it| &it.entry.tool.http.fixed));
    let key_of = |fixed: &FixedValue| {
        let name = references(fixed.value.as_deref().filter(|_| !fixed.omit)?).last()?.name;
        let mut texts = scopes(toolset).filter_map(|scope| text_in(scope, fixed));
        let is_credential = judge.ruling(ValueSpot::of(fixed.place), &fixed.name) != Some(CredentialRuling::Ordinary)
            && texts.any(|text| judge.reason(fixed.place, &fixed.name, &text) == Some(CredentialReason::Name));
        is_credential.then(|| name.to_owned())
    };
    all.filter_map(key_of).collect()
}

fn scopes(toolset: &Toolset) -> impl Iterator<Item = Scope<'_>> {
    [None].into_iter().chain(toolset.environments.iter().map(Some)).map(|it| Scope::new(toolset, it))
}

fn has_name(text: &str, name: &str) -> bool {
    references(text).any(|it| it.name == name)
}

fn uses(fixed: &FixedValue, name: &str) -> bool {
    !fixed.omit && fixed.value.as_deref().is_some_and(|text| has_name(text, name))
}

/// None where secrets cannot stand in for it: it is used outside fixed values, or a case captures it.
fn secrets_of(Imported { toolset, tools, .. }: &Imported, name: &str) -> Option<IndexMap<SecretKind, Texts>> {
    let scope = Scope::anywhere(toolset);
    let mut addresses = toolset.environments.iter().filter_map(|it| it.address());
    let is_in_tool = tools.iter().map(|it| &it.entry).any(|entry| {
        entry.cases.iter().any(|case| case.capture.contains_key(name))
            || scope.notes_of(&entry.tool, &entry.cases).is_outside(name, "http.fixed")
    });
    if is_in_tool || addresses.any(|it| has_name(it, name)) || scope.all_settings().notes.is_outside(name, "fixed") {
        return None;
    }
    let mut secrets = IndexMap::new();
    let of_tools = tools.iter().flat_map(|it| &it.entry.tool.http.fixed);
    for fixed in toolset.fixed.iter().chain(of_tools).filter(|fixed| uses(fixed, name)) {
        let texts: Texts = scopes(toolset).map(|scope| text_in(scope, fixed)).collect();
        // An environment has one secret of each name.
        let is_agreed = *secrets.entry(fixed.secret_kind()).or_insert_with(|| texts.clone()) == texts;
        let is_plain = !fixed.json && !matches!(fixed.place, HttpPlace::Path | HttpPlace::WholeBody);
        let has_values = texts.iter().any(Option::is_some) && toolset.platform.profile().has(ToolField::FixedValues);
        if !(is_agreed && is_plain && has_values) {
            return None;
        }
    }
    Some(secrets)
}

fn text_in(scope: Scope, fixed: &FixedValue) -> Option<String> {
    let mut tool = Tool::default();
    tool.http.fixed.push(fixed.clone());
    let expanded = scope.tool(&tool).value.http.fixed[0].typed();
    let is_defined = references(fixed.value.as_deref()?).all(|it| scope.get(it.name).is_some());
    if let Some(Value::String(text)) = expanded.filter(|_| is_defined) { Some(text) } else { None }
}

fn protect(imported: &mut Imported, name: &str, all: &IndexMap<SecretKind, Texts>) {
    let Imported { toolset, tools, secrets, environment_secrets, .. } = imported;
    let found = |kind: &SecretKind, text: &String| ImportedSecret { kind: kind.clone(), value: text.as_str().into() };
    let of_tools = tools.iter_mut().map(|it| (&mut it.entry.tool.http.fixed, &mut it.secrets));
    for (values, secrets) in [(&mut toolset.fixed, secrets)].into_iter().chain(of_tools) {
        for fixed in values.iter_mut().filter(|fixed| uses(fixed, name)) {
            let kind = fixed.secret_kind();
            secrets.extend(all[&kind][0].iter().map(|text| found(&kind, text)));
            fixed.value = None;
        }
    }
    toolset.variables.shift_remove(name);
    for (index, environment) in toolset.environments.iter_mut().enumerate() {
        for (kind, texts) in all {
            let own = texts[index + 1].iter().filter(|text| Some(*text) != texts[0].as_ref());
            environment_secrets.extend(own.map(|text| (environment.name.clone(), found(kind, text))));
        }
        let had_it = environment.variables.shift_remove(name).is_some();
        // One with no address and no variable is taken for unfinished, so it keeps the name, which nothing uses now.
        if had_it && environment.variables.is_empty() && environment.address().is_none() {
            environment.variables.insert(name.to_owned(), JsonText::compact(&"".into()));
        }
    }
}
