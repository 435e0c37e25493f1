//! Credentials written where definitions go. An import makes secrets of them, and an export leaves them out.

use std::collections::HashSet;

use indexmap::IndexSet;
use percent_encoding::percent_decode_str;

use crate::{
    formats::{
        FoundSecret, Imported, ImportedTool,
        requests::credentials::{basic, is_credential, is_placeholder, is_url_with_key},
    },
    model::{Auth, FixedValue, Place, SecretKind, SecretOwner, SecretSlot, Tool, Toolset},
    platforms::{Field, http::template::has_scheme},
    wire::address,
};

/// Whether calls of the tool need a secret of this kind.
pub(super) fn uses(toolset: &Toolset, tool: &Tool, kind: &SecretKind) -> bool {
    toolset.secret_kind(Some(tool)).as_ref() == Some(kind)
        || tool.http.protected().any(|protected| protected.kind == *kind)
}

/// A credential from the file for a place that has no secret yet.
#[derive(Clone, Debug)]
pub struct PlannedSecret {
    pub found: FoundSecret,
    /// Where the file itself would have sent it.
    pub origins: Vec<String>,
}

/// Those of `found` that `owner` has not `set`, for the origins of `tools`. If it has any, `kept` is turned on.
pub(super) fn plan(
    file: &Toolset,
    (owner, set): (Option<SecretOwner>, &HashSet<SecretSlot>),
    found: Vec<FoundSecret>,
    tools: &[&ImportedTool],
    kept: &mut bool,
) -> Vec<PlannedSecret> {
    let mut planned = Vec::new();
    for found in found {
        if owner.clone().is_some_and(|owner| set.contains(&SecretSlot { owner, kind: found.kind.clone() })) {
            *kept = true;
            continue;
        }
        let origins: IndexSet<_> = (tools.iter())
            .filter(|tool| tool.secrets.iter().all(|own| own.kind != found.kind))
            .filter(|tool| uses(file, &tool.entry.tool, &found.kind))
            .filter_map(|tool| address::origin_of(&file.rules().endpoint(file, &tool.entry.tool)))
            .collect();
        planned.push(PlannedSecret { found, origins: origins.into_iter().collect() });
    }
    planned
}

/// Copies the file's shared credentials to the tools that would use them and must have their own.
pub(super) fn share_out(imported: &mut Imported, needs_own: impl Fn(usize, &Tool) -> bool) {
    for (index, tool) in imported.tools.iter_mut().enumerate() {
        for secret in imported.secrets.iter().filter(|secret| uses(&imported.toolset, &tool.entry.tool, &secret.kind)) {
            if needs_own(index, &tool.entry.tool) && tool.secrets.iter().all(|own| own.kind != secret.kind) {
                tool.secrets.push(secret.clone());
            }
        }
    }
}

pub(crate) fn take_from_toolset(toolset: &mut Toolset) -> Vec<FoundSecret> {
    take_from_url(&mut toolset.dashboard_url);
    toolset.environments.iter_mut().for_each(|environment| drop(take_from_url(&mut environment.origin)));
    let Some((auth, password)) = take_from_url(&mut toolset.base_url) else { return Vec::new() };
    toolset.auth = auth;
    Vec::from_iter(password)
}

/// Moves a key in the base URL's query to the tools under that URL, which can keep it as a protected value.
pub(crate) fn hand_down_keys<'a>(toolset: &mut Toolset, tools: impl Iterator<Item = &'a mut Tool>) {
    let mut under_base = tools.filter(|tool| !has_scheme(&tool.url)).peekable();
    if toolset.platform.profile().has(Field::HttpBinding) && under_base.peek().is_some() {
        let keys = take_from_query(&mut toolset.base_url);
        under_base.for_each(|tool| tool.http.fixed.extend_from_slice(&keys));
    }
}

pub(crate) fn take_from_tool(toolset: &Toolset, tool: &mut Tool) -> Vec<FoundSecret> {
    let mut found = Vec::new();
    if let Some((auth, password)) = take_from_url(&mut tool.url) {
        tool.http.auth = Some(auth);
        found.extend(password);
    }
    // Other platforms call the URL unchanged, and have nowhere else to keep a key.
    if toolset.platform.profile().has(Field::HttpBinding) {
        tool.http.fixed.extend(take_from_query(&mut tool.url));
    }
    let is_secret = |fixed: &&mut FixedValue| {
        is_credential(fixed.place, &fixed.name) || fixed.value.as_deref().is_some_and(is_url_with_key)
    };
    for fixed in tool.http.fixed.iter_mut().filter(is_secret) {
        let value = fixed.value.take_if(|value| !is_placeholder(value));
        found.extend(value.map(|value| FoundSecret { kind: fixed.secret_kind(), value: value.into() }));
    }
    found
}

/// Removes `user:password@`. It works on the text, so that a template's `{braces}` stay.
fn take_from_url(url: &mut String) -> Option<(Auth, Option<FoundSecret>)> {
    let start = url.find("://").filter(|_| !url.starts_with('/'))? + 3;
    let length = url[start..].split(['/', '?', '#']).next()?.rfind('@')?;
    let user_info: String = url.drain(start..=start + length).collect();
    let (username, password) = user_info[..length].split_once(':').unwrap_or((&user_info[..length], ""));
    let (auth, secret) = basic(&decoded(username), &decoded(password));
    Some((auth, (!is_placeholder(&secret)).then(|| FoundSecret { kind: SecretKind::Credential, value: secret.into() })))
}

/// Removes the query's members that hold a key.
pub(crate) fn take_from_query(url: &mut String) -> Vec<FixedValue> {
    let Some((address, query)) = url.split_once('?') else { return Vec::new() };
    let key = |member: &str| {
        let (name, value) = member.split_once('=')?;
        let is_key = is_credential(Place::Query, name) && !value.contains('{') && !is_placeholder(value);
        is_key.then(|| FixedValue::new(Place::Query, decoded(name), Some(decoded(value))))
    };
    let keys: Vec<_> = query.split('&').filter_map(key).collect();
    if !keys.is_empty() {
        let rest = query.split('&').filter(|member| key(member).is_none()).collect::<Vec<_>>().join("&");
        *url = if rest.is_empty() { address.to_owned() } else { format!("{address}?{rest}") };
    }
    keys
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}
