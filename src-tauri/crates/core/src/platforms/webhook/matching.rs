//! The inverse of writing: what a real body holds at a template's placeholders, and where it departs from the template.

use serde_json::{Map, Value};

use super::{BodyTemplate, Placeholder, Segment, TemplateNode};
use crate::{
    json, limits,
    model::{Envelope, IdForm, Tool, Toolset},
    platforms::http,
    schema::Validator,
    signing::TimestampForm,
};

/// A body, read by a template.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matched {
    /// Each has a name, or arguments, or both.
    pub calls: Vec<MatchedCall>,
    /// What stands at each placeholder, in the template's order.
    pub values: Vec<MatchedValue>,
    pub differences: Vec<Difference>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MatchedCall {
    /// With any text around it, as a reply's row repeats it.
    pub id: Option<String>,
    pub name: Option<String>,
    pub arguments: Option<Map<String, Value>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MatchedValue {
    pub pointer: String,
    pub placeholder: Placeholder,
    /// Of a placeholder inside a longer text, its own part.
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// Into the real body.
    pub pointer: String,
    pub kind: DifferenceKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum DifferenceKind {
    OnlyTheirs,
    OnlyOurs,
    /// Both are names of JSON types.
    Type {
        ours: &'static str,
        theirs: &'static str,
    },
    /// Another constant, or a text of another pattern.
    Constant {
        ours: Value,
        theirs: Value,
    },
}

/// The calls in a request, and the form of the toolset's envelope that found them.
#[derive(Clone, Debug)]
pub struct CallsIn<'a> {
    /// Empty on a platform whose envelope has one form.
    pub variant: &'static str,
    pub envelope: Envelope,
    pub matched: Matched,
    /// For each call, its tool, if the toolset has it.
    pub tools: Vec<Option<&'a Tool>>,
}

impl BodyTemplate {
    /// `time` is the form of a plain `{timestamp}`.
    pub fn match_body(&self, body: &Value, time: TimestampForm, id_form: IdForm) -> Matched {
        let mut walk = Walk { time, id_form, found: Matched::default(), shared: MatchedCall::default() };
        walk.node(&self.0, body, "", None);
        let Walk { mut found, shared, .. } = walk;
        if !self.repeats() {
            found.calls.push(MatchedCall::default());
        }
        for call in &mut found.calls {
            call.id = call.id.take().or_else(|| shared.id.clone());
            call.name = call.name.take().or_else(|| shared.name.clone());
            call.arguments = call.arguments.take().or_else(|| shared.arguments.clone());
        }
        found.calls.retain(|call| call.name.is_some() || call.arguments.is_some());
        found
    }
}

impl Toolset {
    /// Reads a body by the form of the envelope that fits it best. A call's tool is found by its name, or else by
    /// `path`, which may have a query. There is none where the platform has no envelope, or the user's is broken.
    pub fn calls_in<'a>(&self, tools: &[&'a Tool], path: &str, body: &Value) -> Option<CallsIn<'a>> {
        let mut common = self.best_match(None, body)?;
        common.tools = common.matched.calls.iter().map(|call| self.tool_called(tools, call)).collect();
        if common.tools.iter().any(Option::is_some) {
            return Some(common);
        }
        let at_path = tools.iter().filter(|tool| http::template::UrlTemplate::new(&tool.url).has_path(path));
        let mut fitting: Vec<_> = at_path.filter_map(|tool| self.nameless_calls_of(tool, body)).collect();
        // Of tools that share a path, it is the only one that takes these arguments.
        if fitting.len() > 1 {
            fitting.retain(CallsIn::arguments_fit);
        }
        Some(fitting.pop().filter(|_| fitting.is_empty()).unwrap_or(common))
    }

    pub fn tool_called<'a>(&self, tools: &[&'a Tool], call: &MatchedCall) -> Option<&'a Tool> {
        tools.iter().copied().find(|tool| call.name.as_deref() == Some(&self.rules().wire_name(tool)))
    }

    /// The body as this tool's own envelope reads it, in the form that the toolset is set to.
    pub fn match_as_sent(&self, tool: Option<&Tool>, body: &Value) -> Option<Matched> {
        self.match_envelope(&*self.envelope_of(tool)?, body)
    }

    fn nameless_calls_of<'a>(&self, tool: &'a Tool, body: &Value) -> Option<CallsIn<'a>> {
        let own = self.best_match(Some(tool), body)?;
        let calls = &own.matched.calls;
        let is_nameless = !calls.is_empty() && calls.iter().all(|call| call.name.is_none());
        is_nameless.then(|| CallsIn { tools: vec![Some(tool); own.matched.calls.len()], ..own })
    }

    fn best_match<'a>(&self, tool: Option<&Tool>, body: &Value) -> Option<CallsIn<'a>> {
        let read = |(variant, envelope)| {
            let matched = self.match_envelope(&envelope, body)?;
            Some(CallsIn { variant, envelope, matched, tools: Vec::new() })
        };
        self.envelope_variants(tool).into_iter().filter_map(read).min_by_key(|it| {
            let calls = it.matched.calls.iter();
            let found = calls.flat_map(|call| [call.name.is_some(), call.arguments.is_some()]).filter(|is| *is).count();
            (std::cmp::Reverse(found), it.matched.differences.len(), it.variant.is_empty())
        })
    }

    fn match_envelope(&self, envelope: &Envelope, body: &Value) -> Option<Matched> {
        let template = BodyTemplate::of(envelope).ok()?;
        let time = self.rules().recipe(self).map(|recipe| recipe.timestamp).unwrap_or_default();
        let mut matched = template.match_body(body, time, envelope.id_form);
        // The platform leaves an optional id out, or sends null, as we leave out one that is not set.
        for id in self.platform.profile().ids.iter().filter(|id| id.optional) {
            let slot = template.slot_of(|it| matches!(it, Placeholder::Ids(key) if key == id.key));
            let is_unset = |pointer: &str| body.pointer(pointer).is_none_or(Value::is_null);
            matched
                .differences
                .retain(|it| slot.as_ref().is_none_or(|slot| slot.pointer != it.pointer || !is_unset(&it.pointer)));
        }
        Some(matched)
    }
}

impl CallsIn<'_> {
    fn arguments_fit(&self) -> bool {
        self.matched.calls.iter().zip(&self.tools).all(|(call, tool)| {
            let validator = tool.and_then(|tool| Validator::new(&tool.input_schema.parse().ok()?).ok());
            let arguments = call.arguments.clone().map(Value::Object);
            validator.zip(arguments).is_some_and(|(validator, arguments)| validator.accepts(&arguments))
        })
    }
}

struct Walk {
    time: TimestampForm,
    id_form: IdForm,
    found: Matched,
    /// What stands outside any list of calls.
    shared: MatchedCall,
}

impl Walk {
    /// `call` is the place in a list of calls, inside one.
    fn node(&mut self, ours: &TemplateNode, theirs: &Value, pointer: &str, call: Option<usize>) {
        match (ours, theirs) {
            (TemplateNode::Constant(ours), theirs) if ours == theirs => {}
            (TemplateNode::Constant(ours), theirs) if json::type_name(ours) == json::type_name(theirs) => {
                self.differ(pointer, DifferenceKind::Constant { ours: ours.clone(), theirs: theirs.clone() });
            }
            (TemplateNode::Constant(ours), theirs) => self.expect_type(json::type_name(ours), theirs, pointer),
            (TemplateNode::Filled(segments), theirs) => self.filled(segments, theirs, pointer, call),
            (TemplateNode::EachCall(item), Value::Array(items)) => {
                // Each call costs a validation, and a stranger could send thousands in one body.
                let items = &items[..items.len().min(limits::INCOMING_CALLS)];
                self.found.calls.resize(self.found.calls.len().max(items.len()), MatchedCall::default());
                for (index, theirs) in items.iter().enumerate() {
                    self.node(item, theirs, &format!("{pointer}/{index}"), Some(index));
                }
            }
            // An empty one stands for any, such as a conversation.
            (TemplateNode::List(ours), Value::Array(_)) if ours.is_empty() => {}
            (TemplateNode::Object(ours), Value::Object(_)) if ours.is_empty() => {}
            (TemplateNode::List(ours), Value::Array(theirs)) => {
                for index in 0..ours.len().max(theirs.len()) {
                    self.member(ours.get(index), theirs.get(index), &format!("{pointer}/{index}"), call);
                }
            }
            (TemplateNode::Object(ours), Value::Object(theirs)) => {
                for (key, member) in ours {
                    self.member(Some(member), theirs.get(key), &json::pointer_to(pointer, key), call);
                }
                for key in theirs.keys().filter(|key| ours.iter().all(|(known, _)| known != *key)) {
                    self.differ(&json::pointer_to(pointer, key), DifferenceKind::OnlyTheirs);
                }
            }
            (TemplateNode::Object(_), theirs) => self.expect_type("object", theirs, pointer),
            (TemplateNode::List(_) | TemplateNode::EachCall(_), theirs) => self.expect_type("array", theirs, pointer),
        }
    }

    fn member(&mut self, ours: Option<&TemplateNode>, theirs: Option<&Value>, pointer: &str, call: Option<usize>) {
        match (ours, theirs) {
            (Some(ours), Some(theirs)) => self.node(ours, theirs, pointer, call),
            (Some(_), None) => self.differ(pointer, DifferenceKind::OnlyOurs),
            (None, _) => self.differ(pointer, DifferenceKind::OnlyTheirs),
        }
    }

    fn filled(&mut self, segments: &[Segment], theirs: &Value, pointer: &str, call: Option<usize>) {
        match (segments, theirs.as_str().and_then(|text| split(segments, text))) {
            ([Segment::Placeholder(alone)], _) => {
                self.expect_type(alone.type_name(self.time, self.id_form), theirs, pointer);
                self.take(alone, theirs.clone(), theirs, pointer, call);
            }
            (_, Some(parts)) => {
                parts.into_iter().for_each(|(it, part)| self.take(it, part.into(), theirs, pointer, call));
            }
            (_, None) if theirs.is_string() => {
                let ours = segments.iter().map(Segment::to_string).collect::<String>().into();
                self.differ(pointer, DifferenceKind::Constant { ours, theirs: theirs.clone() });
            }
            (_, None) => self.expect_type("string", theirs, pointer),
        }
    }

    /// A value of another type is taken too, where its meaning is plain. `whole` is the member that holds `value`.
    fn take(&mut self, placeholder: &Placeholder, value: Value, whole: &Value, pointer: &str, call: Option<usize>) {
        let call = call.map_or(&mut self.shared, |index| &mut self.found.calls[index]);
        match (placeholder, &value, whole) {
            (Placeholder::Tool, Value::String(name), _) => _ = call.name.get_or_insert_with(|| name.clone()),
            (Placeholder::Id, _, Value::String(id)) => _ = call.id.get_or_insert_with(|| id.clone()),
            (Placeholder::Id, _, Value::Number(id)) => _ = call.id.get_or_insert_with(|| id.to_string()),
            (_, Value::Object(object), _) if placeholder.is_arguments() => {
                call.arguments.get_or_insert_with(|| object.clone());
            }
            (_, Value::String(text), _) if placeholder.is_arguments() && call.arguments.is_none() => {
                call.arguments = json::JsonText::from(text.as_str()).parse_object().ok();
            }
            _ => {}
        }
        self.found.values.push(MatchedValue { pointer: pointer.to_owned(), placeholder: placeholder.clone(), value });
    }

    fn expect_type(&mut self, ours: &'static str, theirs: &Value, pointer: &str) {
        let theirs = json::type_name(theirs);
        if ours != theirs {
            self.differ(pointer, DifferenceKind::Type { ours, theirs });
        }
    }

    fn differ(&mut self, pointer: &str, kind: DifferenceKind) {
        self.found.differences.push(Difference { pointer: pointer.to_owned(), kind });
    }
}

/// Each placeholder's part of `text`. One ends where the text after it first comes, and the last runs to the end.
fn split<'s, 't>(segments: &'s [Segment], mut text: &'t str) -> Option<Vec<(&'s Placeholder, &'t str)>> {
    let mut parts = Vec::new();
    for (index, segment) in segments.iter().enumerate() {
        match segment {
            Segment::Text(fixed) => text = text.strip_prefix(fixed.as_str())?,
            Segment::Placeholder(placeholder) => {
                let end = match &segments[index + 1..] {
                    [Segment::Text(last)] => text.strip_suffix(last.as_str())?.len(),
                    [Segment::Text(next), ..] => text.find(next.as_str())?,
                    _ => text.len(),
                };
                let (part, rest) = text.split_at(end);
                parts.push((placeholder, part));
                text = rest;
            }
        }
    }
    Some(parts)
}
