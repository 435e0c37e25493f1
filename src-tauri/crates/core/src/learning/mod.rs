//! From one real request, what a toolset needs in order to send the same: its recipe, its auth and its envelope.

mod adoption;
mod body;
mod built_in;
mod call;
mod constants;
mod custom;
mod id;
mod lesson;
mod members;
mod reply;
mod sender;
mod time;

pub use adoption::{Adoption, LearnedEnvelope, ReplyRules};
pub(crate) use constants::is_stand_in;
pub use lesson::{ChosenPlaces, Lesson, LessonCandidate, LessonItem, LessonStanding, LessonSubject};
use serde_json::Value;

use crate::{
    Result,
    diagnosis::{CapturedRequest, SignatureDiagnosis},
    json::{self, JsonText},
    message,
    model::{FoundSecret, Secret, Tool, Toolset},
    platforms::{Setting, http::template::UrlTemplate},
    wire::Masker,
};

/// All that a lesson is drawn from.
pub struct Evidence<'a> {
    pub capture: &'a CapturedRequest,
    /// The handler's reply: its body, or all of it as raw HTTP.
    pub reply: Option<&'a str>,
    pub toolset: &'a Toolset,
    pub tools: &'a [&'a Tool],
    /// The one that the user named, or else [`called_tool`].
    pub tool: Option<&'a Tool>,
    pub signing: Option<&'a FoundSecret>,
    pub previous_signing: Option<&'a Secret>,
    pub credential: Option<&'a FoundSecret>,
    /// It knows every secret of the toolset.
    pub masker: &'a Masker,
}

/// The diagnosis of the request's signature, and all that follows from it.
pub fn learn(evidence: &Evidence, choices: &ChosenPlaces) -> (SignatureDiagnosis, Lesson) {
    let toolset = evidence.toolset;
    let mut lesson = Lesson::default();
    let diagnosis = sender::learn(evidence, &mut lesson);
    match body_of(evidence.capture) {
        _ if toolset.webhook().is_none() => {}
        Ok(body) if writes_own_envelope(toolset) => custom::learn(evidence, &body, choices, &mut lesson),
        Ok(body) => built_in::learn(evidence, &body, &mut lesson),
        // A platform's own GET has no body, and the signature is still worth its verdict.
        Err(_) if evidence.capture.body.is_empty() && !writes_own_envelope(toolset) => {}
        Err(error) if error.code() == "learning-body-not-json" => lesson.findings.push(error.message.warning()),
        Err(error) => lesson.findings.extend([message!("learning-body-unread").warning(), error.message.warning()]),
    }
    let is_offered = |subject: &&LessonSubject| lesson.item(**subject).is_some_and(|item| !item.candidates.is_empty());
    let unused = choices.keys().filter(|subject| !is_offered(subject)).filter_map(|subject| choices[subject].as_ref());
    let unused: Vec<_> = unused.map(|place| message!("learning-place-unused", place = place).warning()).collect();
    lesson.findings.extend(unused);
    lesson.conclude(toolset);
    (diagnosis, lesson)
}

/// The tool that the request calls, whose own secret may have signed it.
pub fn called_tool<'a>(
    toolset: &Toolset,
    tools: &[&'a Tool],
    capture: &CapturedRequest,
    choices: &ChosenPlaces,
) -> Option<&'a Tool> {
    let in_body = body_of(capture).ok().and_then(|body| match writes_own_envelope(toolset) {
        true => call::tool_in(tools, &capture.path, &body, choices),
        false => toolset.calls_in(tools, &capture.path, &body)?.tools.into_iter().flatten().next(),
    });
    let is_called =
        |tool: &Tool| UrlTemplate::new(&toolset.own_url(tool)).has_path(&capture.path) && !tool.url.is_empty();
    in_body.or_else(|| only(tools.iter().copied().filter(|tool| is_called(tool))))
}

fn writes_own_envelope(toolset: &Toolset) -> bool {
    toolset.platform.profile().settings.contains(&Setting::Envelope)
}

/// An error never quotes the body.
fn body_of(capture: &CapturedRequest) -> Result<Value> {
    match JsonText(json::decode(&capture.body).into_owned()).parse() {
        Ok(body) if (body.is_object() || body.is_array()) && !capture.body.trim_ascii().is_empty() => Ok(body),
        Err(error) if json::is_past_limit(&error) || error.code() == "json-too-large" => Err(error),
        _ => Err(message!("learning-body-not-json").into()),
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
