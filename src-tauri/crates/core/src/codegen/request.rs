//! Where a handler finds each part of a call, and how it treats one that is old or repeated.

use serde::Serialize;

use super::{
    Subject,
    expressions::{self, Path, Writer, time_pattern},
};
use crate::{
    model::IdForm,
    platforms::{
        ToolField,
        webhook::{BodyTemplate, Placeholder, Segment, SignedTime, TemplateNode, TemplateSlot, TimeForm, Unpublished},
    },
    signing::TimestampForm,
};

const FRESH_FOR_MINUTES: u32 = 5;
/// How long ids are kept where no signed time ends a request's life.
const DAY_MINUTES: u32 = 24 * 60;

/// Its expressions read `event`, the parsed body, and where the reply has rows also `call`, one of `calls`.
#[derive(Serialize)]
pub(super) struct Request {
    method: String,
    /// Without one the arguments are in the query.
    has_body: bool,
    is_object: bool,
    /// The body has more than the arguments.
    has_event: bool,
    has_private_data: bool,
    calls: Option<String>,
    tool: Option<String>,
    id: Option<String>,
    arguments: String,
    tenant: Option<Tenant>,
    time: Option<Time>,
    repeats: Option<Repeats>,
}

#[derive(Serialize)]
struct Tenant {
    variable: String,
    default: String,
    value: String,
    in_each_call: bool,
}

#[derive(Serialize)]
struct Time {
    /// In the body. Otherwise it is the signature's.
    value: Option<String>,
    form: TimestampForm,
    /// Seconds and milliseconds are both taken.
    either_unit: bool,
    fresh_for_minutes: u32,
}

#[derive(Serialize)]
struct Repeats {
    /// A repeat gets the first result. Otherwise it is refused.
    are_answered: bool,
    kept_for_minutes: u32,
}

/// What an expression starts from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    /// This expression for the whole body. Of several calls the first is read.
    Body(&'static str),
    /// `call` for what is in the list of calls, and `event` for the rest.
    Call,
}

impl Subject<'_> {
    pub(super) fn request(&self, writer: &mut Writer) -> Request {
        let body = &self.bodies[0];
        let start = if self.envelope.rows.is_some() { Start::Call } else { Start::Body("event") };
        let arguments = self.value(writer, start, Placeholder::is_arguments).unwrap_or_default();
        let may_be_text = self.bodies.iter().any(|body| body.has(&Placeholder::ArgumentsText));
        let has_method = self.toolset.platform.profile().has(ToolField::Method);
        Request {
            // A template may name it in code.
            method: Some(self.tool.http.verb())
                .filter(|verb| has_method && verb.bytes().all(|letter| letter.is_ascii_uppercase()))
                .unwrap_or_else(|| "POST".to_owned()),
            has_body: self.has_body(),
            is_object: matches!(body.0, TemplateNode::Object(_)) || body.has(&Placeholder::Arguments) && is_bare(body),
            has_event: !is_bare(body),
            has_private_data: body.has(&Placeholder::PrivateData),
            calls: self.envelope.rows.as_ref().map(|_| match calls_in(body) {
                Some(list) => writer.first_of(&[Path { variable: "event", steps: expressions::steps(&body.0, &list) }]),
                None => "[event]".to_owned(),
            }),
            tool: self.value(writer, start, |it| *it == Placeholder::Tool),
            // With any text around it, since that is what a row repeats.
            id: place(body, start, |it| *it == Placeholder::Id).map(|(_, path)| writer.first_of(&[path])),
            arguments: if may_be_text { writer.call("unpacked", &arguments) } else { arguments },
            tenant: self.tenant(writer, start),
            time: self.time(writer),
            repeats: self.repeats(),
        }
    }

    /// A placeholder's value, from wherever any form of the body has it.
    pub(super) fn value(
        &self,
        writer: &mut Writer,
        start: Start,
        is_wanted: impl Fn(&Placeholder) -> bool + Copy,
    ) -> Option<String> {
        let (slots, mut paths): (Vec<_>, Vec<_>) =
            self.bodies.iter().filter_map(|body| place(body, start, is_wanted)).unzip();
        paths.dedup();
        let pattern = self.pattern(slots.first()?, is_wanted);
        let whole = writer.first_of(&paths);
        Some(writer.part(whole, &pattern))
    }

    /// Matches a slot's string, and captures the wanted placeholder.
    fn pattern(&self, slot: &TemplateSlot, is_wanted: impl Fn(&Placeholder) -> bool) -> String {
        let is_alone = slot.placeholders().count() == 1;
        let wanted = slot.segments.iter().position(|it| matches!(it, Segment::Placeholder(it) if is_wanted(it)));
        // A name or an id of the toolset can be any text, so one is found only where its neighbours are known.
        let wants_any_text = slot.placeholders().any(|it| is_wanted(it) && matches!(it, Placeholder::Ids(_)));
        let piece = |(index, segment): (usize, &Segment)| {
            let is_captured = wanted == Some(index);
            let pattern = match segment {
                Segment::Text(text) => regex::escape(text),
                Segment::Placeholder(placeholder) => match placeholder {
                    _ if is_alone => ".*".to_owned(),
                    Placeholder::Id => id_pattern(self.envelope.id_form).to_owned(),
                    Placeholder::Timestamp(form) => time_pattern(self.time_form(*form)).to_owned(),
                    Placeholder::ArgumentsText => "[{].*[}]".to_owned(),
                    Placeholder::Tool if is_captured || wants_any_text => regex::escape(&self.tool.name),
                    Placeholder::Ids(key) if wants_any_text && !is_captured => {
                        regex::escape(self.toolset.ids.get(key).map_or("", String::as_str))
                    }
                    _ if wanted.is_some_and(|wanted| index < wanted) => ".*?".to_owned(),
                    _ => ".*".to_owned(),
                },
            };
            if is_captured { format!("({pattern})") } else { pattern }
        };
        slot.segments.iter().enumerate().map(piece).collect()
    }

    fn tenant(&self, writer: &mut Writer, start: Start) -> Option<Tenant> {
        let id = self.toolset.tenant(self.tool)?;
        let is_tenant = |it: &Placeholder| matches!(it, Placeholder::Ids(key) if key == id.key);
        Some(Tenant {
            variable: id.key.to_uppercase(),
            default: writer.runtime.text(&self.toolset.id(&id)),
            value: self.value(writer, start, is_tenant)?,
            in_each_call: place(&self.bodies[0], start, is_tenant)?.1.variable == "call",
        })
    }

    fn time(&self, writer: &mut Writer) -> Option<Time> {
        let recipe = self.toolset.signing_recipe(Some(self.tool))?;
        let (value, form) = if self.toolset.clock(self.tool) == SignedTime::Body {
            let form_of = |it: &Placeholder| if let Placeholder::Timestamp(form) = it { Some(*form) } else { None };
            let (start, is_time) = (Start::Body("event"), |it: &Placeholder| form_of(it).is_some());
            let form = place(&self.bodies[0], start, is_time)?.0.placeholders().find_map(form_of)?;
            (self.value(writer, start, is_time), self.time_form(form))
        } else {
            (None, recipe.header_with("{timestamp}").map(|_| recipe.timestamp)?)
        };
        let either_unit = self.has_unknown_unit() && value.is_none() && form != TimestampForm::Iso8601;
        Some(Time { value, form, either_unit, fresh_for_minutes: self.fresh_for_minutes() })
    }

    pub(super) fn has_unknown_unit(&self) -> bool {
        self.toolset.webhook().and_then(|webhook| webhook.unpublished()) == Some(Unpublished::TimestampUnit)
    }

    fn time_form(&self, form: TimeForm) -> TimestampForm {
        match form {
            TimeForm::AsSigned => self.toolset.rules().recipe(self.toolset).map(|it| it.timestamp).unwrap_or_default(),
            TimeForm::Fixed(form) | TimeForm::Text(form) => form,
            TimeForm::Dotnet => TimestampForm::Iso8601,
        }
    }

    fn retried_for_minutes(&self) -> Option<u32> {
        self.toolset.retry_window_s(self.tool).map(|seconds| seconds.div_ceil(60))
    }

    /// A retry is signed anew, but the time in its body stays that of the first attempt.
    fn fresh_for_minutes(&self) -> u32 {
        let lateness = self.retried_for_minutes().filter(|_| self.toolset.clock(self.tool) == SignedTime::Body);
        FRESH_FOR_MINUTES + lateness.unwrap_or(0)
    }

    fn repeats(&self) -> Option<Repeats> {
        let retried = self.retried_for_minutes();
        let kept_for_minutes = match self.toolset.clock(self.tool) {
            // A sender's clock may be as far ahead as it may be behind.
            SignedTime::Header | SignedTime::Body => retried.unwrap_or(0) + 2 * self.fresh_for_minutes(),
            _ => DAY_MINUTES.max(retried.unwrap_or(0) + FRESH_FOR_MINUTES),
        };
        // No status could refuse one row.
        let are_answered = retried.is_some() || self.envelope.rows.is_some();
        self.toolset.sends_call_id(self.tool).then_some(Repeats { are_answered, kept_for_minutes })
    }
}

/// The body is one placeholder and nothing else.
fn is_bare(body: &BodyTemplate) -> bool {
    matches!(&body.0, TemplateNode::Filled(segments) if segments.len() == 1)
}

/// Points at the list whose ids the rows repeat.
fn calls_in(body: &BodyTemplate) -> Option<String> {
    body.slot_of(|it| *it == Placeholder::Id)?.each_call
}

/// The slot to read a placeholder from: one in the list of calls if there is any, and one that has it alone if possible.
fn place(
    body: &BodyTemplate,
    start: Start,
    is_wanted: impl Fn(&Placeholder) -> bool,
) -> Option<(TemplateSlot<'_>, Path)> {
    let calls = calls_in(body);
    let holding = body.slots().into_iter().filter(|slot| slot.placeholders().any(&is_wanted));
    let slot = match is_wanted(&Placeholder::Id) {
        true => body.slot_of(&is_wanted)?,
        false => holding.min_by_key(|slot| (slot.each_call != calls, slot.each_call.is_some(), slot.segments.len()))?,
    };
    let mut steps = expressions::steps(&body.0, &slot.pointer);
    let variable = match (start, &calls) {
        (Start::Body(variable), _) => variable,
        (Start::Call, _) if slot.each_call != calls => "event",
        (Start::Call, list) => {
            // The list's own steps, and the index of its first item.
            steps.drain(..list.as_ref().map_or(0, |list| list.split('/').count()));
            "call"
        }
    };
    Some((slot, Path { variable, steps }))
}

fn id_pattern(form: IdForm) -> &'static str {
    match form {
        IdForm::Uuid => "[0-9A-Fa-f-]{36}",
        IdForm::Ulid => "[0-9A-Za-z]{26}",
        IdForm::Digits | IdForm::Number => "[0-9]+",
    }
}
