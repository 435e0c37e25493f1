//! Credentials in a tool's authentication and its fixed values.

use std::collections::HashSet;

use super::{Origin, Site, Sweep, ValueFate, ValueSpot, has_binding, judge::is_distinctive};
use crate::{
    credentials::{CredentialReason, is_placeholder},
    formats::requests::authorization,
    model::{Auth, FixedValue, HttpPlace, SecretKind},
    wire::{SecretSpelling, address::decoded},
};

impl Sweep<'_, '_> {
    /// Lists what is a secret by its place, and writes out any that the user calls ordinary.
    pub(super) fn authentication(&mut self) {
        self.user_name();
        let auth = self.tool.http.auth.clone().unwrap_or_else(|| self.toolset.auth.clone());
        for found in std::mem::take(self.secrets) {
            let value = found.value.expose();
            let row = self.tool.http.fixed.iter().position(|it| it.value.is_none() && it.secret_kind() == found.kind);
            let fixed = row.map(|row| &self.tool.http.fixed[row]).map(|fixed| (fixed.place, fixed.name.as_str()));
            let place = if found.kind == SecretKind::Credential { auth.carrier() } else { fixed };
            if found.kind.buys_tokens() {
                let name = if found.kind == SecretKind::Password { "password" } else { "client_secret" };
                self.judge.takes(Site {
                    spot: ValueSpot::Body,
                    name,
                    value,
                    reason: Some(CredentialReason::Place),
                    fate: ValueFate::Secret,
                });
            }
            // One in the path was listed by where it stood.
            let Some((place, name)) = place.filter(|(place, _)| *place != HttpPlace::Path) else {
                self.secrets.push(found);
                continue;
            };
            let site = Site {
                spot: ValueSpot::of(place),
                name,
                value,
                reason: Some(CredentialReason::Place),
                fate: ValueFate::Secret,
            };
            if self.judge.takes(site) || !has_binding(self.toolset) {
                self.secrets.push(found);
            } else if let Some(row) = row {
                self.tool.http.fixed[row].value = Some(value.to_owned());
            } else {
                let written = match &auth {
                    Auth::Bearer | Auth::Oauth2(_) => format!("Bearer {value}"),
                    Auth::Basic { username } => {
                        format!("Basic {}", SecretSpelling::Basic { username: username.clone() }.write(&found.value))
                    }
                    _ => value.to_owned(),
                };
                self.tool.http.fixed.push(FixedValue::new(place, name, Some(written)));
                self.tool.http.auth = Some(Auth::None);
            }
        }
    }

    /// A user name is part of the definition, so one that is a credential makes a secret of the whole header.
    fn user_name(&mut self) {
        let Some(Auth::Basic { username }) = self.tool.http.auth.clone() else { return };
        let password = self.secrets.iter().position(|found| found.kind == SecretKind::Credential);
        let reason = self.judge.reason(HttpPlace::Body, "username", &username);
        let fate =
            if password.is_some() || self.origin == Origin::Request { ValueFate::Secret } else { ValueFate::Stays };
        if self.judge.takes(Site { spot: ValueSpot::User, name: "username", value: &username, reason, fate }) {
            let password = password.map(|index| self.secrets.remove(index).value);
            let (auth, header) = authorization::whole(&username, password.as_ref().map_or("", |it| it.expose()));
            self.tool.http.auth = Some(auth);
            self.keep(SecretKind::Credential, if password.is_some() { &header } else { "" });
        }
    }

    pub(super) fn fixed_values(&mut self) {
        for fixed in std::mem::take(&mut self.tool.http.fixed) {
            let is_cookies = fixed.is_at(HttpPlace::Header, "Cookie");
            match fixed.value.as_deref().filter(|_| is_cookies).and_then(cookies) {
                Some(cookies) => self.cookies(fixed, cookies),
                None => self.fixed_value(fixed),
            }
        }
    }

    fn fixed_value(&mut self, fixed: FixedValue) {
        // A placeholder that the user wrote holds nothing. One in a request shows where a credential goes.
        let value = fixed.value.as_deref().filter(|value| self.origin == Origin::Request || !is_placeholder(value));
        let beside = fixed.name.rsplit('/').next().unwrap_or_default();
        let place = if fixed.place == HttpPlace::Path { HttpPlace::Query } else { fixed.place };
        match value.and_then(|value| self.takes(place, (&fixed.name, beside), value)) {
            Some(reason) => self.protect(fixed, reason),
            None => self.tool.http.fixed.push(fixed),
        }
    }

    /// The header is taken apart only if one of its cookies is a credential.
    fn cookies(&mut self, header: FixedValue, cookies: Vec<FixedValue>) {
        let is_taken = cookies.iter().map(|FixedValue { name, value, .. }| {
            let value = value.as_deref().unwrap_or_default();
            let reason =
                [value, &decoded(value)].into_iter().find_map(|it| self.judge.reason(HttpPlace::Cookie, name, it));
            // Whoever sends just one cookie does so to be let in.
            let reason = reason.or((cookies.len() == 1 && is_distinctive(value)).then_some(CredentialReason::Place));
            !value.is_empty()
                && self.judge.takes(Site { spot: ValueSpot::Cookie, name, value, reason, fate: ValueFate::Secret })
        });
        let is_taken: Vec<_> = is_taken.collect();
        if !is_taken.contains(&true) {
            return self.tool.http.fixed.push(header);
        }
        for (cookie, is_taken) in cookies.into_iter().zip(is_taken) {
            if is_taken { self.protect(cookie, None) } else { self.tool.http.fixed.push(cookie) }
        }
    }
}

/// The cookies of a header, if each has a name of its own.
fn cookies(header: &str) -> Option<Vec<FixedValue>> {
    let mut names = HashSet::new();
    let parts = header.split(';').map(str::trim).filter(|part| !part.is_empty());
    let cookie = |part| {
        let (name, value) = str::split_once(part, '=').filter(|(name, _)| !name.is_empty() && names.insert(*name))?;
        Some(FixedValue::new(HttpPlace::Cookie, name, Some(value.to_owned())))
    };
    parts.map(cookie).collect()
}
