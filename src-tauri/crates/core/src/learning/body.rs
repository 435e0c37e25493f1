//! Turns a request's body into an envelope's: placeholders for what varies, stand-ins for what may not be kept.

use indexmap::IndexMap;
use serde_json::{Map, Value};

use super::{
    LessonSubject,
    call::{self, arguments_in},
    constants::{self, Constant},
    id::{self, Id},
    members::{MOST_CHILDREN, Member},
    time::Time,
};
use crate::{Result, message, model::IdForm, platforms::webhook::Placeholder, wire::Masker};

/// A body with more, outside its arguments and its lists, is not an envelope.
const MOST_VALUES: usize = 5000;
const LONGEST_KEPT_LIST: usize = 8;

/// The places that were settled.
pub struct Places<'m, 'v> {
    /// With the part of it that is the name.
    pub name: Option<(&'m Member<'v>, &'m str)>,
    pub arguments: &'m Member<'v>,
    pub id: Option<&'m Member<'v>>,
    pub time: Option<&'m Member<'v>>,
}

/// What became of the values. Each place is a pointer into the request's body.
#[derive(Default)]
pub struct BodyNotes {
    pub ids: IndexMap<String, String>,
    /// Further places that got a subject's placeholder.
    pub repeats: Vec<(LessonSubject, String)>,
    pub credentials: Vec<String>,
    pub stand_ins: Vec<String>,
}

impl BodyNotes {
    fn lengths(&self) -> [usize; 4] {
        [self.ids.len(), self.repeats.len(), self.credentials.len(), self.stand_ins.len()]
    }

    fn truncate(&mut self, [ids, repeats, credentials, stand_ins]: [usize; 4]) {
        self.ids.truncate(ids);
        self.repeats.truncate(repeats);
        self.credentials.truncate(credentials);
        self.stand_ins.truncate(stand_ins);
    }
}

pub fn write(root: &Member, places: &Places, masker: &Masker) -> Result<(Value, BodyNotes)> {
    let arguments = arguments_in(places.arguments.value).unwrap_or_default();
    let given = arguments.as_object().into_iter().flat_map(Map::values).filter_map(Value::as_str);
    let mut writer = Writer {
        places,
        arguments: &arguments,
        given: given.take(MOST_CHILDREN).collect(),
        id: places.id.and_then(Id::of),
        time: places.time.and_then(Time::of),
        masker,
        notes: BodyNotes::default(),
        written: 0,
    };
    let body = writer.value(root)?;
    Ok((body, writer.notes))
}

/// The innermost list that has the arguments inside one of its items: its place, that item's index, and the rest.
pub fn list_of_calls<'m>(arguments: &'m Member, body: &Value) -> Option<(&'m str, usize, &'m str)> {
    arguments.pointer.rmatch_indices('/').find_map(|(at, _)| {
        let (list, (index, rest)) = (&arguments.pointer[..at], arguments.pointer[at + 1..].split_once('/')?);
        body.pointer(list)?.is_array().then_some((list, index.parse().ok()?, rest))
    })
}

struct Writer<'a> {
    places: &'a Places<'a, 'a>,
    arguments: &'a Value,
    /// The texts among the arguments.
    given: Vec<&'a str>,
    id: Option<Id<'a>>,
    time: Option<Time>,
    masker: &'a Masker,
    notes: BodyNotes,
    written: usize,
}

impl Writer<'_> {
    fn value(&mut self, member: &Member) -> Result<Value> {
        self.written += 1;
        if self.written > MOST_VALUES {
            return Err(message!("learning-too-many-values", count = MOST_VALUES).into());
        }
        if let Some(text) = self.settled(member) {
            return Ok(text.into());
        }
        if let Some((subject, text)) = self.repeated(member) {
            self.notes.repeats.push((subject, member.pointer.clone()));
            return Ok(text.into());
        }
        match member.value {
            Value::Object(members) => self.object(member, members.len()),
            Value::Array(_) if self.holds_a_place(member) => self.list_with_call(member),
            Value::Array(items) => self.other_list(member, items.len()),
            _ => Ok(self.constant(member)),
        }
    }

    fn settled(&self, member: &Member) -> Option<String> {
        let is_here = |place: &Member| place.pointer == member.pointer;
        let inside = |part, placeholder: &str| self.around(member, part, placeholder).unwrap_or(placeholder.to_owned());
        let Places { name, arguments, id, time } = self.places;
        (is_here(arguments).then(|| arguments_placeholder(member)))
            .or_else(|| name.filter(|(place, _)| is_here(place)).map(|(_, name)| inside(name, "{tool}")))
            .or_else(|| self.id.filter(|_| id.is_some_and(is_here)).map(|id| inside(id.text, "{id}")))
            .or_else(|| self.time.filter(|_| time.is_some_and(is_here)).map(|time| time.placeholder()))
    }

    fn repeated(&self, member: &Member) -> Option<(LessonSubject, String)> {
        let arguments = || {
            let is_telling = self.arguments.as_object().is_some_and(|it| !it.is_empty());
            let could_be = (is_telling || call::is_named_as_arguments(member)) && !self.holds_a_place(member);
            (could_be && *arguments_in(member.value)? == *self.arguments).then(|| arguments_placeholder(member))
        };
        let name = || {
            let (_, name) = self.places.name?;
            let is_telling = name.contains(['_', '-']) || name.contains(char::is_uppercase);
            let is_name = member.value == name && (call::name_likeness(member) > 0 || member.ends_in("name"));
            self.around(member, name, "{tool}").filter(|_| is_telling || is_name)
        };
        let id = || {
            let id = self.id?;
            // Alone, the placeholder has one JSON type wherever it stands.
            let keeps_type = |text: &String| member.value.is_number() == (id.form == IdForm::Number && text == "{id}");
            let is_same = id.is_distinct()
                || id::is_named_as_id(member)
                    && member.key == self.places.id?.key
                    && member.value == self.places.id?.value;
            let other = || Id::of(member).filter(|other| other.form == id.form && id::is_of_one_request(member));
            let same = self.around(member, id.text, "{id}").filter(|_| is_same);
            same.or_else(|| self.around(member, other()?.text, "{id}")).filter(keeps_type)
        };
        let time = || Time::of(member).filter(|time| self.time.is_some_and(|own| own.is_at(time)));
        (arguments().map(|text| (LessonSubject::Arguments, text)))
            .or_else(|| id().map(|text| (LessonSubject::Id, text)))
            .or_else(|| name().map(|text| (LessonSubject::Tool, text)))
            .or_else(|| time().map(|time| (LessonSubject::Time, time.placeholder())))
    }

    fn around(&self, member: &Member, part: &str, placeholder: &str) -> Option<String> {
        constants::around(member.text()?, part, placeholder, self.masker)
    }

    fn holds_a_place(&self, member: &Member) -> bool {
        let Places { name, arguments, id, time } = *self.places;
        [name.map(|(place, _)| place), Some(arguments), id, time]
            .into_iter()
            .flatten()
            .any(|it| member.holds(&it.pointer))
    }

    fn object(&mut self, member: &Member, length: usize) -> Result<Value> {
        let is_data = length > MOST_CHILDREN && !self.holds_a_place(member);
        let mut children = if is_data { Vec::new() } else { member.children(self.masker) };
        // A template refuses this, as what YAML makes of a placeholder without quotes.
        if matches!(children.as_slice(), [only] if only.value.is_null() && Placeholder::named(only.key).is_some()) {
            children.clear();
        }
        if children.len() < length {
            self.notes.stand_ins.push(format!("{}/*", member.pointer));
        }
        children.iter().map(|child| Ok((child.key, self.value(child)?))).collect()
    }

    /// Of several calls, one stays.
    fn list_with_call(&mut self, list: &Member) -> Result<Value> {
        let mut items = list.children(self.masker);
        let is_of_calls = items.iter().all(|item| item.value.is_object());
        items.retain(|item| !is_of_calls || self.holds_a_place(item));
        items.iter().map(|item| self.value(item)).collect()
    }

    /// It lists the call again, or is a few plain values, or else is left empty.
    fn other_list(&mut self, list: &Member, length: usize) -> Result<Value> {
        let before = self.notes.lengths();
        let may_be_kept = !list.is_personal && !constants::holds_personal(list);
        let items = if may_be_kept { list.children(self.masker) } else { Vec::new() };
        let mut written = Vec::new();
        for item in items.iter().take(LONGEST_KEPT_LIST) {
            let known = self.notes.repeats.len();
            let value = self.value(item)?;
            let is_call = self.notes.repeats[known..].iter().any(|(subject, _)| *subject != LessonSubject::Time);
            match is_call && item.value.is_object() {
                true if written.is_empty() => return Ok(vec![value].into()),
                true => {
                    self.notes.truncate(before);
                    return Ok(vec![self.value(item)?].into());
                }
                false => written.push(value),
            }
        }
        let replaced = |[.., credentials, stand_ins]: [usize; 4]| credentials + stand_ins;
        if written.len() < length || replaced(self.notes.lengths()) > replaced(before) {
            self.notes.truncate(before);
            self.notes.stand_ins.push(list.pointer.clone());
            written.clear();
        }
        Ok(written.into())
    }

    fn constant(&mut self, member: &Member) -> Value {
        let BodyNotes { ids, credentials, stand_ins, .. } = &mut self.notes;
        let (places, value) = match constants::judge(member, &self.given, self.masker) {
            Constant::Kept => return member.value.clone(),
            Constant::Credential(value) => (credentials, value),
            Constant::StandIn(value) => (stand_ins, value),
            Constant::Id(key) => {
                let (text, own_key) = (member.text().unwrap_or_default(), constants::key_for(member));
                let mut keys =
                    [key, own_key.clone()].into_iter().chain((2..).map(|number| format!("{own_key}_{number}")));
                let key = keys.find(|key| ids.get(key).is_none_or(|known| known == text)).unwrap_or(own_key.clone());
                ids.insert(key.clone(), text.to_owned());
                return format!("{{ids.{key}}}").into();
            }
        };
        places.push(member.pointer.clone());
        value
    }
}

fn arguments_placeholder(member: &Member) -> String {
    if member.value.is_string() { "{arguments_text}" } else { "{arguments}" }.to_owned()
}
