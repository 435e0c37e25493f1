//! Credentials in URLs. All of it works on the text, so that a template's `{braces}` stay.

use std::collections::HashMap;

use super::{Judge, Origin, Site, Sweep, ValueFate, ValueSpot, has_binding, judge::is_distinctive};
use crate::{
    credentials::{CredentialReason, is_placeholder},
    formats::{Imported, ImportedSecret, requests::authorization},
    model::{Auth, CredentialRuling, FixedValue, Grant, HttpPlace, OAuth, Secret, SecretKind, free_id},
    platforms::{
        Setting, ToolField,
        http::template::{UrlTemplate, has_scheme, resolve},
    },
    wire::address::decoded,
};

/// What a credential in a path is called in the URL.
pub(super) const PATH_NAME: &str = "url_token";

pub(super) fn sweep_settings(imported: &mut Imported, origin: Origin, judge: &mut Judge) {
    let Imported { toolset, tools, secrets, .. } = imported;
    take_user_info(&mut toolset.dashboard_url);
    for environment in &mut toolset.environments {
        take_user_info(&mut environment.origin);
        take_user_info(&mut environment.base_url);
        list_staying(&environment.base_url, judge);
    }
    if let Some((auth, password)) = take_user_info(&mut toolset.base_url).filter(|_| takes_user(origin, &toolset.auth))
    {
        toolset.auth = auth;
        secrets.extend(password);
    }
    list_staying(&toolset.dashboard_url, judge);
    sweep_oauth(&mut toolset.auth, secrets, judge);

    let mut under_base = tools.iter_mut().map(|it| &mut it.entry.tool).filter(|it| !has_scheme(&it.url)).peekable();
    if has_binding(toolset) && under_base.peek().is_some() {
        // The tools can keep a protected value, so the part of the base URL that has one becomes theirs.
        let tail = take_tail(&mut toolset.base_url, judge);
        let is_under = |url: &str| !tail.is_empty() && !url.trim().is_empty();
        under_base.filter(|tool| is_under(&tool.url)).for_each(|tool| {
            tool.url = resolve(&format!("/.{tail}"), &tool.url)["/.".len()..].to_owned();
        });
        return list_host(&toolset.base_url, judge);
    }
    if origin != Origin::Export
        && toolset.auth == Auth::None
        && toolset.platform.profile().settings.contains(&Setting::Auth)
    {
        take_members(&mut toolset.base_url, |name, value| {
            let site = Site {
                spot: ValueSpot::Query,
                name,
                value,
                reason: judge.reason(HttpPlace::Query, name, value),
                fate: ValueFate::Secret,
            };
            let is_taken = toolset.auth == Auth::None && judge.takes(site);
            if is_taken {
                toolset.auth = Auth::ApiKeyQuery { name: name.to_owned() };
                secrets.push(ImportedSecret { kind: SecretKind::Credential, value: value.into() });
            }
            is_taken
        });
    }
    list_staying(&toolset.base_url, judge);
}

/// A provider's URLs are called as they are written, and the client has its own secret.
fn sweep_oauth(auth: &mut Auth, secrets: &mut Vec<ImportedSecret>, judge: &mut Judge) {
    let Auth::Oauth2(oauth) = auth else { return };
    let found = take_client_secret(oauth, judge);
    secrets.extend(found.filter(|found| secrets.iter().all(|known| known.kind != found.kind)));
    for url in [&mut oauth.token_url, &mut oauth.authorize_url] {
        if let Some((_, Some(password))) = take_user_info(url) {
            let (value, reason) = (password.value.expose(), Some(CredentialReason::Place));
            judge.takes(Site { spot: ValueSpot::User, name: "token_url", value, reason, fate: ValueFate::Dropped });
        }
        // A tenant's or a server's id in the path may look like a key.
        list_staying(url.find('?').map_or("", |start| &url[start..]), judge);
    }
}

/// Some providers' guides write the client into the token URL's query. It goes in the form instead.
fn take_client_secret(oauth: &mut OAuth, judge: &mut Judge) -> Option<ImportedSecret> {
    let (has_client_secret, mut taken) = (oauth.grant() != Grant::Password, None);
    take_members(&mut oauth.token_url, |name, value| {
        let site =
            Site { spot: ValueSpot::Query, name, value, reason: Some(CredentialReason::Name), fate: ValueFate::Secret };
        let is_taken = has_client_secret && name == "client_secret" && judge.takes(site);
        if is_taken {
            taken = Some(Secret::from(value));
        }
        is_taken
    });
    let value = taken?;
    oauth.client_in_body = true;
    take_members(&mut oauth.token_url, |name, id| {
        if name == "client_id" {
            id.clone_into(&mut oauth.client_id);
        }
        name == "client_id"
    });
    Some(ImportedSecret { kind: SecretKind::ClientSecret, value })
}

/// Cuts off the URL from its first credential on. That may be only some members of its query.
fn take_tail(url: &mut String, judge: &Judge) -> String {
    let is_taken = |spot, name: &str, reason: Option<CredentialReason>| {
        judge.ruling(spot, name).map_or(reason.is_some(), |ruling| ruling == CredentialRuling::Secret)
    };
    let UrlTemplate { origin, path, .. } = UrlTemplate::new(url);
    let first = segments(path, judge).iter().position(|it| is_taken(ValueSpot::Path, &it.name, it.reason));
    if let Some(first) = first {
        let before: usize = path.split('/').take(first).map(|segment| segment.len() + 1).sum();
        let start = url.len() - url.trim_start().len() + origin.len() + before.saturating_sub(1);
        return url.split_off(start);
    }
    let is_odd_key = |(name, value)| {
        is_taken(ValueSpot::Query, listed_name(name), judge.reason(HttpPlace::Query, name, &decoded(value)))
    };
    if UrlTemplate::new(url).query.split('&').filter_map(odd_member).any(is_odd_key) {
        return url.split_off(url.find('?').unwrap_or(url.len()));
    }
    let keys =
        take_members(url, |name, value| is_taken(ValueSpot::Query, name, judge.reason(HttpPlace::Query, name, value)));
    if keys.is_empty() { String::new() } else { format!("?{}", keys.join("&")) }
}

impl Sweep<'_, '_> {
    pub(super) fn user_info(&mut self) {
        self.tool.http.auth.iter_mut().for_each(|auth| sweep_oauth(auth, self.secrets, self.judge));
        let stated = self.tool.http.auth.as_ref().unwrap_or(&self.toolset.auth);
        let taken = take_user_info(&mut self.tool.url).filter(|_| takes_user(self.origin, stated));
        let Some((auth, password)) = taken else { return };
        if self.toolset.webhook().is_none() || !self.toolset.platform.profile().has(ToolField::FixedValues) {
            self.tool.http.auth = Some(auth);
            return self.secrets.extend(password);
        }
        // A webhook's tool has no authentication of its own, but it can send the same header.
        let header = password.map(|found| match &auth {
            Auth::Basic { username } => authorization::whole(username, found.value.expose()).1,
            _ => found.value.expose().to_owned(),
        });
        let fixed = &mut self.tool.http.fixed;
        if !fixed.iter().any(|it| it.is_at(HttpPlace::Header, "Authorization")) {
            fixed.push(FixedValue::new(HttpPlace::Header, "Authorization", header));
        }
    }

    /// Returns the URL with its path as written, and with no segment that has a ruling, where these differ from it.
    pub(super) fn url(&mut self) -> Vec<Secret> {
        // Other platforms call the URL unchanged, and have nowhere else to keep a key.
        if !has_binding(self.toolset) {
            list_staying(&self.tool.url, self.judge);
            return Vec::new();
        }
        self.protect_url()
    }

    pub(super) fn protect_url(&mut self) -> Vec<Secret> {
        let mut url = self.tool.url.clone();
        list_host(&url, self.judge);
        take_members(&mut url, |name, value| {
            let reason = self.takes(HttpPlace::Query, (name, name), value);
            reason.map(|it| self.protect(FixedValue::new(HttpPlace::Query, name, Some(value.to_owned())), it)).is_some()
        });
        let UrlTemplate { origin, path, .. } = UrlTemplate::new(&url);
        let (mut written, mut hidden) = (Vec::new(), Vec::new());
        for Segment { text, name, reason } in segments(path, self.judge) {
            let site = Site { spot: ValueSpot::Path, name: &name, value: text, reason, fate: ValueFate::Secret };
            let is_secret = !text.contains('{') && self.judge.takes(site);
            let is_hidden = is_secret || !text.contains('{') && self.judge.ruling(ValueSpot::Path, &name).is_some();
            let in_hidden = || free_id(PATH_NAME, |name| hidden.contains(&format!("{{{name}}}")));
            hidden.push(if is_hidden { format!("{{{}}}", in_hidden()) } else { text.to_owned() });
            if !is_secret {
                written.push(text.to_owned());
                continue;
            }
            written.push(self.protect_in_url(&url, text, reason));
        }
        let start = url.len() - url.trim_start().len() + origin.len();
        let with_path = |segments: &[String]| [&url[..start], &segments.join("/"), &url[start + path.len()..]].concat();
        self.tool.url = self.odd_members(with_path(&written));
        [with_path(&hidden), url].into_iter().filter(|other| *other != self.tool.url).map(Secret::from).collect()
    }

    /// A bare key, or a value that is not UTF-8, can be sent only as it is written, so it keeps its place in the URL.
    fn odd_members(&mut self, url: String) -> String {
        let Some((address, query)) = url.split_once('?') else { return url };
        let written = query.split('&').map(|member| {
            let Some((name, value)) = odd_member(member) else { return member.to_owned() };
            let reason = self.judge.reason(HttpPlace::Query, name, &decoded(value));
            let site = Site { spot: ValueSpot::Query, name: listed_name(name), value, reason, fate: ValueFate::Secret };
            let is_taken = (reason.is_some() || is_distinctive(value)) && self.judge.takes(site);
            let kept = if is_taken { self.protect_in_url(&url, value, reason) } else { value.to_owned() };
            [&member[..member.len() - value.len()], &kept].concat()
        });
        format!("{address}?{}", written.collect::<Vec<_>>().join("&"))
    }

    /// Returns what stands for it in the URL.
    pub(super) fn protect_in_url(&mut self, url: &str, text: &str, reason: Option<CredentialReason>) -> String {
        let is_taken = |name: &str| {
            url.contains(&format!("{{{name}}}")) || self.tool.http.fixed.iter().any(|fixed| fixed.name == name)
        };
        let name = free_id(PATH_NAME, is_taken);
        self.protect(FixedValue::new(HttpPlace::Path, &name, Some(text.to_owned())), reason);
        format!("{{{name}}}")
    }
}

/// The name and the value of a query's member that is not a name with a text. A bare key is a value with no name.
fn odd_member(member: &str) -> Option<(&str, &str)> {
    let (name, value) = member.split_once('=').unwrap_or(("", member));
    let is_odd = name.is_empty() || decoded(value).contains(char::REPLACEMENT_CHARACTER);
    (is_odd && !value.contains('{') && !is_placeholder(value)).then_some((name, value))
}

fn listed_name(name: &str) -> &str {
    if name.is_empty() { "?" } else { name }
}

struct Segment<'a> {
    text: &'a str,
    /// The path with a star for it, and without anything else that may change or be secret.
    name: String,
    reason: Option<CredentialReason>,
}

fn segments<'a>(path: &'a str, judge: &Judge) -> Vec<Segment<'a>> {
    const DEEPEST: usize = 32;
    let texts: Vec<_> = path.split('/').collect();
    let reason = |index: usize| {
        let (before, value) = (index.checked_sub(1).map_or("", |before| texts[before]), decoded(texts[index]));
        judge
            .reason(HttpPlace::Path, before, &value)
            .filter(|it| *it != CredentialReason::Variable || is_distinctive(&value))
    };
    let reasons: Vec<_> = (0..texts.len()).map(reason).collect();
    let is_word = |text: &str| {
        text.len() <= 3
            || text.len() < 40 && text.chars().all(|letter| letter.is_alphabetic() || "-_.".contains(letter))
    };
    let words =
        texts.iter().zip(&reasons).map(|(text, reason)| if reason.is_none() && is_word(text) { *text } else { "_" });
    let mut words: Vec<_> = words.take(DEEPEST).collect();
    let name = |words: &[&str], index: usize| {
        // A credential is the same one whatever follows it. An ordinary segment is known by all of its path.
        let after = words.iter().skip(index + 1).filter(|_| reasons[index].is_none());
        Vec::from_iter(words.iter().take(index).chain([&"*"]).chain(after).copied()).join("/")
    };
    // A word that the user has called a secret must not show in its neighbours' names.
    let mut ruled = HashMap::new();
    for index in 0..words.len() {
        let name = name(&words, index);
        if judge.ruling(ValueSpot::Path, &name) == Some(CredentialRuling::Secret) {
            ruled.insert(index, name);
            words[index] = "_";
        }
    }
    let segment = |(index, text): (usize, &&'a str)| Segment {
        text,
        name: ruled.remove(&index).unwrap_or_else(|| name(&words, index)),
        reason: reasons[index],
    };
    texts.iter().enumerate().map(segment).collect()
}

/// Lists the credentials of a URL that is called as it is written.
fn list_staying(url: &str, judge: &mut Judge) {
    let mut found = Vec::new();
    for Segment { text, name, reason } in segments(UrlTemplate::new(url).path, judge) {
        found.push((ValueSpot::Path, name, text.to_owned(), reason));
    }
    take_members(&mut url.to_owned(), |name, value| {
        found.push((ValueSpot::Query, name.to_owned(), value.to_owned(), judge.reason(HttpPlace::Query, name, value)));
        false
    });
    for (name, value) in UrlTemplate::new(url).query.split('&').filter_map(odd_member) {
        let reason = judge.reason(HttpPlace::Query, name, &decoded(value));
        found.push((ValueSpot::Query, listed_name(name).to_owned(), value.to_owned(), reason));
    }
    for (spot, name, value, reason) in found.into_iter().filter(|(.., reason)| reason.is_some()) {
        judge.takes(Site { spot, name: &name, value: &value, reason, fate: ValueFate::Stays });
    }
}

/// A secret is bound to its host, so the host cannot be one.
fn list_host(url: &str, judge: &mut Judge) {
    let host = UrlTemplate::new(url).origin.split_once("://").map_or("", |(_, host)| host);
    if [host].into_iter().chain(host.split('.')).any(|part| judge.is_marked(part)) {
        judge.takes(Site {
            spot: ValueSpot::Host,
            name: "host",
            value: host,
            reason: Some(CredentialReason::Variable),
            fate: ValueFate::Stays,
        });
    }
}

/// A document's own security scheme says more than its server's address does.
fn takes_user(origin: Origin, stated: &Auth) -> bool {
    origin != Origin::Description || matches!(stated, Auth::None | Auth::Basic { .. })
}

/// Removes `user:password@`.
fn take_user_info(url: &mut String) -> Option<(Auth, Option<ImportedSecret>)> {
    let start = url.find("://").filter(|_| has_scheme(url))? + 3;
    let length = url[start..].split(['/', '?', '#']).next()?.rfind('@')?;
    let user_info: String = url.drain(start..=start + length).collect();
    let (username, password) = user_info[..length].split_once(':').unwrap_or((&user_info[..length], ""));
    let (auth, secret) = authorization::basic(&decoded(username), &decoded(password));
    Some((
        auth,
        (!is_placeholder(&secret)).then(|| ImportedSecret { kind: SecretKind::Credential, value: secret.into() }),
    ))
}

/// Removes the query's members that `takes` says yes to, and returns them as they were written.
fn take_members(url: &mut String, mut takes: impl FnMut(&str, &str) -> bool) -> Vec<String> {
    take_members_where(url, |member| {
        let (name, value) = member.split_once('=').unwrap_or_default();
        odd_member(member).is_none()
            && !value.contains('{')
            && !is_placeholder(value)
            && takes(&decoded(name), &decoded(value))
    })
}

pub(super) fn take_members_where(url: &mut String, mut takes: impl FnMut(&str) -> bool) -> Vec<String> {
    let Some((address, query)) = url.split_once('?') else { return Vec::new() };
    let (taken, rest): (Vec<_>, Vec<_>) = query.split('&').map(str::to_owned).partition(|member| takes(member));
    if !taken.is_empty() {
        *url = if rest.is_empty() { address.to_owned() } else { format!("{address}?{}", rest.join("&")) };
    }
    taken
}
