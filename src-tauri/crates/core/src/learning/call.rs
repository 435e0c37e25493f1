//! Where a body has the tool's name and the arguments.

use std::{borrow::Cow, cmp::Reverse, collections::HashMap};

use serde_json::Value;

use super::{
    ChosenPlaces, LessonItem, LessonSubject,
    lesson::listed,
    members::{Chooser, Member, Picked, points},
    only,
};
use crate::{
    Finding,
    json::JsonText,
    message,
    model::Tool,
    platforms::http::template::UrlTemplate,
    schema::{Refs, Shape, Validator},
    wire::Masker,
};

const TOOL_KEYS: &str = "tool toolname function fn func action method operation op skill command intent capability";
const ARGUMENT_KEYS: &str = "arguments args input inputs parameters params";
const LOOSER_ARGUMENT_KEYS: &str = "payload data body values fields slots json";
/// Only the likeliest places are held against the schema.
const MOST_VALIDATED: usize = 16;
const LONGEST_NAME: usize = 200;

pub struct LearnedCall<'m, 'v, 't> {
    pub tool: Option<&'t Tool>,
    pub name: Picked<'m, 'v>,
    pub arguments: Picked<'m, 'v>,
    pub findings: Vec<Finding>,
}

/// A tool's schema, ready to judge several places.
pub struct Expected {
    validator: Option<Validator>,
    declared: Vec<String>,
}

impl Expected {
    pub fn of(tool: &Tool) -> Self {
        let schema = tool.input_schema.parse().unwrap_or_default();
        let refs = Refs::new(&schema);
        let alternatives = Shape::new(&refs, [&schema]).alternatives();
        let declared =
            alternatives.iter().flat_map(|shape| shape.properties().into_keys()).map(str::to_owned).collect();
        Self { validator: Validator::new(&schema).ok(), declared }
    }

    pub fn accepts(&self, arguments: &Value) -> bool {
        self.validator.as_ref().is_some_and(|validator| validator.accepts(arguments))
    }

    /// How many of the object's keys the schema names, and how many it does not.
    fn known_and_unknown(&self, arguments: &Value) -> (usize, usize) {
        let Some(members) = arguments.as_object() else { return (0, 0) };
        let known = self.declared.iter().filter(|name| members.contains_key(*name)).count().min(members.len());
        (known, members.len() - known)
    }

    /// A loose schema accepts any object, so that alone proves nothing.
    fn proves(&self, arguments: &Value) -> bool {
        let (known, unknown) = self.known_and_unknown(arguments);
        known > 0 && unknown == 0 && self.accepts(arguments)
    }
}

pub fn tool_in<'t>(tools: &[&'t Tool], path: &str, body: &Value, choices: &ChosenPlaces) -> Option<&'t Tool> {
    let members = Member::all(body, &Masker::default());
    LearnedCall::find(tools, None, path, &members, &mut Chooser::new(choices)).tool
}

impl<'m, 'v, 't> LearnedCall<'m, 'v, 't> {
    /// `given` is the tool where the body names none.
    pub fn find(
        tools: &[&'t Tool],
        given: Option<&'t Tool>,
        path: &str,
        members: &'m [Member<'v>],
        chooser: &mut Chooser,
    ) -> Self {
        let by_name: HashMap<_, _> = tools.iter().map(|tool| (tool.name.as_str(), *tool)).collect();
        let named_by = |member: &Member| tool_named_in(member.value.as_str()?, &by_name);
        let at_path = tool_at(tools, path, members);
        // Then a name among the values is only an argument.
        let is_bare = at_path.is_some_and(|tool| Expected::of(tool).proves(members[0].value));
        let is_at_own_path = at_path.is_some_and(|tool| tools.len() > 1 || path.contains(&tool.name));

        let names = members.iter().filter(|it| it.value.as_str().is_some_and(could_be_name)).map(|member| {
            let is_known = named_by(member).is_some();
            let is_whole = by_name.contains_key(member.text().unwrap_or_default());
            let signs = points(is_known, 40) + points(is_whole, 10) + 10 * name_likeness(member);
            let is_argument = member.pointer.split('/').rev().skip(1).take(1).any(|key| key != "params" && is_key(key));
            // A conversation names the tools of its earlier calls, and a `method` may be HTTP's.
            let is_weak = member.is_personal || !is_known && name_likeness(member) < 2;
            let against = points(member.is_personal, 25)
                + points(is_argument, 25)
                + points(is_weak && is_at_own_path, 60)
                + member.pointer.matches('/').count() as i32;
            (if is_bare { 0 } else { signs - against }, member)
        });
        let mut name = chooser.pick(LessonSubject::Tool, names);
        let named = name.member.and_then(named_by);
        let tool = if name.member.is_some() { named } else { given.or(at_path) };
        let expected = tool.map(Expected::of);
        let mut arguments =
            chooser.pick(LessonSubject::Arguments, score_arguments(members, name.member, expected.as_ref()));

        let mut findings = Vec::new();
        let place = arguments.member.unwrap_or(&members[0]);
        if name.member.is_some_and(|name| place.holds(&name.pointer)) {
            findings.extend(named.map(|_| message!("learning-name-among-arguments").warning()));
            name = Picked {
                member: None,
                item: LessonItem { candidates: name.item.candidates, ..LessonItem::at(LessonSubject::Tool, None) },
            };
        }
        name.item = match (name.member, named, at_path) {
            (Some(_), Some(_), _) => name.item.proved(message!("learning-tool-known")),
            (None, _, Some(_)) => name.item.proved(message!("learning-tool-at-path")),
            _ => name.item,
        }
        .with(tool.map(|tool| message!("learning-code", code = tool.name)));
        findings.extend(match tool {
            Some(_) => None,
            None if tools.is_empty() => Some(message!("learning-no-tools").note()),
            None => Some(message!("learning-tool-unknown", known = listed(tools.iter().map(|it| &it.name))).note()),
        });

        if let Some((expected, found)) = expected.zip(arguments.member.and_then(|it| arguments_in(it.value))) {
            let is_empty_as_expected =
                found.as_object().is_some_and(|it| it.is_empty()) && place.ends_in(ARGUMENT_KEYS);
            let fits = expected.accepts(&found);
            arguments.item = (arguments.item)
                .proved((expected.proves(&found) || fits && is_empty_as_expected).then(|| message!("learning-fit")))
                .in_doubt((!fits).then(|| message!("learning-misfit")));
        }
        arguments.item.details.extend(place.value.is_string().then(|| message!("learning-as-text")));
        Self { tool, name, arguments, findings }
    }
}

/// An object, or a string that holds one.
pub fn arguments_in(value: &Value) -> Option<Cow<'_, Value>> {
    match value {
        Value::Object(_) => Some(Cow::Borrowed(value)),
        Value::String(text) if text.trim_start().starts_with('{') => {
            JsonText::from(text.as_str()).parse().ok().map(Cow::Owned)
        }
        _ => None,
    }
}

pub fn is_named_as_arguments(member: &Member) -> bool {
    member.words.iter().any(|word| is_key(word))
}

fn is_key(word: &str) -> bool {
    crate::credentials::is_among(ARGUMENT_KEYS, word)
}

/// From 0 to 3: how much its key says that it is a tool's name.
pub fn name_likeness(member: &Member) -> i32 {
    match member.words.as_slice() {
        _ if member.ends_in("name slug") && member.belongs_to(TOOL_KEYS) => 3,
        _ if member.ends_in("tool toolname function fn") => 3,
        [only]
            if only == "name" && (member.outer_words.is_empty() || member.belongs_to("call calls list params use")) =>
        {
            2
        }
        _ => i32::from(member.ends_in(TOOL_KEYS)),
    }
}

fn could_be_name(text: &str) -> bool {
    (1..=LONGEST_NAME).contains(&text.len()) && !text.contains(char::is_whitespace) && !text.starts_with('{')
}

/// The tool whose name is the text, or the longest part of it between marks, as in `tools.find_order`.
fn tool_named_in<'t>(text: &str, by_name: &HashMap<&str, &'t Tool>) -> Option<&'t Tool> {
    let marks = || text.match_indices(['.', '/', ':', '_', '-', '#', '@']).map(|(at, _)| at).take(12);
    let starts = [0].into_iter().chain(marks().map(|at| at + 1));
    let parts = starts.flat_map(|start| marks().chain([text.len()]).filter_map(move |end| text.get(start..end)));
    // One plain word is part of too many other names.
    let is_telling = |part: &&str| !text.replacen(part, "", 1).contains(['_', '-']) || part.contains(['_', '-']);
    parts.filter_map(|part| by_name.get(part).filter(|_| is_telling(&part))).max_by_key(|it| it.name.len()).copied()
}

/// Of tools that share a path, it is the only one whose arguments are in the body.
fn tool_at<'t>(tools: &[&'t Tool], path: &str, members: &[Member]) -> Option<&'t Tool> {
    let there =
        || tools.iter().copied().filter(|tool| !tool.url.is_empty() && UrlTemplate::new(&tool.url).has_path(path));
    let last_step = UrlTemplate::new(path).path.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    let takes_body = |tool: &&Tool| Expected::of(tool).proves(members[0].value);
    only(there())
        .or_else(|| tools.iter().copied().find(|tool| tool.name == last_step))
        .or_else(|| only(there().take(MOST_VALIDATED).filter(takes_body)))
}

fn score_arguments<'m, 'v>(
    members: &'m [Member<'v>],
    name: Option<&Member>,
    expected: Option<&Expected>,
) -> impl Iterator<Item = (i32, &'m Member<'v>)> + use<'m, 'v> {
    let score = |member: &'m Member<'v>| {
        let found = arguments_in(member.value)?;
        let (known, unknown) = expected.map_or((0, 0), |expected| expected.known_and_unknown(&found));
        let holds_name = name.is_some_and(|name| member.holds(&name.pointer));
        let signs = points(known > 0, 60)
            + points(known > 0 && unknown == 0, 30)
            + points(is_named_as_arguments(member), 40)
            + points(member.ends_in(LOOSER_ARGUMENT_KEYS), 20)
            + points(member.pointer.is_empty(), 15)
            + name.map_or(0, |name| 3 * member.nearness(name));
        // Some place is always taken.
        Some((1000 + signs - points(holds_name, 45) - points(member.is_personal, 30), member, found))
    };
    let mut scored: Vec<_> = members.iter().filter_map(score).collect();
    scored.sort_by_key(|(score, ..)| Reverse(*score));
    for (score, _, found) in scored.iter_mut().take(MOST_VALIDATED) {
        *score += points(expected.is_some_and(|expected| expected.accepts(found)), 10);
    }
    scored.into_iter().map(|(score, member, _)| (score, member))
}
