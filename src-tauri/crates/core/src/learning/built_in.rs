//! Whether a request is in its platform's own envelope, and in which of its variants.

use serde_json::Value;

use super::{Evidence, Lesson, LessonItem, LessonSubject, call::Expected, lesson::listed};
use crate::{
    message,
    platforms::webhook::{CallsIn, Difference, DifferenceKind, Placeholder},
};

pub fn learn(evidence: &Evidence, body: &Value, lesson: &mut Lesson) {
    let Evidence { toolset, capture, .. } = *evidence;
    let Some(CallsIn { variant, matched, tools, .. }) = toolset.calls_in(evidence.tools, &capture.path, body) else {
        return;
    };
    let envelope = LessonItem::guessed(
        LessonSubject::Envelope,
        message!("learning-of", platform = toolset.platform.profile().label),
    );
    let Some((call, arguments)) = matched.calls.first().and_then(|call| Some((call, call.arguments.clone()?))) else {
        return lesson.items.push(envelope.in_doubt(message!("learning-no-call")));
    };
    let places = listed(matched.differences.iter().filter(|it| is_of_shape(it)).map(|it| &it.pointer));
    lesson.items.push(match places.is_empty() {
        true => envelope.proved(message!("learning-matches")),
        false => envelope.in_doubt(message!("learning-differs")).with([message!("learning-differs-at", code = places)]),
    });
    if !variant.is_empty() && call.name.is_some() {
        let item = LessonItem::guessed(LessonSubject::Variant, message!("learning-code", code = variant));
        lesson.items.push(item.proved(message!("learning-seen")));
        lesson.adoption.envelope_variant = Some(variant.to_owned());
    }

    let place_of = |is_it: fn(&Placeholder) -> bool| {
        matched.values.iter().find(|value| is_it(&value.placeholder)).map(|value| value.pointer.as_str())
    };
    let name = LessonItem::at(LessonSubject::Tool, place_of(|it| *it == Placeholder::Tool));
    let item = LessonItem::at(LessonSubject::Arguments, place_of(Placeholder::is_arguments));
    let Some(tool) = tools[0] else {
        let item = LessonItem { reason: message!("learning-unchecked"), ..item };
        return lesson.items.extend([name.in_doubt(message!("learning-not-your-tool")), item]);
    };
    let reason = if call.name.is_some() { message!("learning-tool-known") } else { message!("learning-tool-at-path") };
    let fits = Expected::of(tool).accepts(&arguments.into());
    lesson.items.extend([
        name.proved(reason).with([message!("learning-code", code = tool.name)]),
        if fits { item.proved(message!("learning-fit")) } else { item.in_doubt(message!("learning-misfit")) },
    ]);
}

/// A real request has more members than an envelope does, and other constants. Neither makes it another envelope.
pub fn is_of_shape(difference: &Difference) -> bool {
    matches!(difference.kind, DifferenceKind::OnlyOurs | DifferenceKind::Type { .. })
}
