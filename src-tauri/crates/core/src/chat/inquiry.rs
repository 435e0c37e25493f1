//! One question to a model as a pure step: the request out, its outcome in, and then an end or a wait.

use std::{sync::Arc, time::Duration};

use indexmap::IndexSet;
use jiff::Timestamp;

use super::{
    Asked, ChosenCall, ModelChoice, ModelFault, ModelPrompt, Offer, RefusedDefinition,
    choice::Transcript,
    complaint::{Cause, Complaint, is_page},
    protocol::{Returned, Stop, Turn},
    refusal,
    waiting::wait,
};
use crate::{
    Finding, Message, Problem, ProblemKind, Result,
    excerpt::excerpt,
    json::{self, JsonText},
    limits, message,
    model::{CallResult, Exchange, FailedStep, Failure, Model, OpenModel, SecretKind},
    wire::{Fingerprint, Masker, OutgoingRequest, PreparedRequest, RedactedRequest, Reply, Secrets},
};

const NOT_RUN: &str = "The user did not run this call.";
const NO_TEXT: &str = "The tool returned nothing.";
const QUOTED_CHARS: usize = 600;
const NAMED_TOOLS: usize = 5;

pub struct Inquiry<'a> {
    model: &'a Model,
    secrets: Secrets,
    offer: &'a Offer,
    transcript: Transcript,
    masker: Masker,
    /// For what is judged or sent on, where a key that is a word such as `none` is only that word.
    data_masker: Masker,
    waits: u32,
}

pub enum Next {
    Done(Box<Asked>),
    /// Then send the same request again.
    Wait {
        duration: Duration,
        note: Message,
    },
}

/// A [`ModelFault`] before it is masked.
struct Setback {
    error: Problem,
    is_lasting: bool,
    refused: Vec<RefusedDefinition>,
    turn: Turn,
}

impl Setback {
    fn lasting(message: Message) -> Self {
        Self {
            error: message.because(ProblemKind::Failed),
            is_lasting: true,
            refused: Vec::new(),
            turn: Turn::default(),
        }
    }

    fn passing(message: Message) -> Self {
        Self { is_lasting: false, ..Self::lasting(message) }
    }
}

impl<'a> Inquiry<'a> {
    pub fn new(model: &'a OpenModel, offer: &'a Offer, prompt: &ModelPrompt) -> Result<Self> {
        if prompt.text.trim().is_empty() {
            return Err(Problem::from(message!("chat-prompt-missing")).in_field("prompt"));
        }
        let system = Some(prompt.system.clone()).filter(|system| !system.trim().is_empty());
        let messages = vec![offer.api().protocol().user_message(&prompt.text)];
        Self::of(model, offer, Transcript { api: offer.api(), system, messages, calls: Vec::new() })
    }

    /// Gives the model the result of each call that it chose. The APIs want one for each, also for one that was not run.
    pub fn follow_up(
        model: &'a OpenModel,
        offer: &'a Offer,
        choice: &ModelChoice,
        results: &[Option<CallResult>],
    ) -> Result<Self> {
        let before = choice.transcript.as_ref().and_then(|text| serde_json::from_str(text.as_str()).ok());
        let mut transcript: Transcript = before.ok_or_else(|| message!("chat-no-calls-waiting"))?;
        let calls = std::mem::take(&mut transcript.calls);
        let returned = calls.iter().enumerate().map(|(index, call)| match results.get(index) {
            Some(Some(result)) => {
                let text = result.model_text.as_deref().filter(|text| !text.trim().is_empty());
                Returned { call, text: text.unwrap_or(NO_TEXT), is_failure: !result.ok }
            }
            _ => Returned { call, text: NOT_RUN, is_failure: true },
        });
        transcript.messages.extend(transcript.api.protocol().result_messages(&Vec::from_iter(returned)));
        Self::of(model, offer, transcript)
    }

    fn of(OpenModel { model, key }: &'a OpenModel, offer: &'a Offer, transcript: Transcript) -> Result<Self> {
        if offer.api() != model.api || transcript.api != model.api {
            return Err(message!("chat-model-changed").into());
        }
        let secrets: Secrets = key.iter().map(|key| (SecretKind::Credential, key.clone())).collect();
        let masker = Masker::new(&secrets);
        let data_masker =
            masker.for_definitions().and(Arc::new(key.iter().flat_map(Fingerprint::of_model_key).collect()));
        Ok(Self { model, secrets, offer, transcript, masker, data_masker, waits: 0 })
    }

    pub fn request(&self, now: Timestamp) -> Result<PreparedRequest> {
        let (protocol, secrets) = (self.model.api.protocol(), &self.secrets);
        let Transcript { system, messages, .. } = &self.transcript;
        let head = protocol.body(&self.model.name, system.as_deref(), messages).to_string();
        let body = format!(r#"{},"tools":{}}}"#, &head[..head.len() - 1], self.offer.json());
        let url = self.model.url(&protocol.path(&self.model.name))?;
        let mut request = RedactedRequest::new("POST", url.as_str()).body("application/json", body);
        for (name, value) in protocol.headers() {
            request = request.header(*name, *value);
        }
        if !secrets.is_empty() {
            request = request.authenticated(&protocol.auth());
        }
        OutgoingRequest::unsigned(request, limits::MODEL_TIMEOUT_S).prepare(secrets, now)
    }

    /// `exchange` is the record of `outcome`, not yet masked.
    pub fn next(&mut self, outcome: &Result<Reply, Failure>, exchange: Exchange, now: Timestamp) -> Next {
        let read = match outcome {
            Err(failure) => Err(unanswered(failure)),
            Ok(reply) => {
                let body = reply.text().and_then(|text| json::parse_reply(&text).ok());
                match Complaint::of(reply, body.as_ref()) {
                    Some(complaint) => {
                        let duration = wait(reply, &complaint, self.waits, now);
                        let setback = self.complained(reply, &complaint, duration);
                        if let Some(note) = self.note_of_wait(&setback, duration) {
                            self.waits += 1;
                            return Next::Wait { duration, note };
                        }
                        Err(setback)
                    }
                    None => (body.and_then(|body| self.model.api.protocol().read(&body)))
                        .ok_or_else(|| self.not_the_api(reply)),
                }
            }
        };
        let (time_ms, exchange) = (exchange.timings.total_ms(), self.masker.masked_exchange(exchange));
        Next::Done(Box::new(match read {
            Ok(mut turn) => match turn.stop.take() {
                None => Asked::Chose { choice: self.choice(turn, time_ms, exchange) },
                Some(stop) => {
                    let setback = Setback { turn, ..Setback::passing(stopped(stop)) };
                    Asked::Failed { fault: self.fault(setback, time_ms, exchange) }
                }
            },
            Err(setback) => Asked::Failed { fault: self.fault(setback, time_ms, exchange) },
        }))
    }

    fn not_the_api(&self, reply: &Reply) -> Setback {
        let (url, api, status) = (&reply.requested, self.model.api.label(), reply.status);
        let got = if is_page(reply) { "page" } else { "other" };
        Setback::lasting(message!("chat-wrong-url", url = url, api = api, status = status, got = got))
    }

    fn complained(&self, reply: &Reply, complaint: &Complaint, wait: Duration) -> Setback {
        if let Some(location) = reply.redirect() {
            return Setback::lasting(message!("chat-redirect", location = location));
        }
        let (status, model) = (complaint.status, &self.model.name);
        let words = if complaint.words.is_empty() { format!("HTTP {status}") } else { quoted(&complaint.words) };
        let cause = complaint.cause();
        // An error about the model's own call names a tool too.
        let refused = if cause == Cause::MalformedCall { Vec::new() } else { refusal::refused(self.offer, complaint) };
        if !refused.is_empty() {
            let names = IndexSet::<&str>::from_iter(refused.iter().map(|it| &*it.tool.name));
            let (count, more) = (names.len(), (names.len() > NAMED_TOOLS).then_some("…"));
            let tools = Vec::from_iter(names.into_iter().take(NAMED_TOOLS).chain(more)).join(", ");
            let first = &refused[0].finding.message.args["words"];
            let message = message!("chat-definitions-refused", tools = tools, count = count, words = first);
            return Setback { refused, ..Setback::lasting(message) };
        }
        match cause {
            Cause::Key | Cause::Forbidden if self.secrets.is_empty() && (status == 401 || !is_page(reply)) => {
                Setback::lasting(message!("chat-key-missing", words = words))
            }
            Cause::Key => Setback::lasting(message!("chat-key-wrong", words = words)),
            Cause::Forbidden => Setback::lasting(message!("chat-forbidden", words = words)),
            Cause::Quota => Setback::lasting(message!("chat-quota", words = words)),
            Cause::RateLimit | Cause::Overload if wait.as_secs() > limits::MODEL_WAIT_S => {
                let (minutes, limit) = (wait.as_secs().div_ceil(60), limits::MODEL_WAIT_S / 60);
                Setback::lasting(message!("chat-wait-too-long", minutes = minutes, limit = limit, words = words))
            }
            Cause::RateLimit => Setback::lasting(message!("chat-rate-limit", count = self.waits + 1, words = words)),
            Cause::Overload => Setback::lasting(message!("chat-overloaded", count = self.waits + 1, words = words)),
            Cause::Context => {
                // Where the prompt is most of the request, another may fit.
                let said: usize = self.transcript.messages.iter().map(|message| message.to_string().len()).sum();
                let setback = Setback::lasting(message!("chat-context", words = words));
                Setback { is_lasting: said < self.offer.json().len(), ..setback }
            }
            Cause::Model => Setback::lasting(message!("chat-model-unknown", model = model, words = words)),
            Cause::NoToolSupport => Setback::lasting(message!("chat-no-tool-support", model = model, words = words)),
            Cause::MalformedCall => Setback::passing(message!("chat-call-malformed", words = words)),
            Cause::Declined => Setback::passing(message!("chat-declined", words = words)),
            Cause::Url => self.not_the_api(reply),
            Cause::Request if is_page(reply) => self.not_the_api(reply),
            Cause::Server => Setback::passing(message!("chat-server-error", words = words)),
            Cause::Request => Setback::lasting(message!("chat-request-refused", words = words)),
        }
    }

    fn note_of_wait(&self, setback: &Setback, duration: Duration) -> Option<Message> {
        let (seconds, attempt, attempts) = (duration.as_secs_f64().ceil(), self.waits + 2, limits::MODEL_WAITS + 1);
        let cause = match setback.error.code() {
            _ if self.waits == limits::MODEL_WAITS => return None,
            "chat-rate-limit" => "limit",
            "chat-overloaded" => "overload",
            _ => return None,
        };
        Some(message!("chat-waiting", cause = cause, seconds = seconds, attempt = attempt, attempts = attempts))
    }

    fn choice(&self, turn: Turn, time_ms: f64, exchange: Exchange) -> ModelChoice {
        let Turn { message, text, calls, usage, .. } = turn;
        let chosen = calls.iter().map(|call| self.masked_call(self.offer.check(call))).collect();
        let transcript = (!calls.is_empty()).then(|| {
            let Transcript { api, system, messages, .. } = &self.transcript;
            let messages = messages.iter().cloned().chain([message]).collect();
            let whole = Transcript { api: *api, system: system.clone(), messages, calls };
            let mut text = JsonText(serde_json::to_string(&whole).expect("JSON values have string keys"));
            self.data_masker.mask_json(&mut text);
            text
        });
        let text = self.masker.mask(&text).into_owned();
        ModelChoice { calls: chosen, text, usage, time_ms, exchange, transcript }
    }

    fn masked_call(&self, mut call: ChosenCall) -> ChosenCall {
        let masker = &self.data_masker;
        masker.mask_in_place(&mut call.name);
        masker.mask_json(&mut call.arguments);
        call.problems.iter_mut().for_each(|problem| mask_finding(masker, problem));
        call
    }

    fn fault(&self, setback: Setback, time_ms: f64, exchange: Exchange) -> ModelFault {
        let Setback { mut error, is_lasting, mut refused, turn } = setback;
        error.message = self.masker.masked_message(error.message);
        refused.iter_mut().for_each(|refused| mask_finding(&self.masker, &mut refused.finding));
        let text = self.masker.mask(&turn.text).into_owned();
        ModelFault { error, is_lasting, refused, text, usage: turn.usage, time_ms, exchange }
    }
}

fn unanswered(failure: &Failure) -> Setback {
    let mut error = failure.clone().into_error();
    if let (FailedStep::Timeout, Some(seconds)) = (failure.step, failure.message.args.get("seconds")) {
        error.message = message!("chat-timeout", seconds = seconds);
    }
    let is_lasting = !failure.was_answered() && failure.step != FailedStep::Transfer;
    Setback { error, is_lasting, refused: Vec::new(), turn: Turn::default() }
}

fn stopped(stop: Stop) -> Message {
    match stop {
        Stop::CutOff(words) => message!("chat-cut-off", words = quoted(&words)),
        Stop::Declined(words) => message!("chat-declined", words = quoted(&words)),
        Stop::MalformedCall(words) => message!("chat-call-malformed", words = quoted(&words)),
        Stop::Other(words) => message!("chat-stopped", words = quoted(&words)),
    }
}

fn mask_finding(masker: &Masker, finding: &mut Finding) {
    finding.message.args.values_mut().chain(&mut finding.pointer).for_each(|text| masker.mask_in_place(text));
}

/// A server's words, on one line and not too long.
pub(super) fn quoted(words: &str) -> String {
    excerpt(&Vec::from_iter(words.split_whitespace()).join(" "), QUOTED_CHARS)
}
