//! An example's URL as a template.

use std::collections::HashSet;

use regex::Captures;

use super::{Learner, NamedValue, is_plain_pair};
use crate::{
    formats::requests::{authorization, variables::VARIABLE},
    message,
    model::HttpPlace,
    platforms::http::template::{UrlTemplate, has_scheme},
    wire::address::decoded,
};

impl Learner<'_> {
    /// The URL template, and the members of its query that become arguments, if it has a query.
    pub(super) fn url(&mut self, url: &str, known: &[NamedValue]) -> (String, Option<Vec<NamedValue>>) {
        // What comes before the first slash may itself be a whole base URL.
        let url = url.trim();
        let start = if has_scheme(url) {
            UrlTemplate::new(url).origin.len()
        } else {
            url.find(['/', '?']).unwrap_or(url.len())
        };
        let mut filled = self.variables.fill(&url[..start]).text;
        if !filled.is_empty() && !has_scheme(&filled) && !filled.starts_with('/') {
            filled.insert_str(0, "http://");
        }
        let joined = format!("{}{}", filled.trim_end_matches('/'), &url[start..]);
        let UrlTemplate { origin, path, query } = UrlTemplate::new(&joined);

        let mut origin = origin.to_owned();
        if let Some((scheme, (user, host))) =
            origin.split_once("://").and_then(|(scheme, rest)| Some((scheme, rest.rsplit_once('@')?)))
        {
            let (name, password) = user.split_once(':').unwrap_or((user, ""));
            let (auth, credential) = authorization::basic(&decoded(name), &decoded(password));
            if !self.has_auth() {
                self.authenticate(auth, &credential);
            }
            origin = format!("{scheme}://{host}");
        }
        if let Some(unknown) = VARIABLE.captures(&origin) {
            self.findings.push(message!("http-import-host-unknown", name = &unknown[1]).warning().in_field("base_url"));
            origin.clear();
        }
        let segments: Vec<_> = path.split('/').map(|segment| self.segment(segment, known)).collect();
        let (kept, fields) = self.split_query(query);
        let joint = if kept.is_empty() { "" } else { "?" };
        ([&origin, &segments.join("/"), joint, &kept].concat(), (!query.is_empty()).then_some(fields))
    }

    /// A bare key, and bytes that are not UTF-8, can be no argument. They stay as written, with all of their name.
    fn split_query(&mut self, query: &str) -> (String, Vec<NamedValue>) {
        // A variable that stands alone may hold whole members.
        let filled =
            |member: &str| if member.contains('=') { member.to_owned() } else { self.variables.fill(member).text };
        let query = query.split('&').map(filled).collect::<Vec<_>>().join("&");
        let name = |member: &str| decoded(member.split('=').next().unwrap_or_default());
        let members = query.split('&').filter(|member| !member.is_empty());
        let odd: HashSet<_> = members.clone().filter(|member| !is_plain_pair(member)).map(name).collect();
        let (kept, plain): (Vec<_>, Vec<_>) = members.partition(|member| odd.contains(&name(member)));
        let kept = self.variables.fill(&kept.join("&")).text;
        let kept = match VARIABLE.captures(&kept).map(|unknown| unknown[1].to_owned()) {
            Some(name) => {
                self.findings.push(message!("http-import-variable-in-url", name = name).warning());
                kept
            }
            None => kept.replace('{', "%7B").replace('}', "%7D"),
        };
        (kept, NamedValue::all_in(&plain.join("&")))
    }

    fn segment(&mut self, segment: &str, known: &[NamedValue]) -> String {
        let is_name = |name: &&str| {
            !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
        };
        let named = segment.strip_prefix(':').or_else(|| segment.strip_prefix('{')?.strip_suffix('}'));
        if let Some(name) = named.filter(is_name) {
            return self
                .path_argument(known.iter().find(|field| field.name == name).unwrap_or(&NamedValue::new(name, "")));
        }
        let filled = VARIABLE.replace_all(segment, |found: &Captures| {
            let (name, filled) = (found[1].trim_matches(['$', ' ']), self.variables.fill(&found[0]));
            // A version or a prefix is part of the address. An id is what calls differ in.
            if filled.is_known() && !filled.is_secret && !name.to_ascii_lowercase().ends_with("id") {
                return filled.text;
            }
            let listed = known.iter().find(|field| field.name == name);
            self.path_argument(listed.unwrap_or(&NamedValue::new(name.replace(['/', '?', '#'], "_"), &found[0])))
        });
        filled.into_owned()
    }

    fn path_argument(&mut self, field: &NamedValue) -> String {
        if !self.arguments.has(&field.name) {
            let field = NamedValue { disabled: field.value.is_empty(), ..field.clone() };
            self.argument(HttpPlace::Path, &field, field.value.as_str().into());
        }
        format!("{{{}}}", field.name)
    }
}
