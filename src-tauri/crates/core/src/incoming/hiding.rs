//! Masks a received request. It may hold secrets that Tooldesk has never stored, which only their place gives away.

use std::{
    ops::Range,
    sync::{Arc, LazyLock},
};

use percent_encoding::percent_decode_str;
use regex::Regex;

use super::{IncomingCalls, layout::range_in};
use crate::{
    credentials::{self, CredentialReason},
    diagnosis::CapturedRequest,
    json, limits, message,
    model::{Auth, HttpPlace, Kept, Outcome, Received, Run, Secret, SecretKind},
    platforms::{
        PlatformId,
        webhook::{BodyTemplate, Placeholder},
    },
    wire::{Fingerprint, Fingerprints, HIDDEN, Header, Masker, RedactedRequest},
};

/// Of the secrets that one request shows, so many are also looked for elsewhere in it and in its answer.
const MOST_FOLLOWED: usize = 1000;

/// Where any platform sends protected values: a toolset may not yet know which one calls it.
static PROTECTED_POINTERS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let envelopes = PlatformId::ALL.iter().filter_map(|platform| platform.rules().transport().webhook());
    let templates = envelopes.filter_map(|webhook| BodyTemplate::of(&webhook.built_in().envelope).ok());
    templates.filter_map(|it| Some(it.slot_of(|it| *it == Placeholder::PrivateData)?.pointer)).collect()
});

/// A member's string or number, in a text that is almost JSON.
static VALUE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"":\s*(?:"((?:[^"\\]|\\.)*)|([0-9]+))"#).expect("the pattern is valid"));

/// Puts the request into the run's one exchange, and masks all of the run.
pub(super) fn fill_and_mask(
    run: &mut Run,
    mut received: Received,
    request: &CapturedRequest,
    found: &IncomingCalls,
    stored: Masker,
) {
    let mut sweep = Sweep::new(found, &received.marked_headers);
    let is_text = str::from_utf8(&request.body).is_ok_and(|text| !text.contains('\0'));
    // One that is not kept is still searched, for what the answer may repeat.
    let mut body =
        Some(sweep.body(&json::decode(&request.body), found.body.is_some())).filter(|_| is_text).unwrap_or_default();
    let mut path = sweep.path(&request.path);
    let mut headers: Vec<_> = request.headers.iter().map(|header| sweep.header(header)).collect();
    // A handler's own cookies and keys are hidden where they stand, like the request's.
    if let Outcome::Replied { reply } = &mut run.exchanges[0].outcome {
        reply.headers.iter_mut().for_each(|header| *header = sweep.header(header));
    }

    let prints = sweep.secrets.iter().flat_map(|secret| Fingerprint::of(&SecretKind::Credential, secret));
    let masker = stored.and(Arc::new(Fingerprints::of_stranger(prints)));
    masker.mask_run(run);
    let of_calls = run.calls.iter_mut().flat_map(|call| [&mut call.id, &mut call.tool]);
    let of_headers = headers.iter_mut().flat_map(|Header { name, value }| [name, value]);
    let of_findings = run.findings.iter_mut().chain(&mut received.differences);
    let quoted = of_findings.flat_map(|it| it.message.args.values_mut().chain(&mut it.pointer));
    let texts = [&mut body, &mut path].into_iter().chain(of_headers).chain(of_calls).chain(quoted);
    texts.for_each(|text| masker.mask_in_place(text));

    if !is_text {
        run.findings.push(message!("incoming-body-not-text", count = request.body.len()).note());
    } else if body.len() > limits::HISTORY_BYTES {
        body.truncate(body.floor_char_boundary(limits::HISTORY_BYTES));
        run.findings.push(message!("incoming-body-cut", limit = limits::HISTORY_BYTES / limits::MIB).note());
    }
    received.kept = match path == request.path && body.as_bytes() == request.body {
        true if headers == request.headers => Kept::Whole,
        true => Kept::PathAndBody,
        false => Kept::Part,
    };
    let shown = RedactedRequest { body: body.into(), ..RedactedRequest::new(&request.method, path) };
    run.exchanges[0].request = headers.into_iter().fold(shown, |shown, header| shown.header(header.name, header.value));
    run.received = Some(Box::new(received));
}

struct Sweep<'a> {
    /// The places and names under which the toolset's own calls send a secret.
    protected: Vec<(HttpPlace, String)>,
    /// A signature looks like a key, and opens nothing.
    signature_headers: &'a [String],
    /// A model wrote what is there, so a name says nothing of it.
    arguments: Vec<&'a str>,
    secrets: Vec<Secret>,
}

impl<'a> Sweep<'a> {
    fn new(found: &'a IncomingCalls, signature_headers: &'a [String]) -> Self {
        let fixed = found.tools.iter().flatten().flat_map(|tool| &tool.http.fixed).chain(&found.toolset.fixed);
        let fixed = fixed.filter(|it| it.value.is_none());
        let mut protected: Vec<_> = fixed.map(|fixed| (fixed.place, fixed.name.clone())).collect();
        protected.extend(key_place(found));
        protected.extend(PROTECTED_POINTERS.iter().map(|pointer| (HttpPlace::Body, pointer.clone())));
        let arguments = found.matched.values.iter().filter(|it| it.placeholder.is_arguments());
        let arguments = arguments.map(|it| it.pointer.as_str()).collect();
        Self { protected, signature_headers, arguments, secrets: Vec::new() }
    }

    fn is_protected(&self, place: HttpPlace, name: &str) -> bool {
        self.protected.iter().any(|(at, known)| *at == place && known.eq_ignore_ascii_case(name))
    }

    fn follow(&mut self, secret: &str) {
        if self.secrets.len() < MOST_FOLLOWED && !secret.is_empty() && secret != HIDDEN {
            self.secrets.push(secret.into());
        }
    }

    fn follow_inside(&mut self, text: &str) {
        credentials::named_in(text)
            .chain(credentials::keys_in(text).map(|key| &text[key]))
            .for_each(|it| self.follow(it));
    }

    /// Says whether the whole value is a secret. `may_be_random` spares one that only looks like a key.
    fn finds(&mut self, place: HttpPlace, name: &str, value: &str, may_be_random: bool) -> bool {
        let reason = if self.is_protected(place, name) {
            Some(CredentialReason::Place)
        } else {
            credentials::recognise(place, name, value)
        };
        match reason {
            None => return false,
            Some(CredentialReason::Random) if may_be_random => return false,
            Some(CredentialReason::Holds) => {
                self.follow_inside(value);
                return false;
            }
            Some(_) => self.follow(value),
        }
        !value.is_empty()
    }

    fn header(&mut self, Header { name, value }: &Header) -> Header {
        let lower = name.to_ascii_lowercase();
        if ["cookie", "set-cookie"].contains(&lower.as_str()) {
            // All that follows the first pair of a Set-Cookie is its attributes.
            let pairs = if lower == "cookie" { usize::MAX } else { 1 };
            let hidden = value.split(';').enumerate().map(|(index, pair)| match pair.split_once('=') {
                _ if index >= pairs => pair.to_owned(),
                Some((key, value)) => {
                    self.finds(HttpPlace::Cookie, key.trim(), value, false);
                    format!("{key}={HIDDEN}")
                }
                None => HIDDEN.to_owned(),
            });
            return Header::new(name, hidden.collect::<Vec<_>>().join(";"));
        }
        let is_signature = self.signature_headers.iter().any(|known| known.eq_ignore_ascii_case(name))
            || ["sig", "hmac", "digest"].iter().any(|word| lower.contains(word));
        let is_key =
            self.is_protected(HttpPlace::Header, name) || credentials::is_credential_name(HttpPlace::Header, name);
        if is_signature && !is_key || !self.finds(HttpPlace::Header, name, value, false) {
            return Header::new(name, value);
        }
        let scheme = value
            .split_once(' ')
            .map(|(scheme, _)| scheme)
            .filter(|scheme| ["bearer", "basic", "token"].iter().any(|known| known.eq_ignore_ascii_case(scheme)));
        Header::new(name, scheme.map_or(HIDDEN.to_owned(), |scheme| format!("{scheme} {HIDDEN}")))
    }

    fn path(&mut self, target: &str) -> String {
        let (path, query) = target.split_once('?').map_or((target, None), |(path, query)| (path, Some(query)));
        // The masker hides these: a segment that is a key is never an ordinary word.
        for (before, segment) in path.split('/').zip(path.split('/').skip(1)) {
            self.finds(HttpPlace::Path, before, segment, false);
        }
        let Some(query) = query else { return path.to_owned() };
        let decoded = |text: &str| percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy().into_owned();
        let pairs = query.split('&').map(|pair| match pair.split_once('=') {
            Some((name, value)) if self.finds(HttpPlace::Query, &decoded(name), &decoded(value), false) => {
                format!("{name}={HIDDEN}")
            }
            None if self.finds(HttpPlace::Query, "", &decoded(pair), false) => HIDDEN.to_owned(),
            _ => pair.to_owned(),
        });
        format!("{path}?{}", pairs.collect::<Vec<_>>().join("&"))
    }

    fn body(&mut self, text: &str, is_json: bool) -> String {
        if !is_json {
            self.follow_inside(text);
            // In a body that cannot be read, there is no telling where a protected member ends.
            let names = self.protected.iter().filter(|(place, _)| *place == HttpPlace::Body);
            let names = names.filter_map(|(_, name)| name.rsplit('/').next());
            let start = names.filter_map(|name| Some(text.find(name)? + name.len())).min();
            let Some((before, rest)) = start.map(|start| text.split_at(start)) else { return text.to_owned() };
            VALUE.captures_iter(rest).filter_map(|it| it.get(1).or(it.get(2))).for_each(|it| self.follow(it.as_str()));
            return format!("{before}{HIDDEN}");
        }
        let mut ranges = Vec::new();
        self.value(text, text.trim(), ("", ""), false, &mut ranges);
        let (mut hidden, mut done) = (String::new(), 0);
        for range in ranges {
            hidden += &format!("{}\"{HIDDEN}\"", &text[done..range.start]);
            done = range.end;
        }
        hidden + &text[done..]
    }

    /// It reads the text and not the parsed body, which has lost all but the last of a repeated key.
    fn value(
        &mut self,
        whole: &str,
        raw: &str,
        (pointer, name): (&str, &str),
        inside_protected: bool,
        ranges: &mut Vec<Range<usize>>,
    ) {
        let is_protected = inside_protected || self.is_protected(HttpPlace::Body, pointer);
        let is_arguments = self.arguments.contains(&pointer) && !pointer.is_empty();
        if is_arguments && !is_protected {
            return;
        }
        let has_members = json::each_inside(raw, |place, member| {
            let (step, name) = match place {
                json::ChildKey::Key(key) => (key.to_owned(), key),
                json::ChildKey::Index(index) => (index.to_string(), name),
            };
            // Both are handed down to each member, so a huge key would be copied without end.
            let (pointer, name) = (json::pointer_to(end_of(pointer), &step), end_of(name));
            self.value(whole, member, (&pointer, name), is_protected, ranges);
        });
        if has_members || ["true", "false", "null", "\"\""].contains(&raw) {
            return;
        }
        let text = serde_json::from_str(raw).unwrap_or_else(|_| raw.to_owned());
        if is_protected {
            self.follow(&text);
        }
        if is_protected || self.finds(HttpPlace::Body, name, &text, true) {
            ranges.push(range_in(whole, raw));
        }
    }
}

fn end_of(text: &str) -> &str {
    const LONGEST_NAME: usize = 200;
    &text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST_NAME))..]
}

fn key_place(found: &IncomingCalls) -> Option<(HttpPlace, String)> {
    match found.toolset.rules().auth(found.toolset, found.first_tool()) {
        Auth::ApiKeyHeader { name } => Some((HttpPlace::Header, name)),
        Auth::ApiKeyQuery { name } => Some((HttpPlace::Query, name)),
        auth @ Auth::Oauth2(_) => auth.carrier().map(|(place, name)| (place, name.to_owned())),
        _ => None,
    }
}
