//! What the formats that describe HTTP requests share. The requests become tools of the `http` platform.

mod arguments;
pub mod authorization;
mod body;
mod dynamic;
mod example;
mod variables;

use indexmap::IndexMap;

pub use self::{
    arguments::{RequestArguments, file_schema},
    body::{ExampleBody, body_kind, default_media_type, looks_like_form, outside_strings, schema_of},
    example::{ExampleRequest, NamedValue},
    variables::{Unfilled, VARIABLE, Variables, name_of, variable_names},
};
use crate::{
    Finding, Problem, Result,
    formats::{Imported, ImportedSecret, ImportedTool, ToolPart},
    message,
    model::{Auth, Permission},
    platforms::http::template::UrlTemplate,
};

pub const CARRIED: &[ToolPart] = &[
    ToolPart::Title,
    ToolPart::Description,
    ToolPart::Url,
    ToolPart::InputSchema,
    ToolPart::Permission,
    ToolPart::Http,
];

/// Of one request, outside its body. No server takes as many.
pub const MOST_PARAMETERS: usize = 2000;

pub fn too_many_parameters() -> Problem {
    message!("http-import-too-many", limit = MOST_PARAMETERS).into()
}

/// Anything but a GET may change data, so it starts by asking.
pub fn first_permission(method: &str) -> Permission {
    if method == "GET" { Permission::AlwaysAllow } else { Permission::NeedsApproval }
}

/// `get_orders_id`, for a request that has no name of its own.
pub fn name_for(method: &str, url: &str) -> String {
    let words =
        UrlTemplate::new(url).path.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    [method.to_ascii_lowercase().as_str()].into_iter().chain(words).collect::<Vec<_>>().join("_")
}

/// The end of reading requests that no folders group. Where they go to several hosts, the hosts do.
pub fn finish(mut imported: Imported, variables: &Variables) -> Result<Imported> {
    if let ([], [only]) = (&imported.tools[..], &imported.skipped[..]) {
        return Err(only.reason.clone().into());
    }
    let host =
        |tool: &ImportedTool| Some(UrlTemplate::new(&tool.entry.tool.url).origin.split_once("://")?.1.to_owned());
    let hosts: Vec<_> = imported.tools.iter().map(host).collect();
    if hosts.iter().any(|host| *host != hosts[0]) {
        imported.tools.iter_mut().zip(hosts).for_each(|(tool, host)| tool.tags.extend(host));
    }
    Ok(Imported { marked: variables.marked(), ..imported })
}

/// Moves what the tools have in common up to the toolset.
pub fn share(imported: &mut Imported) {
    share_auth(imported);
    share_protected(imported);
    let is_about_host = |finding: &mut Finding| finding.field.as_deref() == Some("base_url");
    let about_hosts = imported.tools.iter_mut().flat_map(|tool| tool.findings.extract_if(.., is_about_host));
    let distinct: IndexMap<_, _> = about_hosts.map(|finding| (finding.message.args.clone(), finding)).collect();
    imported.findings.extend(distinct.into_values());
}

/// The toolset gets the way of authenticating, and the credential, that most tools have.
fn share_auth(imported: &mut Imported) {
    let tools = &mut imported.tools;
    let auths = tools.iter().filter_map(|tool| tool.entry.tool.http.auth.as_ref()).filter(|auth| **auth != Auth::None);
    let shared = most_common(auths.map(|auth| (format!("{auth:?}"), auth.clone()))).unwrap_or_default();
    for tool in tools.iter_mut() {
        tool.entry.signed = tool.entry.tool.http.auth.as_ref().is_some_and(|auth| *auth != Auth::None);
        tool.entry.tool.http.auth.take_if(|auth| *auth == shared);
    }
    imported.toolset.auth = shared;

    // A tool with no credential of its own would fall back on the toolset's, which the file never meant for it.
    let toolset = &imported.toolset;
    let kind = toolset.secret_kind(None);
    let credential = |tool: &ImportedTool| tool.secrets.iter().find(|it| Some(&it.kind) == kind.as_ref()).cloned();
    let users = tools.iter().filter(|tool| tool.entry.signed && toolset.secret_kind(Some(&tool.entry.tool)) == kind);
    let credentials: Option<Vec<_>> = users.map(credential).collect();
    let keyed = credentials.into_iter().flatten().map(|secret| (secret.value.expose().to_owned(), secret));
    if let Some(shared) = most_common(keyed) {
        for tool in tools {
            tool.secrets.retain(|secret| secret.kind != shared.kind || secret.value.expose() != shared.value.expose());
        }
        imported.secrets.push(shared);
    }
}

/// A protected value that several tools send, all with the same value, is kept once: a session's cookie is on each request.
fn share_protected(imported: &mut Imported) {
    let mut senders = IndexMap::<_, Vec<_>>::new();
    for tool in &imported.tools {
        for protected in tool.entry.tool.http.protected() {
            let found = tool.secrets.iter().find(|secret| secret.kind == protected.kind);
            senders.entry(protected.kind).or_default().push(found);
        }
    }
    let agreed = |all: Vec<Option<&ImportedSecret>>| {
        let all: Vec<_> = all.into_iter().collect::<Option<_>>()?;
        let is_same = all.len() > 1 && all.iter().all(|it| it.value.expose() == all[0].value.expose());
        is_same.then(|| (all[0].kind.clone(), all[0].clone()))
    };
    let shared: IndexMap<_, _> = senders.into_values().filter_map(agreed).collect();
    imported.tools.iter_mut().for_each(|tool| tool.secrets.retain(|secret| !shared.contains_key(&secret.kind)));
    imported.secrets.extend(shared.into_values());
}

/// Of equals, the first.
fn most_common<T>(keyed: impl Iterator<Item = (String, T)>) -> Option<T> {
    let mut counts = IndexMap::new();
    for (key, item) in keyed {
        counts.entry(key).or_insert((0, item)).0 += 1;
    }
    counts.into_values().rev().max_by_key(|(count, _)| *count).map(|(_, item)| item)
}
