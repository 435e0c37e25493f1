//! What a format has no place for.

use crate::{
    Finding, Message,
    formats::{Format, Languages, ToolProperty},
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
        let reason = if !tool.enabled && !holds(ToolProperty::Enabled) {
            message!("formats-left-out-disabled")
        } else if tool.permission == Permission::Blocked && !format.rules().can_block() {
            message!("formats-left-out-blocked")
        } else if !tool.app.visible_to_model && !holds(ToolProperty::App) {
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
    for part in ToolProperty::ALL.iter().filter(|part| !format.parts().contains(part)) {
        let Some(what) = key(*part, format) else { continue };
        let lost = report(what, &|entry| !part.is_same(entry, &blank) && !is_carried_otherwise(*part, bundle, entry));
        let loosens = matches!(part, ToolProperty::Permission | ToolProperty::Reply);
        findings.extend(lost.map(if loosens { Message::warning } else { Message::note }));
    }
    let has_envelope = bundle.toolset.envelope.is_some() && !format.parts().contains(&ToolProperty::Envelope);
    findings.extend(has_envelope.then(|| message!("formats-envelope-not-carried").note()));
    let loses_trials = !bundle.trials.is_empty() && format.parts() != ToolProperty::ALL;
    findings.extend(loses_trials.then(|| message!("trials-not-carried", count = bundle.trials.len()).note()));
    if format.parts().contains(&ToolProperty::OtherKeys) && format.parts() != ToolProperty::ALL {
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
fn is_carried_otherwise(part: ToolProperty, bundle: &Bundle, entry: &ToolEntry) -> bool {
    part == ToolProperty::AgentDescription
        && bundle.toolset.model_description(&entry.tool) == entry.tool.agent_description
}

fn not_carried(what: &str, names: &[&str]) -> Message {
    let shown = names[..names.len().min(NAMED)].join(", ") + if names.len() > NAMED { ", …" } else { "" };
    message!("formats-not-carried", part = what, count = names.len(), tools = shown)
}

/// The property's name among the translations, unless the format has another way to say it.
fn key(part: ToolProperty, format: Format) -> Option<&'static str> {
    Some(match part {
        ToolProperty::Description | ToolProperty::Enabled | ToolProperty::Envelope => return None,
        ToolProperty::Strict if format.name().ends_with("-strict") => return None,
        ToolProperty::Operation if format.parts().contains(&ToolProperty::Hints) => return None,
        ToolProperty::Title => "title",
        ToolProperty::ResponseDescription => "response_description",
        ToolProperty::AgentDescription => "agent_description",
        ToolProperty::Url => "url",
        ToolProperty::InputSchema => "input_schema",
        ToolProperty::OutputSchema => "output_schema",
        ToolProperty::Permission => "permission",
        ToolProperty::Execution => "execution",
        ToolProperty::Retries => "retries",
        ToolProperty::ArgumentsAtRoot => "arguments_at_root",
        ToolProperty::Strict => "strict",
        ToolProperty::OtherKeys => "other_keys",
        ToolProperty::Operation => "operation",
        ToolProperty::Hints => "hints",
        ToolProperty::Configurable => "configurable",
        ToolProperty::Instances => "instances",
        ToolProperty::App => "app",
        ToolProperty::Http => "http",
        ToolProperty::Reply => "reply",
        ToolProperty::Drupal => "drupal",
        ToolProperty::Cases => "cases",
    })
}
