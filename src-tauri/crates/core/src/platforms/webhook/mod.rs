//! The one implementation of a platform that posts JSON to a webhook. An [`Envelope`] says what differs.

mod check;
mod escapes;
mod matching;
mod reading;
mod repeats;
mod template;
mod writing;

use std::borrow::Cow;

pub use check::check_tool;
pub use escapes::has_white_space;
pub use matching::{CallsIn, Difference, DifferenceKind, Matched, MatchedCall, MatchedValue};
pub use reading::{CallFault, ReplyValues, text_of};
pub use repeats::SignedTime;
use serde::Deserialize;
pub use template::{BodyTemplate, Placeholder, Segment, TemplateNode, TemplateSlot, TimeForm};

use super::{EnvelopeId, IdKind, ProbeId, Setting, ToolField};
use crate::{
    Finding, Message, Result, Stamp,
    json::stored_json,
    message,
    model::{Auth, Call, Envelope, Failure, IdForm, Tool, Toolset},
    platforms::{AttemptOutcome, CallInput, CallPlan, HttpCalls},
    signing::Recipe,
    text,
    wire::{OutgoingRequest, RedactedRequest, Reply, Signing, address},
};

/// In a user's envelope, the id of this name is the customer's.
const TENANT: EnvelopeId = EnvelopeId { key: "tenant", kind: IdKind::Free, optional: true, tenant: true };

/// A platform's `envelope.yaml`, which has the keys `envelope` and `signing` of a toolset file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BuiltIn {
    pub envelope: Envelope,
    pub signing: Option<Recipe>,
}

impl BuiltIn {
    pub fn read(yaml: &str) -> Self {
        let read = || {
            let mut keys = text::parse(yaml).ok()?;
            let body = &mut keys["envelope"]["body"];
            *body = stored_json(body).ok()?.0.into();
            Self::deserialize(&keys).ok()
        };
        read().expect("a test reads each platform's file")
    }
}

/// The part of its own recipe that a platform has not published.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unpublished {
    SigningRule,
    TimestampUnit,
}

/// All but `built_in` is for what an envelope cannot say.
pub trait Webhook: Sync {
    fn built_in(&self) -> &'static BuiltIn;

    /// The envelope of this tool's calls, or without one what the toolset's tools have in common.
    fn envelope<'a>(&self, _toolset: &'a Toolset, _tool: Option<&Tool>) -> Cow<'a, Envelope> {
        Cow::Borrowed(&self.built_in().envelope)
    }

    /// Without one, `adjust` puts the arguments into the query.
    fn has_body(&self, _tool: &Tool) -> bool {
        true
    }

    fn unpublished(&self) -> Option<Unpublished> {
        None
    }

    /// How long after the first attempt a call may come again, where the envelope's retries do not say.
    fn retry_window_s(&self) -> Option<u32> {
        None
    }

    /// A result or an error should have no line break.
    fn wants_one_line(&self) -> bool {
        false
    }

    /// The last word on what is sent, and when.
    fn adjust(&self, _input: &CallInput, _plan: &mut CallPlan) {}

    /// Finds the result and the error in a reply, or in one row of it.
    fn parts<'t>(&self, envelope: &Envelope, text: &'t str, _: &mut Vec<Finding>) -> Result<ReplyValues<'t>, Message> {
        ReplyValues::of(envelope, text)
    }

    /// What the model is told of a failed call.
    fn tell(&self, _tool: &str, fault: CallFault) -> String {
        fault.in_plain_words()
    }

    fn not_text_error(&self) -> Message {
        message!("envelope-reply-not-json")
    }

    fn cut_warning(&self, limit: u32) -> Message {
        message!("envelope-cut", limit = limit)
    }

    /// Says what is assumed about a failed call.
    fn failure_note(&self) -> Option<Message> {
        None
    }
}

impl<T: Webhook> HttpCalls for T {
    fn webhook(&self) -> Option<&dyn Webhook> {
        Some(self)
    }

    fn plan(&self, input: &CallInput, stamp: &Stamp) -> Result<CallPlan> {
        let (toolset, tool) = (input.toolset, input.calls[0].0);
        let (rules, profile) = (toolset.rules(), toolset.platform.profile());
        let (envelope, auth) = (self.envelope(toolset, Some(tool)), rules.auth(toolset, Some(tool)));
        let template = check::sendable(toolset, tool, &envelope)?;
        let recipe = rules.recipe(toolset);
        let stamps = (0..input.calls.len()).map(|index| if index == 0 { *stamp } else { stamp.nth(index) });
        let ids: Vec<_> = stamps.map(|stamp| envelope.id_form.generate(&stamp)).collect();
        let time = recipe.as_ref().map(|recipe| recipe.timestamp).unwrap_or_default();
        let Envelope { escapes, id_form, .. } = *envelope;
        let values = writing::Values { input, ids: &ids, id_form, now: stamp.now, time, escapes };
        let body = values.write(&template)?;

        let request = RedactedRequest::new("POST", address::parse_url(input.url)?.as_str());
        let fixed = &toolset.fixed_values(Some(tool));
        // The credential wins over a fixed header, and ends the query.
        let request = match auth.carrier() {
            Some((crate::model::HttpPlace::Query, _)) => request.with_fixed(fixed).authenticated(&auth),
            _ => request.authenticated(&auth).with_fixed(fixed),
        };
        let has_type = request.has_header("content-type");
        let request =
            if has_type { RedactedRequest { body, ..request } } else { request.body(&envelope.content_type, body) };
        let signing = recipe.filter(|_| auth == Auth::Signature).map(|recipe| Signing { recipe, id: ids[0].clone() });
        let timeout_s = if profile.lets_choose_timeout() { tool.execution.timeout_s } else { profile.timeout_s };

        let mut plan =
            CallPlan::single_attempt(OutgoingRequest { request, signing, timeout_s }, values.sent_ids(&template)?);
        plan.wait_between(&envelope.retry.waits_s);
        plan.envelope = Some(envelope.into_owned());
        self.adjust(input, &mut plan);
        Ok(plan)
    }

    fn read(&self, plan: &CallPlan, calls: &[&Call], outcome: Result<&Reply, &Failure>) -> AttemptOutcome {
        // A delivery that format 1 queued has no envelope of its own.
        let envelope = plan.envelope.as_ref().unwrap_or(&self.built_in().envelope);
        reading::read(self, envelope, plan.mode, calls, outcome)
    }
}

impl IdForm {
    pub fn generate(self, stamp: &Stamp) -> String {
        match self {
            Self::Uuid => stamp.uuid_v7(),
            Self::Ulid => stamp.ulid(),
            // Fifteen digits, which a JavaScript number holds exactly.
            Self::Digits | Self::Number => (100_000_000_000_000 + stamp.random % 900_000_000_000_000).to_string(),
        }
    }
}

impl Toolset {
    pub fn webhook(&self) -> Option<&'static dyn Webhook> {
        self.rules().transport().webhook()
    }

    /// The envelope that its calls go in, on a webhook platform.
    pub fn envelope_of(&self, tool: Option<&Tool>) -> Option<Cow<'_, Envelope>> {
        Some(self.webhook()?.envelope(self, tool))
    }

    /// The envelope in each of the forms that the platform's sources give it, the default first.
    pub fn envelope_variants(&self, tool: Option<&Tool>) -> Vec<(&'static str, Envelope)> {
        let names = [""].iter().chain(self.platform.profile().variants);
        let envelope = |name: &str| {
            let toolset = Self { envelope_variant: name.to_owned(), ..self.clone() };
            toolset.envelope_of(tool).map(Cow::into_owned)
        };
        names.filter_map(|name| Some((*name, envelope(name)?))).collect()
    }

    pub(crate) fn template(&self, tool: Option<&Tool>) -> Option<BodyTemplate> {
        BodyTemplate::of(&*self.envelope_of(tool)?).ok()
    }

    /// The id in this tool's calls that names the customer, so a handler should check it.
    pub fn tenant(&self, tool: &Tool) -> Option<EnvelopeId> {
        let template = self.template(Some(tool))?;
        let profile = self.platform.profile();
        let of_user = profile.settings.contains(&Setting::Envelope).then_some(&TENANT);
        let tenant = profile.ids.iter().chain(of_user).find(|id| id.tenant)?;
        template.has(&Placeholder::Ids(tenant.key.to_owned())).then_some(*tenant)
    }

    /// What Tooldesk guessed in the recipe that signs. One that the user wrote, or a request confirmed, has no guess.
    pub fn guess(&self) -> Option<Unpublished> {
        let webhook = self.webhook()?;
        webhook.unpublished().filter(|_| self.signing_recipe(None) == webhook.built_in().signing)
    }

    /// Whether a request holds more than the arguments, so that a plain HTTP client could not make it.
    pub fn wraps_arguments(&self, tool: &Tool) -> bool {
        let alone = BodyTemplate(TemplateNode::Filled(vec![Segment::Placeholder(Placeholder::Arguments)]));
        !self.platform.profile().has(ToolField::HttpBinding) && self.template(Some(tool)) != Some(alone)
    }

    /// Several calls can share one request.
    pub fn batches(&self) -> bool {
        self.platform.profile().batches || self.template(None).is_some_and(|template| template.repeats())
    }

    /// Otherwise all calls of a batch are taken for the first one's tool.
    pub(crate) fn names_tool_of_each_call(&self) -> bool {
        self.template(None).is_none_or(|template| {
            template.slot_of(|it| *it == Placeholder::Tool).is_some_and(|slot| slot.each_call.is_some())
        })
    }

    /// The checkup's probes for this tool. On a webhook platform they follow from the envelope and the recipe.
    pub fn probes(&self, tool: &Tool) -> Vec<ProbeId> {
        let Some(webhook) = self.webhook() else { return self.platform.profile().probes.to_vec() };
        let recipes = [self.rules().recipe(self), webhook.built_in().signing.clone()];
        let has_id_header = recipes.iter().flatten().flat_map(|it| &it.headers).any(|it| it.value.contains("{id}"));
        let applies = |probe: &ProbeId| match probe {
            ProbeId::WrongTenant => self.tenant(tool).is_some(),
            ProbeId::EventId => has_id_header && self.template(Some(tool)).is_some_and(|it| it.has(&Placeholder::Id)),
            ProbeId::Batch => self.batches(),
            _ => true,
        };
        ProbeId::ALL.into_iter().filter(applies).collect()
    }
}
