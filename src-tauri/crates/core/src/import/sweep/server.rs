//! Credentials in how a client reaches an MCP server: its URL, its headers and its variables.

use super::{Judge, Origin, Site, Sweep, ValueFate, ValueSpot, urls::take_members_where};
use crate::{
    credentials::{CredentialReason, is_credential_name, stands_for_value},
    formats::{Imported, requests::authorization},
    model::{Auth, FixedValue, HttpPlace, SecretKind, Tool},
    platforms::http::template::{UrlTemplate, has_scheme},
    wire::address::decoded,
};

/// The server's address is judged as one request is, and its first key is how the toolset authenticates.
pub(super) fn sweep(Imported { toolset, secrets, .. }: &mut Imported, judge: &mut Judge) {
    let mut tool = Tool { url: std::mem::take(&mut toolset.base_url), ..Tool::default() };
    (tool.http.auth, tool.http.fixed) = (Some(toolset.auth.clone()), std::mem::take(&mut toolset.fixed));
    let mut sweep = Sweep { judge, origin: Origin::Request, toolset, tool: &mut tool, secrets };
    sweep.user_info();
    sweep.secrets_by_place();
    sweep.authorization();
    sweep.unset_values();
    sweep.fixed_values();
    sweep.unset_in_url();
    sweep.protect_url();
    (toolset.base_url, toolset.auth, toolset.fixed) = (tool.url, tool.http.auth.unwrap_or_default(), tool.http.fixed);
}

impl Sweep<'_, '_> {
    /// Lists the password of the URL, and the secret of the OAuth client.
    fn secrets_by_place(&mut self) {
        let is_basic = matches!(self.tool.http.auth, Some(Auth::Basic { .. }));
        self.secrets.retain(|found| {
            let (value, reason) = (found.value.expose(), Some(CredentialReason::Place));
            let (spot, name) = match found.kind {
                SecretKind::ClientSecret => (ValueSpot::Body, "client_secret"),
                SecretKind::Credential if is_basic => (ValueSpot::Header, "Authorization"),
                _ => return true,
            };
            if value.is_empty() || stands_for_value(value) {
                self.judge.leaves_unset(spot, name, value);
                return false;
            }
            self.judge.takes(Site { spot, name, value, reason, fate: ValueFate::Secret });
            true
        });
    }

    fn authorization(&mut self) {
        let fixed = &mut self.tool.http.fixed;
        let Some(row) = fixed.iter().position(|it| it.is_at(HttpPlace::Header, "Authorization")) else { return };
        let value = fixed[row].value.clone().unwrap_or_default();
        let (auth, secret) = authorization::read(&value);
        let (spot, name, is_unset) =
            (ValueSpot::Header, "Authorization", secret.is_empty() || stands_for_value(&secret));
        let site = Site { spot, name, value: &secret, reason: Some(CredentialReason::Place), fate: ValueFate::Secret };
        if if is_unset { self.judge.leaves_unset(spot, name, &value) } else { self.judge.takes(site) } {
            fixed.remove(row);
            self.tool.http.auth = Some(auth);
            self.secrets.retain(|found| found.kind != SecretKind::Credential);
            self.keep(SecretKind::Credential, if is_unset { "" } else { &secret });
        }
    }

    /// Protects the value, with no secret, if the file has only something in its place.
    fn leave_unset(&mut self, place: HttpPlace, name: &str, value: &str) -> bool {
        let is_credential = is_credential_name(place, name);
        let is_unset = (stands_for_value(value) || is_credential && value.is_empty())
            && self.judge.leaves_unset(ValueSpot::of(place), name, value);
        if is_unset {
            self.protect(FixedValue::new(place, name, None), is_credential.then_some(CredentialReason::Name));
        }
        is_unset
    }

    fn unset_values(&mut self) {
        for fixed in std::mem::take(&mut self.tool.http.fixed) {
            if !fixed.value.as_ref().is_some_and(|value| self.leave_unset(fixed.place, &fixed.name, value)) {
                self.tool.http.fixed.push(fixed);
            }
        }
    }

    fn unset_in_url(&mut self) {
        let mut url = self.tool.url.clone();
        if !has_scheme(&url) {
            return;
        }
        take_members_where(&mut url, |member| {
            let (name, value) = member.split_once('=').unwrap_or_default();
            !name.is_empty() && self.leave_unset(HttpPlace::Query, &decoded(name), &decoded(value))
        });
        let UrlTemplate { origin, path, .. } = UrlTemplate::new(&url);
        let segments = path.split('/').map(|segment| {
            let is_ours = self.tool.http.fixed.iter().any(|it| segment == format!("{{{}}}", it.name));
            let is_unset = !is_ours && stands_for_value(&decoded(segment));
            match is_unset && self.judge.leaves_unset(ValueSpot::Path, super::urls::PATH_NAME, segment) {
                true => self.protect_in_url(&url, "", None),
                false => segment.to_owned(),
            }
        });
        let filled = segments.collect::<Vec<_>>().join("/");
        self.tool.url = [origin, &filled, &url[origin.len() + path.len()..]].concat();
    }
}
