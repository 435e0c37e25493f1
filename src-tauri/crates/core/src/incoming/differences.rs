//! How a request differs from the one that Tooldesk would send for the same calls.

use serde_json::Value;

use super::IncomingCalls;
use crate::{
    Finding, Severity,
    diagnosis::CapturedRequest,
    excerpt::excerpt,
    json,
    learning::is_stand_in,
    message,
    model::Escapes,
    platforms::{
        Setting, ToolField,
        http::template::UrlTemplate,
        webhook::{Difference, DifferenceKind, Placeholder, has_white_space},
    },
    wire::{Header, OutgoingRequest},
};

/// The starts of the names of what HTTP clients, tunnels and tracing add by themselves.
const OF_TRANSPORT: &str = "accept host user-agent content-length transfer-encoding connection keep-alive te expect \
    cache-control pragma priority sec- via forwarded x-forwarded- x-real-ip x-original- x-request-id x-nginx- x-envoy- \
    x-amzn- x-b3- x-datadog- cf- cdn-loop ngrok- tailscale- fly- traceparent tracestate baggage sentry-trace";
const QUOTED_CHARS: usize = 60;

/// Values that are new on each call are no difference.
pub(super) fn between(found: &IncomingCalls, theirs: &CapturedRequest, ours: Option<&OutgoingRequest>) -> Vec<Finding> {
    let mut differences = Vec::new();
    if let Some(ours) = ours {
        differences.extend(of_line(found, theirs, ours));
        differences.extend(of_headers(theirs, ours));
    }
    if !found.tools.is_empty() {
        differences.extend(of_body(found));
        differences.extend(of_ids(found));
        differences.extend(of_escapes(found, theirs));
    }
    differences.sort_by_key(|difference| difference.severity);
    differences
}

fn of_line(found: &IncomingCalls, theirs: &CapturedRequest, ours: &OutgoingRequest) -> Vec<Finding> {
    let mut differences = Vec::new();
    let (method, url) = (&ours.request.method, ours.request.url.to_string());
    if *method != theirs.method {
        differences.push(message!("incoming-method", ours = method, theirs = theirs.method).warning());
    }
    let (own, other) = (UrlTemplate::new(&url), UrlTemplate::new(&theirs.path));
    if found.first_tool().is_some() && !own.has_path(&theirs.path) {
        let path = excerpt(other.path, QUOTED_CHARS);
        differences.push(message!("incoming-path", ours = own.path, theirs = path).warning());
    }
    let names = |query: &str| -> indexmap::IndexSet<_> {
        url::form_urlencoded::parse(query.as_bytes()).map(|(name, _)| excerpt(&name, QUOTED_CHARS)).collect()
    };
    let (own, other) = (names(own.query), names(other.query));
    differences.extend(own.difference(&other).map(|name| message!("incoming-query-ours", name = name).warning()));
    differences.extend(other.difference(&own).map(|name| message!("incoming-query-theirs", name = name).note()));
    differences
}

fn of_headers(theirs: &CapturedRequest, ours: &OutgoingRequest) -> Vec<Finding> {
    let of_recipe = ours.signing.iter().flat_map(|signing| &signing.recipe.headers);
    let only_ours = |name: &str| message!("incoming-header-ours", name = name).warning();
    let mut differences = Vec::new();
    for own in of_recipe.clone().filter(|own| theirs.parts_by(own).is_none()) {
        let other_form = || message!("incoming-header-form", name = own.name, form = own.value).warning();
        differences.push(theirs.header(&own.name).map_or_else(|| only_ours(&own.name), |_| other_form()));
    }
    for own in &ours.request.headers {
        let plain = |value: &str| value.replace(' ', "").to_ascii_lowercase();
        let (name, value) = (&own.name, own.value.to_string());
        match theirs.header(name) {
            None => differences.push(only_ours(name)),
            Some(other) if own.value.secrets().next().is_none() && plain(&other.value) != plain(&value) => {
                let other_value = excerpt(&other.value, QUOTED_CHARS);
                let is_charset = name.eq_ignore_ascii_case("content-type")
                    && value.split(';').next() == other.value.split(';').next();
                let difference = message!("incoming-header-value", name = name, ours = value, theirs = other_value);
                differences.push(if is_charset { difference.note() } else { difference.warning() });
            }
            Some(_) => {}
        }
    }
    let is_ours =
        |name: &str| ours.request.has_header(name) || of_recipe.clone().any(|it| it.name.eq_ignore_ascii_case(name));
    let only_theirs = theirs.headers.iter().filter(|header| !is_ours(&header.name) && !is_of_transport(header));
    differences.extend(only_theirs.map(|header| message!("incoming-header-theirs", name = header.name).note()));
    differences.dedup();
    differences
}

pub fn is_of_transport(header: &Header) -> bool {
    let name = header.name.to_ascii_lowercase();
    let is_start = |start: &str| {
        name.strip_prefix(start).is_some_and(|rest| start.ends_with('-') || rest.is_empty() || rest.starts_with('-'))
    };
    OF_TRANSPORT.split(' ').any(is_start)
}

fn of_body(found: &IncomingCalls) -> Vec<Finding> {
    let (toolset, Some(body), Some(_)) = (found.toolset, &found.body, &found.envelope) else { return Vec::new() };
    let as_sent = toolset.match_as_sent(found.first_tool(), body);
    let differences = &as_sent.as_ref().unwrap_or(&found.matched).differences;
    // A built-in envelope has only the members that a handler is likely to read, with made-up values.
    let is_users = toolset.platform.profile().settings.contains(&Setting::Envelope);
    let of_samples = if is_users { Severity::Warning } else { Severity::Note };
    let quoted = |value: &Value| excerpt(&value.to_string(), QUOTED_CHARS);
    let worded = |Difference { pointer, kind }: &Difference| {
        let finding = match kind {
            DifferenceKind::OnlyTheirs => message!("incoming-member-theirs").finding(of_samples),
            DifferenceKind::OnlyOurs => message!("incoming-member-ours").warning(),
            DifferenceKind::Type { ours, theirs } => {
                message!("incoming-member-type", ours = ours, theirs = theirs).warning()
            }
            DifferenceKind::Constant { ours, theirs } => {
                message!("incoming-member-value", ours = quoted(ours), theirs = quoted(theirs)).finding(of_samples)
            }
        };
        finding.at(pointer)
    };
    let is_other_form = !found.variant.is_empty()
        && toolset.envelope_of(None).as_deref().map(|it| &it.body) != found.envelope.as_ref().map(|it| &it.body);
    let other_form = is_other_form.then(|| message!("incoming-variant", name = found.variant).warning());
    let is_example = |it: &&Difference| matches!(&it.kind, DifferenceKind::Constant { ours, .. } if is_stand_in(ours));
    other_form
        .into_iter()
        .chain(differences.iter().filter(|it| !is_example(it)).take(10 * super::MOST_FINDINGS).map(worded))
        .collect()
}

/// A handler should refuse another customer's id, so it would refuse Tooldesk's calls or the platform's.
fn of_ids(found: &IncomingCalls) -> Option<Finding> {
    let tenant = found.toolset.tenant(found.first_tool()?)?;
    let sent = found.matched.values.iter().find(|it| it.placeholder == Placeholder::Ids(tenant.key.to_owned()))?;
    let (ours, theirs) = (found.toolset.id(&tenant), sent.value.as_str()?);
    let difference = message!("incoming-tenant", key = tenant.key, ours = ours, theirs = excerpt(theirs, QUOTED_CHARS));
    (ours != theirs).then(|| difference.note().at(&sent.pointer))
}

/// These break a handler that checks the signature over JSON that it has written again.
fn of_escapes(found: &IncomingCalls, theirs: &CapturedRequest) -> Vec<Finding> {
    if found.body.is_none() || found.toolset.platform.profile().has(ToolField::HttpBinding) {
        return Vec::new();
    }
    let text = json::decode(&theirs.body);
    let ours = found.envelope.as_ref().map(|envelope| envelope.escapes).unwrap_or_default();
    let fitting = Escapes::reproducing(&text);
    let name = |escapes: Escapes| serde_json::json!(escapes).as_str().unwrap_or_default().to_owned();
    let escapes = (!fitting.contains(&ours)).then(|| match fitting.first().copied() {
        Some(other) => message!("incoming-escapes", ours = name(ours), theirs = name(other)).warning(),
        None => message!("incoming-escapes-unknown", ours = name(ours)).note(),
    });
    escapes.into_iter().chain(has_white_space(&text).then(|| message!("incoming-spaces").note())).collect()
}
