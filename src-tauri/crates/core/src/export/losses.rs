//! What a format has no place for.

use crate::{
    Finding, Message,
    formats::{Format, Languages, ToolPart},
    message,
    model::{Bundle, Language, Permission, ToolEntry},
};

/// How many tools a finding names before it only counts them.
const NAMED: usize = 5;

/// Removes the tools that the model must not get, where the format could not say so.
pub(super) fn leave_out_hidden(bundle: &mut Bundle, format: Format) -> Vec<Finding> {
    let holds = |part| format.parts().contains(&part);
    let mut findings = Vec::new();
    bundle.tools.retain(|ToolEntry { tool, .. }| {
        let reason = if !tool.enabled && !holds(ToolPart::Enabled) {
            message!("formats-left-out-disabled")
        } else if tool.permission == Permission::Blocked && !format.rules().can_block() {
            message!("formats-left-out-blocked")
        } else if !tool.app.visible_to_model && !holds(ToolPart::App) {
            message!("formats-left-out-app-only")
        } else {
            return true;
        };
        findings.push(reason.warning().for_tool(&tool.name));
        false
    });
    findings
}

/// One finding for each part that some tools have and the format does not.
pub(super) fn uncarried(bundle: &Bundle, format: Format) -> Vec<Finding> {
    let blank = ToolEntry::from(bundle.toolset.new_tool());
    let report = |what: &str, has: &dyn Fn(&ToolEntry) -> bool| {
        let names: Vec<_> = bundle.tools.iter().filter(|entry| has(entry)).map(|entry| &*entry.tool.name).collect();
        (!names.is_empty()).then(|| not_carried(what, &names))
    };
    let mut findings = Vec::new();
    for part in ToolPart::ALL.iter().filter(|part| !format.parts().contains(part)) {
        let Some(what) = key(*part, format) else { continue };
        let lost = report(what, &|entry| !part.is_same(entry, &blank) && !is_carried_otherwise(*part, bundle, entry));
        let loosens = matches!(part, ToolPart::Permission | ToolPart::Reply);
        findings.extend(lost.map(if loosens { Message::warning } else { Message::note }));
    }
    let has_envelope = bundle.toolset.envelope.is_some() && !format.parts().contains(&ToolPart::Envelope);
    findings.extend(has_envelope.then(|| message!("formats-envelope-not-carried").note()));
    let loses_trials = !bundle.trials.is_empty() && format.parts() != ToolPart::ALL;
    findings.extend(loses_trials.then(|| message!("trials-not-carried", count = bundle.trials.len()).note()));
    if format.parts().contains(&ToolPart::OtherKeys) && format.parts() != ToolPart::ALL {
        let has_others = |entry: &ToolEntry| entry.tool.other_keys.keys().any(|owner| owner != format.name());
        findings.extend(report("other_keys", &has_others).map(Message::note));
    }
    if format.rules().languages() == Languages::One {
        let is_translated = |entry: &ToolEntry| Language::ALL.iter().all(|it| entry.tool.description.has(*it));
        findings.extend(report("translation", &is_translated).map(Message::note));
    }
    findings
}

/// The text that the model reads becomes the format's one description.
fn is_carried_otherwise(part: ToolPart, bundle: &Bundle, entry: &ToolEntry) -> bool {
    part == ToolPart::AgentDescription && bundle.toolset.model_description(&entry.tool) == entry.tool.agent_description
}

fn not_carried(what: &str, names: &[&str]) -> Message {
    let shown = names[..names.len().min(NAMED)].join(", ") + if names.len() > NAMED { ", …" } else { "" };
    message!("formats-not-carried", part = what, count = names.len(), tools = shown)
}

/// The part's name among the translations, unless the format has another way to say it.
fn key(part: ToolPart, format: Format) -> Option<&'static str> {
    Some(match part {
        ToolPart::Description | ToolPart::Enabled | ToolPart::Envelope => return None,
        ToolPart::Strict if format.name().ends_with("-strict") => return None,
        ToolPart::Operation if format.parts().contains(&ToolPart::Hints) => return None,
        ToolPart::Title => "title",
        ToolPart::ResponseDescription => "response_description",
        ToolPart::AgentDescription => "agent_description",
        ToolPart::Url => "url",
        ToolPart::InputSchema => "input_schema",
        ToolPart::OutputSchema => "output_schema",
        ToolPart::Permission => "permission",
        ToolPart::Execution => "execution",
        ToolPart::Retries => "retries",
        ToolPart::ArgumentsAtRoot => "arguments_at_root",
        ToolPart::Strict => "strict",
        ToolPart::OtherKeys => "other_keys",
        ToolPart::Operation => "operation",
        ToolPart::Hints => "hints",
        ToolPart::Configurable => "configurable",
        ToolPart::Instances => "instances",
        ToolPart::App => "app",
        ToolPart::Http => "http",
        ToolPart::Reply => "reply",
        ToolPart::Drupal => "drupal",
        ToolPart::Cases => "cases",
    })
}
