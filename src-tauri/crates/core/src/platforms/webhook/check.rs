//! What is wrong with an envelope, and with a tool that is to go in one.

use super::{BodyTemplate, Placeholder};
use crate::{
    Finding, Message, Result, limits, message,
    model::{Envelope, Tool, Toolset},
    platforms::{Setting, http},
    wire::{Header, address},
};

/// What any webhook platform asks of a tool.
pub fn check_tool(toolset: &Toolset, tool: &Tool) -> Vec<Finding> {
    let profile = toolset.platform.profile();
    let mut findings = match profile.hosted {
        true => address::hosted_url_findings(&tool.url, profile.label, "url"),
        false => Vec::from_iter(address::parse_url(&tool.url).err().map(|error| error.in_field("url").into())),
    };
    findings.extend(fixed_findings(toolset, tool));
    findings
}

fn fixed_findings(toolset: &Toolset, tool: &Tool) -> impl Iterator<Item = Finding> {
    let problems = toolset.fixed_values(Some(tool)).into_iter().filter_map(|fixed| fixed.problem_beside_body());
    problems.map(|problem| problem.error().in_field("http.fixed"))
}

/// The body's template, unless the call would not be what the settings say.
pub(super) fn sendable(toolset: &Toolset, tool: &Tool, envelope: &Envelope) -> Result<BodyTemplate> {
    let of_auth = http::auth_finding(toolset, &toolset.rules().auth(toolset, Some(tool)), "auth");
    let mut problems = toolset.envelope_findings().into_iter().chain(of_auth).chain(fixed_findings(toolset, tool));
    problems.find(Finding::is_error).map_or_else(|| BodyTemplate::of(envelope), |problem| Err(problem.into()))
}

impl Toolset {
    /// About the user's own envelope, or their choice among the platform's.
    pub fn envelope_findings(&self) -> Vec<Finding> {
        let profile = self.platform.profile();
        let (variant, known) = (self.envelope_variant.as_str(), profile.variants);
        if !variant.is_empty() && !known.is_empty() && !known.contains(&variant) {
            let unknown = message!("envelope-variant-unknown", name = variant, known = known.join(", "));
            return vec![unknown.error().in_field("envelope_variant")];
        }
        let Some(envelope) = self.envelope.as_ref().filter(|_| profile.settings.contains(&Setting::Envelope)) else {
            return Vec::new();
        };
        let mut findings = match BodyTemplate::of(envelope) {
            Ok(template) => self.body_findings(envelope, &template),
            Err(error) => vec![error.into()],
        };
        let of_reply = reply_problems(envelope).into_iter();
        findings.extend(of_reply.map(|(key, problem)| problem.error().in_field(format!("envelope.{key}"))));
        findings
    }

    fn body_findings(&self, envelope: &Envelope, template: &BodyTemplate) -> Vec<Finding> {
        let mut findings = Vec::new();
        for slot in template.slots() {
            let problems = slot.placeholders().filter_map(|placeholder| match placeholder {
                Placeholder::Ids(key) if !self.ids.contains_key(key) => {
                    Some(message!("envelope-id-missing", key = key))
                }
                other => other.is_of_instance().then(|| Placeholder::unknown(other)),
            });
            findings.extend(problems.map(|problem| problem.error().in_field("envelope.body").at(&slot.pointer)));
        }
        if template.slot_of(Placeholder::is_arguments).is_none() {
            findings.push(message!("envelope-no-arguments").error().in_field("envelope.body"));
        }
        if envelope.rows.is_some() && !template.has(&Placeholder::Id) {
            findings.push(message!("envelope-rows-need-id").error().in_field("envelope.rows"));
        }
        findings
    }
}

/// Each with its key in the envelope.
fn reply_problems(envelope: &Envelope) -> Vec<(&'static str, Message)> {
    let Envelope { result, error, failed, rows, success, retry, .. } = envelope;
    let of_rows = rows.iter().flat_map(|rows| [("rows.list", &rows.list), ("rows.id", &rows.id)]);
    let pointers = [("result", result), ("error", error), ("failed", failed)].into_iter().chain(of_rows);
    let mut problems: Vec<_> = pointers
        .filter(|(key, pointer)| !is_pointer(pointer) || pointer.is_empty() && *key == "rows.id")
        .map(|(key, pointer)| {
            let meant = pointer.trim_start_matches(['$', '.']).replace('.', "/");
            let example = format!("/{}", if meant.is_empty() { "id" } else { &meant });
            (key, message!("envelope-pointer", pointer = pointer, example = example))
        })
        .collect();
    if !error.is_empty() && format!("{result}/").starts_with(&format!("{error}/")) {
        problems.push(("error", message!("envelope-error-is-result")));
    }
    let failures = success.iter().filter(|status| !(200..300).contains(*status));
    problems.extend(failures.map(|status| ("success", message!("envelope-success-status", status = status))));
    if retry.waits_s.len() > limits::RETRIES || retry.waits_s.iter().any(|wait| *wait > limits::RETRY_WAIT_S) {
        let limit = message!("envelope-retry-limit", count = limits::RETRIES, seconds = limits::RETRY_WAIT_S);
        problems.push(("retry.waits_s", limit));
    }
    if envelope.max_characters == Some(0) {
        problems.push(("max_characters", message!("envelope-no-characters")));
    }
    let content_type = Header::new("Content-Type", &envelope.content_type);
    let is_blank = content_type.value.trim().is_empty().then(|| message!("envelope-no-content-type"));
    problems.extend(is_blank.or_else(|| content_type.problem()).map(|problem| ("content_type", problem)));
    problems
}

fn is_pointer(text: &str) -> bool {
    text.is_empty() || text.starts_with('/') && text.matches('/').count() <= limits::JSON_DEPTH
}
