use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    json::JsonText,
    model::{Auth, Envelope, EnvelopeRows, Escapes, IdForm, SecretSlot, Toolset},
    platforms::webhook::{BodyTemplate, Placeholder},
    signing::Recipe,
};

/// What a request has taught. Whatever it says nothing about is absent, and stays as the toolset has it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Adoption {
    pub signing: Option<Recipe>,
    pub auth: Option<Auth>,
    pub envelope: Option<LearnedEnvelope>,
    pub envelope_variant: Option<String>,
    pub ids: IndexMap<String, String>,
    /// It is stored for signing and the platform sends it, or the reverse. It moves to the kind that `auth` uses.
    pub misfiled_secret: Option<SecretSlot>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct LearnedEnvelope {
    pub body: JsonText,
    pub content_type: Option<String>,
    pub escapes: Escapes,
    pub id_form: Option<IdForm>,
    pub reply: Option<ReplyRules>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ReplyRules {
    pub rows: Option<EnvelopeRows>,
    /// A reply that reports a failure does not show it.
    pub result: Option<String>,
    /// One that reports a success seldom does.
    pub error: Option<String>,
}

impl Adoption {
    pub fn applied_to(&self, mut toolset: Toolset) -> Toolset {
        let Self { signing, auth, envelope, envelope_variant, ids, .. } = self.clone();
        toolset.signing = signing.or(toolset.signing);
        toolset.auth = auth.unwrap_or(toolset.auth);
        toolset.envelope_variant = envelope_variant.unwrap_or(toolset.envelope_variant);
        toolset.ids.extend(ids);
        if let Some(learned) = envelope {
            toolset.envelope = Some(learned.applied_to(toolset.envelope.unwrap_or_default()));
        }
        toolset
    }
}

impl LearnedEnvelope {
    fn applied_to(self, mut envelope: Envelope) -> Envelope {
        // The user's own layout of the same body stays.
        if envelope.body.parse().ok().map(|it| it.to_string()) != self.body.parse().ok().map(|it| it.to_string()) {
            envelope.body = self.body;
        }
        envelope.content_type = self.content_type.unwrap_or(envelope.content_type);
        envelope.escapes = self.escapes;
        envelope.id_form = self.id_form.unwrap_or(envelope.id_form);
        if let Some(ReplyRules { rows, result, error }) = self.reply {
            envelope.rows = rows;
            envelope.result = result.unwrap_or(envelope.result);
            envelope.error = error.unwrap_or(envelope.error);
        }
        // A rule that was kept gives way where it cannot stand beside the new ones.
        if envelope.error == envelope.result {
            envelope.error.clear();
        }
        if !BodyTemplate::of(&envelope).is_ok_and(|template| template.has(&Placeholder::Id)) {
            envelope.rows = None;
        }
        envelope
    }
}
