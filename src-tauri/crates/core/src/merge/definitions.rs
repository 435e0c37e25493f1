//! Merges of tools and of a toolset's settings: what each side is, and what stands in for a base that is missing.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use super::{
    FieldChange, MergeChoices, MergeSide,
    three_way::{Sides, three_way},
    tree::{self, Node, Trees},
};
use crate::{
    formats::ToolPart,
    json::JsonText,
    model::{Case, Envelope, Tool, ToolEntry, Toolset},
};

/// What the two sides are compared with.
#[derive(Debug)]
pub enum Base<'a, T> {
    /// What they last said.
    Said(&'a T),
    /// They are new here. What they state replaces what this held, and what they are silent on stays.
    Overlaid(&'a T),
    /// They win over the user's edits: in what they state, and in what they last said and have since dropped.
    Overruling(Option<&'a T>),
    /// The result is exactly theirs.
    Mirror,
    /// They may be about something else, so each thing that they state is a question.
    Doubted,
}

impl<'a, T> Base<'a, T> {
    /// For an upstream that has spoken before. What it `may_drop` goes when it no longer speaks of it.
    pub(crate) fn after(said: &'a T, may_drop: bool, wins: bool) -> Self {
        match (may_drop, wins) {
            (true, false) => Self::Said(said),
            (false, false) => Self::Overlaid(said),
            (_, true) => Self::Overruling(may_drop.then_some(said)),
        }
    }
}

/// The user's part in a merge.
#[derive(Clone, Copy)]
pub struct MergeAnswers<'a> {
    /// Tells apart the questions about different things.
    pub scope: &'a str,
    pub choices: &'a MergeChoices,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Merged<T> {
    pub value: T,
    /// The base of the next merge.
    pub base: T,
    pub changes: Vec<FieldChange>,
}

impl<T> Merged<T> {
    pub fn takes_any(&self) -> bool {
        self.changes.iter().any(|change| change.side == MergeSide::Theirs)
    }
}

/// A tool with its cases, as one record.
#[derive(Serialize, Deserialize)]
struct Whole {
    #[serde(flatten)]
    tool: Tool,
    cases: Vec<Case>,
}

/// Only the `parts` that they carry are merged, or with [`Part::ALL`] the name too. `unedited` is what other upstreams
/// last said. The file id and `signed` stay mine, and theirs in the base.
pub fn tool(
    base: &Base<ToolEntry>,
    (mine, theirs): (&ToolEntry, &ToolEntry),
    parts: &[ToolPart],
    unedited: &[&ToolEntry],
    asking: MergeAnswers,
) -> Merged<ToolEntry> {
    let is_whole = parts == ToolPart::ALL;
    let agree = |one: &ToolEntry| match is_whole {
        true => (&one.tool, &one.cases) == (&theirs.tool, &theirs.cases),
        false => parts.iter().all(|part| part.is_same(one, theirs)),
    };
    if agree(mine) {
        return Merged { value: mine.clone(), base: theirs.clone(), changes: Vec::new() };
    }
    let mut trees = Trees::default();
    // The largest parts stay out of the trees where the two sides agree on them.
    let [same_schema, same_cases] = [ToolPart::InputSchema, ToolPart::Cases].map(|part| part.is_same(mine, theirs));
    let mut grow = |entry: &ToolEntry| {
        let input_schema = if same_schema { JsonText::default() } else { entry.tool.input_schema.clone() };
        let cases = if same_cases { Vec::new() } else { entry.cases.clone() };
        trees.grow(&Whole { tool: Tool { input_schema, ..entry.tool.clone() }, cases })
    };
    let sides = (grow(mine), grow(theirs));
    let unedited: Vec<_> = unedited.iter().map(|said| grow(said)).collect();
    let is_carried = |key: &str| is_whole || parts.iter().any(|part| keys_of(*part).contains(&key));
    let Merged { value, base, changes } = merge(base, grow, sides, is_carried, &unedited, asking);
    let entry = |tree, beside: &ToolEntry| {
        let Whole { mut tool, cases } = trees.definition(tree);
        if same_schema {
            tool.input_schema.clone_from(&mine.tool.input_schema);
        }
        let cases = if same_cases { mine.cases.clone() } else { cases };
        ToolEntry { tool, cases, file_id: beside.file_id.clone(), signed: beside.signed }
    };
    let is_pending = changes.iter().any(FieldChange::is_pending);
    Merged { value: entry(value, mine), base: if is_pending { entry(base, theirs) } else { theirs.clone() }, changes }
}

/// Merges the settings named in `keys`.
pub fn settings(
    base: &Base<Toolset>,
    (mine, theirs): (&Toolset, &Toolset),
    keys: impl Fn(&str) -> bool,
    asking: MergeAnswers,
) -> Merged<Toolset> {
    let mut trees = Trees::default();
    let sides = (trees.grow(mine), trees.grow(theirs));
    // No envelope is the default one, so two that were written since are compared with that, field by field.
    let have_envelopes = mine.envelope.is_some() && theirs.envelope.is_some();
    let grow = |said: &Toolset| {
        let envelope = said.envelope.clone().or_else(|| have_envelopes.then(Envelope::default));
        trees.grow(&Toolset { envelope, ..said.clone() })
    };
    let Merged { value, base, changes } = merge(base, grow, sides, keys, &[], asking);
    Merged { value: trees.definition(value), base: trees.definition(base), changes }
}

/// A form's unsaved edits, which began on `base`, over a newer save.
pub fn tool_draft(base: Tool, draft: Tool, saved: Tool, choices: &MergeChoices) -> Merged<Tool> {
    let asking = MergeAnswers { scope: "", choices };
    let Merged { value, base, changes } =
        tool(&Base::Said(&base.into()), (&draft.into(), &saved.into()), ToolPart::ALL, &[], asking);
    Merged { value: value.tool, base: base.tool, changes }
}

/// The same for one case.
pub fn case_draft(base: Case, draft: Case, saved: Case, choices: &MergeChoices) -> Merged<Case> {
    let [base, draft, saved] =
        [base, draft, saved].map(|case| ToolEntry { cases: vec![case], ..Tool::default().into() });
    let Merged { value, base, changes } =
        tool(&Base::Said(&base), (&draft, &saved), ToolPart::ALL, &[], MergeAnswers { scope: "", choices });
    let [value, base] = [value, base].map(|mut entry| entry.cases.pop().unwrap_or_default());
    Merged { value, base, changes }
}

pub fn settings_draft(base: &Toolset, draft: &Toolset, saved: &Toolset, choices: &MergeChoices) -> Merged<Toolset> {
    settings(&Base::Said(base), (draft, saved), |_| true, MergeAnswers { scope: "", choices })
}

pub(super) fn merge<T>(
    base: &Base<T>,
    mut grow: impl FnMut(&T) -> Value,
    (mut mine, mut theirs): (Value, Value),
    is_carried: impl Fn(&str) -> bool,
    unedited: &[Value],
    MergeAnswers { scope, choices }: MergeAnswers,
) -> Merged<Value> {
    let stated = |under: &Value, said| stated(&mut Vec::new(), Some(under), Some(&theirs), said).unwrap_or_default();
    let mut base_tree = match base {
        Base::Said(said) => grow(said),
        Base::Overlaid(under) => stated(&grow(under), None),
        Base::Overruling(said) => stated(&mine, said.map(&mut grow).as_ref()),
        Base::Mirror => mine.clone(),
        Base::Doubted => stated(&mine, None),
    };
    let [mine_aside, theirs_aside, _] = [&mut mine, &mut theirs, &mut base_tree].map(|tree| {
        let all = tree.as_object_mut().map(std::mem::take).unwrap_or_default();
        let (carried, aside): (Map<_, _>, Map<_, _>) = all.into_iter().partition(|(key, _)| is_carried(key));
        *tree = carried.into();
        aside
    });
    let asks_all = matches!(base, Base::Doubted);
    let outcome =
        three_way(Sides { base: &base_tree, mine: &mine, theirs: &theirs, unedited, asks_all, scope, choices });
    let whole = |mut tree: Value, aside: Map<_, _>| {
        tree.as_object_mut().into_iter().zip([aside]).for_each(|(tree, aside)| tree.extend(aside));
        tree
    };
    let changes = outcome.changes;
    Merged { value: whole(outcome.merged, mine_aside), base: whole(outcome.next_base, theirs_aside), changes }
}

/// A base that is `under` where they speak, so that they replace it, and theirs where they are silent.
fn stated<'p>(
    path: &mut Vec<&'p str>,
    under: Option<&'p Value>,
    theirs: Option<&'p Value>,
    said: Option<&Value>,
) -> Option<Value> {
    let node = tree::node_of(path, &[under, theirs]);
    let members = |value: Option<&'p Value>| value.and_then(Value::as_object).into_iter().flat_map(Map::keys);
    let is_split = match node {
        Node::Members => !matches!(path[..], ["http", "arguments"] | ["other_keys", _, ..]),
        Node::Record => [under, theirs].iter().all(|side| side.is_some_and(Value::is_object)),
        _ => false,
    };
    if is_split {
        let keys: indexmap::IndexSet<_> = members(under).chain(members(theirs)).collect();
        let member = |key: &'p String| {
            if path.is_empty() && theirs.is_some_and(|theirs| is_ruled_out(key, theirs)) {
                return Some((key.clone(), under?.get(key)?.clone()));
            }
            path.push(key);
            let value = stated(path, under.and_then(|it| it.get(key)), theirs.and_then(|it| it.get(key)), said);
            path.pop();
            Some((key.clone(), value?))
        };
        return Some(keys.into_iter().filter_map(member).collect());
    }
    let was_said = said.and_then(|said| tree::at(said, path)).is_some_and(|value| !is_blank(value));
    match (&path[..], under, theirs) {
        (["reserved_names"], Some(Value::Array(under)), Some(Value::Array(theirs))) if !was_said => {
            Some(under.iter().filter(|name| theirs.contains(name)).cloned().collect())
        }
        // A value that the user has protected stays so, with its secret.
        (["http", "fixed", _, "value"] | ["fixed", _, "value"], Some(Value::Null), _) => theirs.cloned(),
        _ if !was_said && is_silent(path, under, theirs) => theirs.cloned(),
        _ => under.cloned(),
    }
}

/// A server is at a URL or is a program, so settings that name one say "none" of the other.
fn is_ruled_out(key: &str, settings: &Value) -> bool {
    match key {
        "base_url" => settings["command"].get(0).is_some(),
        "command" | "folder" => !is_blank(&settings["base_url"]),
        _ => false,
    }
}

fn is_blank(value: &Value) -> bool {
    value.is_null() || *value == false || value.as_str().is_some_and(|text| text.trim().is_empty())
}

/// Whether a file that has nothing here says nothing, as opposed to "none".
fn is_silent(path: &[&str], under: Option<&Value>, theirs: Option<&Value>) -> bool {
    match path {
        ["http", "fixed", _] => theirs.is_none() && under.is_some_and(|fixed| fixed["value"].is_null()),
        ["http", "auth"] => theirs.is_none() && under.is_some_and(|auth| auth["type"] != "none"),
        ["instances" | "cases" | "environments" | "fixed" | "ids" | "other_keys" | "trials", _] => theirs.is_none(),
        ["variables", _] | ["environments", _, "variables", _] => theirs.is_none(),
        ["command"] => theirs.is_none_or(|command| command.get(0).is_none()),
        ["reply"] => theirs.is_none_or(|reply| reply["keep"].is_null()),
        ["auth", key] | ["http", "auth", key] if *key != "authorize_url" => {
            theirs.is_none_or(|value| is_blank(value) || value.as_object().is_some_and(Map::is_empty))
        }
        ["auth"] => theirs.is_some_and(|auth| auth["type"] == "none"),
        ["title" | "description" | "response_description", _]
        | ["url" | "operation" | "synced" | "listed_name" | "base_url" | "dashboard_url" | "signing"]
        | ["envelope" | "envelope_variant" | "folder"] => theirs.is_none_or(is_blank),
        _ => false,
    }
}

fn keys_of(part: ToolPart) -> &'static [&'static str] {
    match part {
        ToolPart::Title => &["title"],
        ToolPart::Description => &["description"],
        ToolPart::ResponseDescription => &["response_description"],
        ToolPart::AgentDescription => &["agent_description"],
        ToolPart::Url => &["url"],
        ToolPart::InputSchema => &["input_schema"],
        ToolPart::OutputSchema => &["output_schema"],
        ToolPart::Enabled => &["enabled"],
        ToolPart::Permission => &["permission"],
        ToolPart::Execution => &["execution"],
        ToolPart::Retries => &["retries"],
        ToolPart::ArgumentsAtRoot => &["arguments_at_root"],
        ToolPart::Strict => &["strict"],
        ToolPart::Operation => &["operation", "destructive"],
        ToolPart::Hints => &["hints"],
        ToolPart::Configurable => &["configurable", "allow_multiple"],
        ToolPart::Instances => &["instances"],
        ToolPart::App => &["app"],
        ToolPart::Http => &["http"],
        ToolPart::Reply => &["reply"],
        ToolPart::Drupal => &["drupal"],
        ToolPart::OtherKeys => &["other_keys"],
        ToolPart::Cases => &["cases"],
        ToolPart::Envelope => &[],
    }
}
