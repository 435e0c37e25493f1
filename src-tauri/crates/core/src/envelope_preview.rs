//! What an envelope that is being edited would send, and what it would make of a reply. No real secret is used.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use crate::{
    Finding, Problem, Result, Stamp,
    call::{CallEvent, CallInput, CallState},
    json::{self, JsonText},
    model::{CallResult, Envelope, Mode, SecretKind, Tool, Toolset},
    platforms::{
        self,
        webhook::{self, Placeholder},
    },
    schema,
    wire::{Header, RedactedRequest, Reply, Secrets, address},
};

/// Valid as text, hex and base64, so that it suits any recipe's key.
const SAMPLE_SECRET: &str = "00112233445566778899aabbccddeeff";
const SAMPLE_URL: &str = "https://example.com/tools";

#[derive(Clone, Debug, Deserialize, TS)]
pub struct SampleReply {
    pub status: u16,
    /// Without one, a reply that suits the envelope is made up.
    pub body: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct EnvelopePreview {
    /// The toolset's own, or else the one that it starts from.
    pub envelope: Envelope,
    pub placeholders: Vec<String>,
    /// The ids that the body sends.
    pub id_keys: Vec<String>,
    pub call: Option<SampleCall>,
    /// Why there is no call.
    pub problem: Option<Problem>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SampleCall {
    pub request: RedactedRequest,
    /// What signed it, if it is signed.
    pub secret: Option<&'static str>,
    pub reply: String,
    pub result: CallResult,
    pub findings: Vec<Finding>,
}

impl EnvelopePreview {
    /// Calls `tool`, or else a made-up one, at a fixed moment, so that only an edit changes what is shown.
    pub fn of(toolset: &Toolset, tool: Option<Tool>, reply: &SampleReply) -> Self {
        let envelope = toolset.envelope_of(None).unwrap_or_default().into_owned();
        let slots = toolset.template(None);
        let slots = slots.iter().flat_map(|template| template.slots());
        let keys = slots.flat_map(|slot| slot.placeholders().cloned().collect::<Vec<_>>());
        let id_keys = keys.filter_map(|it| if let Placeholder::Ids(key) = it { Some(key) } else { None });
        let id_keys = indexmap::IndexSet::<_>::from_iter(id_keys).into_iter().collect();
        let (call, problem) = match SampleCall::of(toolset, &usable(toolset, tool), &envelope, reply) {
            Ok(call) => (Some(call), None),
            Err(problem) => (None, Some(problem)),
        };
        Self { envelope, placeholders: Placeholder::offered(), id_keys, call, problem }
    }
}

/// The tool's own faults are not the envelope's.
fn usable(toolset: &Toolset, tool: Option<Tool>) -> Tool {
    let is_sound = |tool: &Tool| {
        tool.input_schema.parse_object().is_ok() && !webhook::check_tool(toolset, tool).iter().any(Finding::is_error)
    };
    let mut tool = tool.filter(is_sound).unwrap_or_else(|| {
        let schema =
            json!({"type": "object", "properties": {"order_id": {"const": "A-1042"}}, "required": ["order_id"]});
        Tool { url: SAMPLE_URL.to_owned(), input_schema: JsonText::compact(&schema), ..Tool::named("find_order") }
    });
    tool.execution.mode = Mode::Instant;
    tool
}

impl SampleCall {
    fn of(toolset: &Toolset, tool: &Tool, envelope: &Envelope, sample: &SampleReply) -> Result<Self> {
        toolset.check_call(tool)?;
        let stamp = Stamp::derived_from("");
        let example = schema::example(&platforms::input_schema(toolset, tool)?).arguments;
        let arguments = example.as_object().cloned().unwrap_or_default();
        let url = address::parse_url(&tool.url)?;
        let input = CallInput { toolset, url: url.as_str(), calls: &[(tool, &arguments)], instance: None };
        let mut state = CallState::new(&input, &stamp)?;
        state.plan.offsets.truncate(1);

        let outgoing = &state.plan.outgoing;
        let kinds = outgoing.request.secrets().map(|(kind, _)| kind.clone()).chain([SecretKind::Signing]);
        let prepared =
            outgoing.prepare(&Secrets::from_iter(kinds.map(|kind| (kind, SAMPLE_SECRET.into()))), stamp.now)?;
        // What any HTTP client adds would only crowd the preview.
        let of_recipe = outgoing.signing.iter().flat_map(|signing| &signing.recipe.headers);
        let mut request = prepared.shown;
        request
            .headers
            .retain(|it| outgoing.request.has_header(&it.name) || of_recipe.clone().any(|own| own.name == it.name));
        let reply = sample.body.clone().unwrap_or_else(|| suitable_reply(envelope, &state.calls[0].id));
        let headers = vec![Header::new("Content-Type", "application/json")];
        let replied = Reply { status: sample.status, headers, body: reply.clone().into_bytes(), ..Reply::default() };
        state.step(CallEvent::Due, stamp.millis())?;
        state.step(CallEvent::Replied(&replied), stamp.millis())?;
        Ok(Self {
            secret: prepared.signature.map(|_| SAMPLE_SECRET),
            request,
            reply,
            result: state.calls.remove(0).result.unwrap_or_default(),
            findings: state.findings,
        })
    }
}

fn suitable_reply(envelope: &Envelope, id: &str) -> String {
    let mut reply = Value::Null;
    put(&mut reply, &envelope.result, "Shipped on Monday".into());
    if let Some(rows) = &envelope.rows {
        let mut row = if reply.is_string() { Value::Null } else { reply };
        put(&mut row, &rows.id, id.into());
        reply = Value::Null;
        put(&mut reply, &rows.list, json!([row]));
    }
    reply.as_str().map_or_else(|| format!("{reply:#}"), str::to_owned)
}

fn put(root: &mut Value, pointer: &str, value: Value) {
    if let Some(place) = json::make_place(root, pointer) {
        *place = value;
    }
}
