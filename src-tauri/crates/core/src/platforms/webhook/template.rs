//! An envelope's body, read into a tree. Values are put into the tree, so none is ever read as a placeholder.

use std::{cell::RefCell, fmt};

use serde_json::Value;

use crate::{
    Message, Problem, Result,
    json::{self, JsonText},
    message,
    model::{Envelope, IdForm},
    signing::{TimestampForm, pieces, placeholders},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Placeholder {
    Tool,
    /// New for each call.
    Id,
    Timestamp(TimeForm),
    Arguments,
    ArgumentsText,
    /// One of the toolset's ids.
    Ids(String),
    InstanceId,
    Configuration,
    PrivateData,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeForm {
    /// As the recipe's `{timestamp}` is written.
    AsSigned,
    Fixed(TimestampForm),
    /// A count as a JSON string.
    Text(TimestampForm),
    /// Seven fraction digits and `+00:00`.
    Dotnet,
}

const IDS: &str = "ids.";
static NAMED: [(&str, Placeholder); 14] = [
    ("tool", Placeholder::Tool),
    ("id", Placeholder::Id),
    ("arguments", Placeholder::Arguments),
    ("arguments_text", Placeholder::ArgumentsText),
    ("timestamp", Placeholder::Timestamp(TimeForm::AsSigned)),
    ("timestamp.seconds", Placeholder::Timestamp(TimeForm::Fixed(TimestampForm::Seconds))),
    ("timestamp.milliseconds", Placeholder::Timestamp(TimeForm::Fixed(TimestampForm::Milliseconds))),
    ("timestamp.seconds_text", Placeholder::Timestamp(TimeForm::Text(TimestampForm::Seconds))),
    ("timestamp.milliseconds_text", Placeholder::Timestamp(TimeForm::Text(TimestampForm::Milliseconds))),
    ("timestamp.iso8601", Placeholder::Timestamp(TimeForm::Fixed(TimestampForm::Iso8601))),
    ("timestamp.dotnet", Placeholder::Timestamp(TimeForm::Dotnet)),
    ("instance.id", Placeholder::InstanceId),
    ("instance.configuration", Placeholder::Configuration),
    ("instance.private_data", Placeholder::PrivateData),
];

impl Placeholder {
    pub fn named(name: &str) -> Option<Self> {
        let known = NAMED.iter().find(|(known, _)| *known == name).map(|(_, placeholder)| placeholder.clone());
        known.or_else(|| name.strip_prefix(IDS).filter(|key| !key.is_empty()).map(|key| Self::Ids(key.to_owned())))
    }

    /// Those that any envelope may use, as they are written, less the forms of a time.
    pub fn offered() -> Vec<String> {
        let plain = NAMED.iter().filter(|(name, _)| !name.contains('.')).map(|(_, it)| it.to_string());
        plain.chain([Self::Ids("KEY".to_owned()).to_string()]).collect()
    }

    pub fn is_of_instance(&self) -> bool {
        matches!(self, Self::InstanceId | Self::Configuration | Self::PrivateData)
    }

    pub fn is_arguments(&self) -> bool {
        matches!(self, Self::Arguments | Self::ArgumentsText)
    }

    /// The JSON type that it has alone in a string. `time` is the form of a plain `{timestamp}`.
    pub fn type_name(&self, time: TimestampForm, id: IdForm) -> &'static str {
        match self {
            Self::Id if id == IdForm::Number => "number",
            Self::Timestamp(TimeForm::AsSigned) if time != TimestampForm::Iso8601 => "number",
            Self::Timestamp(TimeForm::Fixed(form)) if *form != TimestampForm::Iso8601 => "number",
            _ if self.is_object() => "object",
            _ => "string",
        }
    }

    fn is_object(&self) -> bool {
        matches!(self, Self::Arguments | Self::Configuration | Self::PrivateData)
    }

    pub(super) fn unknown(name: impl fmt::Display) -> Message {
        let times = NAMED.iter().filter(|(_, it)| matches!(it, Self::Timestamp(_))).map(|(_, it)| it.to_string());
        let known = if name.to_string().starts_with("{time") { times.collect() } else { Self::offered() };
        message!("envelope-placeholder", name = name, known = known.join(", "))
    }
}

impl fmt::Display for Placeholder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, NAMED.iter().find(|(_, known)| known == self)) {
            (Self::Ids(key), _) => write!(formatter, "{{{IDS}{key}}}"),
            (_, named) => write!(formatter, "{{{}}}", named.map_or("", |(name, _)| name)),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Segment {
    Text(String),
    Placeholder(Placeholder),
}

impl fmt::Display for Segment {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(formatter),
            Self::Placeholder(placeholder) => placeholder.fmt(formatter),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum TemplateNode {
    /// A string without placeholders, a number, a boolean or null.
    Constant(Value),
    /// A string with placeholders. One that stands alone gives its value's own JSON type.
    Filled(Vec<Segment>),
    List(Vec<TemplateNode>),
    /// A list that has this item once for each call.
    EachCall(Box<TemplateNode>),
    Object(Vec<(String, TemplateNode)>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct BodyTemplate(pub TemplateNode);

/// A string of the body that has placeholders.
#[derive(Clone, Debug, PartialEq)]
pub struct TemplateSlot<'a> {
    /// Into a body that has one call.
    pub pointer: String,
    /// Points at the list that has it once for each call.
    pub each_call: Option<String>,
    pub segments: &'a [Segment],
}

impl TemplateSlot<'_> {
    pub fn placeholders(&self) -> impl Iterator<Item = &Placeholder> {
        self.segments.iter().filter_map(|it| if let Segment::Placeholder(it) = it { Some(it) } else { None })
    }
}

impl BodyTemplate {
    /// An error has the field `envelope.body`, and a pointer into it.
    pub fn of(envelope: &Envelope) -> Result<Self> {
        // Call after call goes in one envelope, and reading it is a seventh of each one's work.
        thread_local!(static LAST: RefCell<Option<(JsonText, bool, BodyTemplate)>> = const { RefCell::new(None) });
        let has_rows = envelope.rows.is_some();
        LAST.with_borrow_mut(|last| match last {
            Some((body, had_rows, template)) if *body == envelope.body && *had_rows == has_rows => Ok(template.clone()),
            _ => Ok(last.insert((envelope.body.clone(), has_rows, Self::read(envelope)?)).2.clone()),
        })
    }

    fn read(envelope: &Envelope) -> Result<Self> {
        let text = envelope.body.as_str().trim();
        // A file's `body: "{arguments}"` comes without its quotes.
        let is_bare = placeholders(text).next() == Some(text);
        let body = if is_bare { Ok(text.into()) } else { envelope.body.parse() };
        let root = body.and_then(|body| TemplateNode::read(body, "", envelope.rows.is_some()));
        root.map(Self).map_err(|error| error.in_field("envelope.body"))
    }

    /// In the body's order.
    pub fn slots(&self) -> Vec<TemplateSlot<'_>> {
        let mut slots = Vec::new();
        self.0.collect_slots(String::new(), None, &mut slots);
        slots
    }

    /// The first that holds this placeholder. Where calls are listed, it is the first inside such a list, if any is.
    pub fn slot_of(&self, is_wanted: impl Fn(&Placeholder) -> bool) -> Option<TemplateSlot<'_>> {
        let holding = self.slots().into_iter().filter(|slot| slot.placeholders().any(&is_wanted));
        holding.min_by_key(|slot| slot.each_call.is_none())
    }

    pub fn has(&self, placeholder: &Placeholder) -> bool {
        self.slot_of(|it| it == placeholder).is_some()
    }

    /// It has a list with an item for each call.
    pub fn repeats(&self) -> bool {
        self.slots().iter().any(|slot| slot.each_call.is_some())
    }
}

impl TemplateNode {
    fn read(value: Value, pointer: &str, has_rows: bool) -> Result<Self> {
        let refuse = |problem: Message| Err(Problem::from(problem).at(pointer));
        Ok(match value {
            Value::String(text) => return Self::read_text(text).or_else(refuse),
            Value::Array(items) => {
                let item = |(index, item)| Self::read(item, &format!("{pointer}/{index}"), has_rows);
                let mut items: Vec<_> = items.into_iter().enumerate().map(item).collect::<Result<_>>()?;
                match items.as_slice() {
                    [only] if has_rows && only.is_one_call() => Self::EachCall(Box::new(items.remove(0))),
                    _ => Self::List(items),
                }
            }
            Value::Object(members) => {
                for (key, member) in &members {
                    // This is what YAML makes of a placeholder without quotes.
                    if members.len() == 1 && member.is_null() && Placeholder::named(key).is_some() {
                        return refuse(message!("envelope-unquoted", name = format!("{{{key}}}")));
                    }
                    if let Some(name) = placeholders(key).next() {
                        return refuse(message!("envelope-placeholder-in-key", name = name));
                    }
                }
                let member = |(key, member): (String, _)| {
                    Self::read(member, &json::pointer_to(pointer, &key), has_rows).map(|node| (key, node))
                };
                Self::Object(members.into_iter().map(member).collect::<Result<_>>()?)
            }
            other => Self::Constant(other),
        })
    }

    fn read_text(text: String) -> Result<Self, Message> {
        if placeholders(&text).next().is_none() {
            return Ok(Self::Constant(text.into()));
        }
        let segment = |piece: &str| match placeholders(piece).next() {
            None => Ok(Segment::Text(piece.to_owned())),
            Some(name) => match Placeholder::named(&name[1..name.len() - 1]) {
                None => Err(Placeholder::unknown(name)),
                Some(it) if it.is_object() && name != text => Err(message!("envelope-object-in-text", name = name)),
                Some(it) => Ok(Segment::Placeholder(it)),
            },
        };
        pieces(&text).into_iter().map(segment).collect::<Result<_, _>>().map(Self::Filled)
    }

    /// It holds a call's id and its arguments, and not in a list of calls further in.
    fn is_one_call(&self) -> bool {
        let mut slots = Vec::new();
        self.collect_slots(String::new(), None, &mut slots);
        let own = || slots.iter().filter(|slot| slot.each_call.is_none()).flat_map(TemplateSlot::placeholders);
        own().any(|it| *it == Placeholder::Id) && own().any(Placeholder::is_arguments)
    }

    fn collect_slots<'a>(&'a self, pointer: String, each_call: Option<&str>, slots: &mut Vec<TemplateSlot<'a>>) {
        match self {
            Self::Constant(_) => {}
            Self::Filled(segments) => {
                slots.push(TemplateSlot { pointer, each_call: each_call.map(str::to_owned), segments })
            }
            Self::EachCall(item) => item.collect_slots(format!("{pointer}/0"), Some(&pointer), slots),
            Self::List(items) => (items.iter().enumerate())
                .for_each(|(index, item)| item.collect_slots(format!("{pointer}/{index}"), each_call, slots)),
            Self::Object(members) => (members.iter())
                .for_each(|(key, member)| member.collect_slots(json::pointer_to(&pointer, key), each_call, slots)),
        }
    }
}
