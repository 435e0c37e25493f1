//! What each probe sends: the correct call with exactly one thing changed.

use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use super::{CheckupSubject, ProbeRequest};
use crate::{
    Result, Stamp,
    call::CallState,
    model::{Exchange, SecretKind, Tool},
    platforms::webhook::SignedTime,
    wire::{Header, OutgoingRequest, PreparedRequest, RedactedRequest, RedactedText, Secrets, TextPiece},
};

/// Valid as text, hex and base64, so that it suits any recipe's key.
const WRONG_SECRET: &str = "baddbaddbaddbaddbaddbaddbaddbadd";
const UNKNOWN_TOOL: &str = "tooldesk_no_such_tool";

/// A probe request that is ready to be prepared, and to read its reply.
pub struct Forged {
    pub state: CallState,
    secrets: Secrets,
    made_at: Timestamp,
    /// The time that its first attempt is signed with.
    signed_at: Timestamp,
    /// What the signature covers, where that is not the body that is sent.
    signed_body: Option<RedactedText>,
}

impl Forged {
    pub fn prepare(&self, outgoing: &OutgoingRequest, now: Timestamp) -> Result<PreparedRequest> {
        let at = self.signed_at + now.duration_since(self.made_at);
        let Some(signed_body) = &self.signed_body else { return outgoing.prepare(&self.secrets, at) };
        let mut original = outgoing.clone();
        original.request.body = signed_body.clone();
        let mut prepared = original.prepare(&self.secrets, at)?;
        prepared.body = outgoing.request.body.reveal_bytes(&self.secrets)?;
        prepared.shown.body = outgoing.request.body.clone();
        prepared.set_header(Header::new("Content-Length", prepared.body.len().to_string()));
        Ok(prepared)
    }

    /// The signature that the real secrets give this request, where it goes with another or with none.
    pub fn right_signature(&self, real: &Secrets, first: &Exchange) -> Option<String> {
        let right = self.state.plan.outgoing.prepare(real, self.signed_at).ok()?.signature?.signature;
        first.signature.as_ref().is_none_or(|trace| trace.signature != right).then_some(right)
    }
}

impl ProbeRequest {
    /// What this probe request signs or authenticates with.
    pub fn secrets(&self, real: &Secrets) -> Secrets {
        let mut secrets = real.clone();
        for kind in [SecretKind::Signing, SecretKind::Credential, SecretKind::AccessToken]
            .into_iter()
            .filter(|kind| real.contains_key(kind))
        {
            match (self, real.get(&SecretKind::PreviousSigning)) {
                (Self::Unsigned | Self::UnsignedInSession, _) => secrets.remove(&kind),
                (Self::WrongSecret | Self::WrongSecretInSession, _) => secrets.insert(kind, WRONG_SECRET.into()),
                (Self::OldSecret, Some(previous)) => secrets.insert(kind, previous.clone()),
                _ => None,
            };
        }
        secrets
    }
}

impl CheckupSubject<'_> {
    /// `first` is the stamp of the correct call, and `fresh` one for this probe request alone.
    pub fn forge(&self, probe_request: &ProbeRequest, real: &Secrets, first: &Stamp, fresh: &Stamp) -> Result<Forged> {
        let stamp = match probe_request {
            ProbeRequest::Valid | ProbeRequest::Repeated | ProbeRequest::Redelivered => *first,
            ProbeRequest::Tampered => Stamp { now: first.now, ..*fresh },
            ProbeRequest::Stale => Stamp { now: fresh.now - SignedDuration::from_hours(1), ..*fresh },
            _ => *fresh,
        };
        let state = self.call_for(probe_request, &stamp)?;
        let mut forged = Forged {
            state,
            secrets: probe_request.secrets(real),
            made_at: fresh.now,
            signed_at: stamp.now,
            signed_body: None,
        };
        let OutgoingRequest { request, signing, .. } = &mut forged.state.plan.outgoing;
        match probe_request {
            ProbeRequest::Unsigned => remove_credential(request),
            ProbeRequest::WrongSecret => show_wrong_credential(request),
            // The change is made backwards, so that an endpoint that accepts it still acts on the user's own arguments.
            ProbeRequest::Tampered => {
                let seen = self.call(first)?.plan.outgoing.request.body;
                forged.signed_body = Some(if seen == request.body { seen.text(" ") } else { seen });
            }
            // Whoever replays an old body renews any time that is not signed.
            ProbeRequest::Stale if self.toolset.clock(self.tool) == SignedTime::Body => forged.signed_at = fresh.now,
            ProbeRequest::Respelled => respell(&mut request.body),
            ProbeRequest::PlainlySpelled => request.body = plainly_spelled(&request.body).unwrap_or_default(),
            // Within the same second, only an earlier time gives a new signature that is not from the future.
            ProbeRequest::Redelivered if fresh.now.as_second() == first.now.as_second() => {
                forged.signed_at -= SignedDuration::from_secs(1);
            }
            ProbeRequest::Redelivered => forged.signed_at = fresh.now,
            ProbeRequest::WrongEventId => {
                let form = forged.state.plan.envelope.as_ref().map(|envelope| envelope.id_form).unwrap_or_default();
                signing.iter_mut().for_each(|signing| signing.id = form.generate(&fresh.nth(1)));
            }
            ProbeRequest::NotJson => request.body = "this is not JSON".into(),
            ProbeRequest::WrongShape => {
                let body: serde_json::Map<_, _> = serde_json::from_str(&request.body.to_string()).unwrap_or_default();
                request.body = Value::from_iter(body.into_iter().map(|(key, _)| (key, 1))).to_string().into();
            }
            _ => {}
        }
        Ok(forged)
    }

    fn call_for(&self, probe_request: &ProbeRequest, stamp: &Stamp) -> Result<CallState> {
        match probe_request {
            ProbeRequest::WrongTenant => {
                let mut toolset = self.toolset.clone();
                let tenant = toolset.tenant(self.tool);
                toolset.ids.extend(tenant.map(|id| (id.key.to_owned(), id.generate(&stamp.nth(1)))));
                CheckupSubject { toolset: &toolset, ..*self }.call(stamp)
            }
            ProbeRequest::MixedBatch { unknown_tool, bad } => {
                let unknown = Tool { name: UNKNOWN_TOOL.to_owned(), synced: false, ..self.tool.clone() };
                let mut calls = Vec::from_iter(unknown_tool.then_some((&unknown, self.arguments)));
                calls.extend(bad.iter().chain([self.arguments]).map(|arguments| (self.tool, arguments)));
                self.batch(&calls, stamp)
            }
            _ => self.batch(&[(self.tool, probe_request.arguments().unwrap_or(self.arguments))], stamp),
        }
    }
}

fn is_credential(piece: &TextPiece) -> bool {
    matches!(piece, TextPiece::Secret { kind: SecretKind::Credential | SecretKind::AccessToken, .. })
}

fn remove_credential(request: &mut RedactedRequest) {
    request.headers.retain(|header| !header.value.0.iter().any(is_credential));
    // In a URL it is the query's last value.
    if request.url.0.pop_if(|last| is_credential(last)).is_some()
        && let Some(TextPiece::Text { text }) = request.url.0.last_mut()
    {
        text.truncate(text.rfind(['?', '&']).unwrap_or(text.len()));
    }
}

/// Writes the wrong key as plain text, so that the report and its curl command show what was sent.
fn show_wrong_credential(request: &mut RedactedRequest) {
    let places = request.headers.iter_mut().map(|header| &mut header.value).chain([&mut request.url]);
    for piece in places.flat_map(|redacted| &mut redacted.0) {
        if let TextPiece::Secret { kind: SecretKind::Credential | SecretKind::AccessToken, spelling, .. } = piece {
            *piece = TextPiece::Text { text: spelling.write(&WRONG_SECRET.into()) };
        }
    }
}

pub(super) fn has_json_body(request: &RedactedRequest) -> bool {
    let body = request.body.to_string();
    body.starts_with(['{', '[']) && serde_json::from_str::<serde::de::IgnoredAny>(&body).is_ok()
}

/// Pads the punctuation and escapes the first letter, as no library would. Secrets lie inside strings, and stay.
fn respell(body: &mut RedactedText) {
    let (mut in_string, mut escaped, mut first_letter) = (false, false, true);
    for text in body.texts_mut() {
        for letter in std::mem::take(text).chars() {
            match letter {
                '{' | '}' | '[' | ']' | ':' | ',' if !in_string => text.extend([' ', letter, ' ']),
                'g'..='z' if in_string && !escaped && first_letter => {
                    first_letter = false;
                    text.push_str(&format!("\\u{:04x}", u32::from(letter)));
                }
                _ => text.push(letter),
            }
            in_string ^= letter == '"' && !escaped;
            escaped = letter == '\\' && !escaped;
        }
    }
}

/// Compact, with only the escapes that JSON demands. A body with secrets in it cannot be written anew.
pub(super) fn plainly_spelled(body: &RedactedText) -> Option<RedactedText> {
    let [TextPiece::Text { text }] = body.0.as_slice() else { return None };
    Some(serde_json::from_str::<Value>(text).ok()?.to_string().into())
}
