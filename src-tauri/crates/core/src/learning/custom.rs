//! The envelope that a request shows, for a toolset whose user writes it.

use serde_json::Value;

use super::{
    ChosenPlaces, Evidence, LearnedEnvelope, Lesson, LessonItem, LessonStanding, LessonSubject,
    body::{self, BodyNotes, Places},
    call::LearnedCall,
    constants,
    id::{self, Id, Witnesses},
    lesson::listed,
    members::{Chooser, Member},
    reply, time,
};
use crate::{
    json::{self, JsonText},
    message,
    model::{Envelope, Escapes, Toolset},
    platforms::webhook::{Placeholder, has_white_space},
    signing::{Recipe, TimestampForm},
    wire::{HIDDEN, Header, Masker},
};

pub fn learn(evidence: &Evidence, body: &Value, choices: &ChosenPlaces, lesson: &mut Lesson) {
    let Evidence { capture, toolset, masker, .. } = *evidence;
    let current = toolset.envelope.clone().unwrap_or_default();
    let members = Member::all(body, masker);
    let mut chooser = Chooser::new(choices);
    chooser.usual = usual_places(toolset, body);

    let call = LearnedCall::find(evidence.tools, evidence.tool, &capture.path, &members, &mut chooser);
    let Some(arguments) = call.arguments.member else {
        return lesson.findings.push(message!("learning-no-arguments").warning());
    };
    let list = body::list_of_calls(arguments, body);
    let is_of_other_call = |member: &Member| {
        let inside =
            list.and_then(|(list, index, _)| Some((member.pointer.strip_prefix(list)?.strip_prefix('/')?, index)));
        inside.and_then(|(rest, index)| Some(rest.split_once('/')?.0 != index.to_string())).unwrap_or(false)
    };
    let is_name = |member: &Member| call.name.member.is_some_and(|name| name.pointer == member.pointer);
    let is_free = |it: &&Member| !arguments.holds(&it.pointer) && !is_name(it) && !is_of_other_call(it);
    let mut outside: Vec<_> = members.iter().filter(is_free).collect();

    let answer = evidence.reply.map_or_else(|| Err(message!("learning-no-reply")), reply::read);
    let answer_members = answer.as_ref().map(|answer| Member::all(answer, masker)).unwrap_or_default();
    let recipe = lesson.adoption.signing.clone().or_else(|| toolset.rules().recipe(toolset));
    let witnesses = Witnesses {
        signed: recipe.as_ref().and_then(|recipe| capture.id_by(recipe)),
        in_rows: reply::in_rows(&answer_members).filter_map(|(member, ..)| member.text()).collect(),
    };
    let id = id::find(&outside, arguments, body, &witnesses, &mut chooser);
    outside.retain(|member| id.member.is_none_or(|id| id.pointer != member.pointer));
    let time = time::find(&outside, recipe.as_ref().and_then(|recipe| capture.timestamp_by(recipe)), &mut chooser);

    let name = call.name.member.map(|member| {
        let (text, tool) = (member.text().unwrap_or_default(), call.tool.map(|tool| tool.name.as_str()));
        (member, tool.filter(|name| text.contains(name)).unwrap_or(text))
    });
    let places = Places { name, arguments, id: id.member, time: time.member };
    let (template, notes) = match body::write(&members[0], &places, masker) {
        Ok(written) => written,
        Err(error) => return lesson.findings.push(error.message.warning()),
    };

    let own_id = id.member.and_then(Id::of);
    let is_signed = lesson.item(LessonSubject::Signature).is_some_and(|item| item.standing == LessonStanding::Proved);
    if let Some(recipe) = recipe.filter(|_| is_signed) {
        let repeating = repeating_body(recipe.clone(), evidence, own_id, time.member.and_then(Member::text));
        if repeating != recipe {
            lesson.items[0] = super::sender::item_of(&repeating).proved(message!("learning-reproduced"));
            lesson.adoption.signing = Some(repeating);
        }
    }

    let rules = answer.as_ref().map_err(|absence| lesson.findings.push(absence.clone().note())).ok().map(|_| {
        let (rules, items) =
            reply::learn(&answer_members, id.member.and_then(Member::text), &current, masker, &mut chooser);
        lesson.items.extend(items);
        rules
    });
    let has_rows = rules.as_ref().map_or(current.rows.is_some(), |rules| rules.rows.is_some());
    let listed_calls = list.and_then(|(list, ..)| body.pointer(list)?.as_array());
    if let Some(calls) = listed_calls.filter(|calls| calls.len() > 1 && !has_rows) {
        lesson.findings.push(message!("learning-calls-need-rows", count = calls.len()).note());
    }

    let is_worth_a_line = |item: &LessonItem| item.subject != LessonSubject::Time || item.candidates.len() > 1;
    let items = [call.name.item, call.arguments.item, id.item, time.item].into_iter().filter(is_worth_a_line);
    lesson.items.extend(items.map(|item| with_repeats(item, &notes)));
    lesson.findings.extend(call.findings.into_iter().chain(chooser.findings));

    let content_type = capture.header("content-type").map(|header| header.value.trim().to_owned());
    let content_type = content_type.filter(|text| is_media_type(text) && !masker.for_definitions().finds_secret(text));
    let (escapes, item) = escapes_of(&json::decode(&capture.body), body, current.escapes);
    let shown_type = content_type.as_ref().unwrap_or(&current.content_type);
    lesson.items.push(item.with([message!("learning-code", code = shown_type)]));

    let id_form = own_id.or_else(|| Id::inside(witnesses.signed?)).map(|id| id.form);
    let body = JsonText::pretty(&template);
    lesson.adoption.envelope = Some(LearnedEnvelope { body, content_type, escapes, id_form, reply: rules });
    tell_of_constants(notes, lesson);

    let adopted = lesson.adoption.applied_to(toolset.clone());
    let is_replaced =
        current.body != Envelope::default().body && adopted.envelope.as_ref().is_some_and(|it| it.body != current.body);
    lesson.findings.extend(is_replaced.then(|| message!("learning-replaces-body").note()));
    lesson.findings.extend(adopted.envelope_findings());
}

/// Where the toolset's own envelope has each subject, if the request has its shape.
fn usual_places(toolset: &Toolset, body: &Value) -> ChosenPlaces {
    let matched = toolset.envelope.as_ref().and_then(|_| toolset.match_as_sent(None, body)).unwrap_or_default();
    let fits = !matched.differences.iter().any(super::built_in::is_of_shape);
    // Of a subject's places, the first counts. Any body has the shape of bare arguments, so that says nothing.
    let places = matched.values.into_iter().rev().filter(|it| fits && !it.pointer.is_empty()).filter_map(|it| {
        let subject = match it.placeholder {
            Placeholder::Tool => LessonSubject::Tool,
            Placeholder::Arguments | Placeholder::ArgumentsText => LessonSubject::Arguments,
            Placeholder::Id => LessonSubject::Id,
            Placeholder::Timestamp(_) => LessonSubject::Time,
            _ => return None,
        };
        Some((subject, Some(it.pointer)))
    });
    places.collect()
}

/// The recipe with the headers that repeat the body's id or time, written so that they go on repeating it.
fn repeating_body(mut recipe: Recipe, evidence: &Evidence, id: Option<Id>, time: Option<&str>) -> Recipe {
    let Evidence { capture, masker, .. } = *evidence;
    let with_id = |text: &str, masker: &Masker| constants::around(text, id?.text, "{id}", masker);
    if let Some(labelled) = capture.id_by(&recipe).and_then(|sent| with_id(sent, masker)) {
        let templates = recipe.headers.iter_mut().map(|header| &mut header.value).chain([&mut recipe.signed]);
        templates.for_each(|template| *template = template.replace("{id}", &labelled));
    }
    let signed_time = capture.timestamp_by(&recipe);
    for Header { name, value } in &capture.headers {
        let of_id = with_id(value, masker).filter(|_| id.is_some_and(|id| id.is_distinct()));
        let is_time = time == Some(value) && signed_time.is_none_or(|signed| signed == value);
        let is_new = !recipe.headers.iter().any(|known| known.name.eq_ignore_ascii_case(name));
        let Some(template) = of_id.or(is_time.then(|| "{timestamp}".to_owned())).filter(|_| is_new) else { continue };
        if template == "{timestamp}" {
            recipe.timestamp = TimestampForm::of(value);
        }
        recipe.headers.push(Header::new(name, template));
    }
    recipe
}

fn with_repeats(item: LessonItem, notes: &BodyNotes) -> LessonItem {
    let others = listed(notes.repeats.iter().filter(|(subject, _)| *subject == item.subject).map(|(_, place)| place));
    item.with((!others.is_empty()).then(|| message!("learning-also-at", code = others)))
}

fn tell_of_constants(BodyNotes { ids, credentials, stand_ins, .. }: BodyNotes, lesson: &mut Lesson) {
    if !ids.is_empty() {
        let item = LessonItem::guessed(LessonSubject::Ids, message!("learning-code", code = listed(ids.keys())));
        lesson.items.push(item.with([message!("learning-ids-kept")]));
    }
    if !credentials.is_empty() {
        lesson.findings.push(message!("learning-credentials-emptied", places = listed(credentials)).warning());
    }
    if !stand_ins.is_empty() {
        lesson.findings.push(message!("learning-stand-ins", places = listed(stand_ins)).note());
    }
    lesson.adoption.ids = ids;
}

fn is_media_type(text: &str) -> bool {
    text.len() <= 100 && !text.contains(HIDDEN) && text.replace("; ", ";").parse::<mime::Mime>().is_ok()
}

/// The escapes that write the body's own bytes again. Where several do, the toolset's stay.
fn escapes_of(sent: &str, body: &Value, current: Escapes) -> (Escapes, LessonItem) {
    let fitting = Escapes::reproducing(sent);
    let nearest = if sent.is_ascii() && !body.to_string().is_ascii() { Escapes::Ascii } else { current };
    let escapes = if fitting.contains(&current) { current } else { fitting.first().copied().unwrap_or(nearest) };
    let text = match escapes {
        Escapes::Minimal => message!("learning-escapes-minimal"),
        Escapes::Ascii => message!("learning-escapes-ascii"),
        Escapes::Dotnet => message!("learning-escapes-dotnet"),
    };
    let remark = match fitting.len() {
        0 => Some(message!("learning-escapes-other")),
        1 => None,
        _ => Some(message!("learning-escapes-unseen")),
    };
    let proof = (fitting.len() == 1).then(|| message!("learning-same-bytes"));
    let remarks = remark.into_iter().chain(has_white_space(sent).then(|| message!("learning-white-space")));
    (escapes, LessonItem::guessed(LessonSubject::Writing, text).proved(proof).with(remarks))
}
