//! One line or request body from the client, as a message for rmcp or as the error that answers it. rmcp's own reader
//! stays silent on a line that it cannot parse, and a client then waits for ever.

use std::{fmt, io::Read};

use indexmap::IndexMap;
use rmcp::{
    ErrorData,
    model::{ClientJsonRpcMessage, ErrorCode, Extensions, GetExtensions, RequestId, ServerJsonRpcMessage},
};
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, IgnoredAny, MapAccess, Visitor},
};
use serde_json::{Value, json, value::RawValue};
use tooldesk_core::{Message, Problem, json::JsonText, limits, message};

use crate::Words;

/// Room for the largest arguments, written with escapes.
pub const LINE_BYTES: usize = 4 * limits::JSON_BYTES;
const CALL: &str = "tools/call";

/// A call's arguments travel beside its request as text, so that they are read once, by the rules for all users' JSON.
#[derive(Clone, Default)]
pub struct ArgumentsText {
    pub text: JsonText,
    /// Why `text` is not what the client wrote.
    pub unreadable: Option<Problem>,
}

impl ArgumentsText {
    /// Over HTTP they are in the request's own extensions, which rmcp hands on.
    pub fn take(extensions: &mut Extensions) -> Self {
        let own = extensions.remove();
        own.or_else(|| extensions.get_mut::<http::request::Parts>()?.extensions.remove()).unwrap_or_default()
    }
}

pub enum Line {
    Message(Box<ClientJsonRpcMessage>),
    Answer(Value),
    /// A blank line, or a notification that cannot be read. Neither has an answer.
    Nothing,
}

/// A message's members. Raw values are read at any depth and with any escapes.
struct Envelope<P> {
    id: Option<Box<RawValue>>,
    method: Option<String>,
    params: Option<P>,
    is_response: bool,
}

/// Fills the envelope as it goes, so that an id before a syntax error is still known.
impl<'de, P: Deserialize<'de>> Visitor<'de> for &mut Envelope<P> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON-RPC message")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some(key) = members.next_key::<String>()? {
            match key.as_str() {
                "id" => self.id = Some(members.next_value()?),
                "method" => self.method = Some(text_of(&members.next_value::<Box<RawValue>>()?)),
                "params" => self.params = members.next_value()?,
                other => {
                    self.is_response |= matches!(other, "result" | "error");
                    members.next_value::<IgnoredAny>()?;
                }
            }
        }
        Ok(())
    }
}

/// What is kept of the parameters of a line that is too long to hold.
#[derive(Deserialize)]
struct Outline {
    name: Option<Box<RawValue>>,
    #[serde(rename = "_meta")]
    meta: Option<Box<RawValue>>,
}

type Params = IndexMap<String, Box<RawValue>>;

pub fn read(bytes: &[u8]) -> Line {
    let decoded = String::from_utf8_lossy(bytes);
    let text = decoded.trim_start_matches('\u{feff}').trim();
    if text.is_empty() {
        return Line::Nothing;
    }
    if let Ok(batch) = serde_json::from_str::<Vec<&RawValue>>(text) {
        return refuse_batch(&batch);
    }
    let (envelope, outcome) = Envelope::<Box<RawValue>>::read(serde_json::Deserializer::from_str(text));
    if let Err(cause) = outcome {
        let code = if cause.is_data() { ErrorCode::INVALID_REQUEST } else { ErrorCode::PARSE_ERROR };
        return envelope.refuse(code, message!("serve-unreadable", cause = cause));
    }
    let read = if envelope.is_call() {
        let mut params: Params = envelope.params.as_ref().and_then(|raw| parse(raw)).unwrap_or_default();
        let given = params.shift_remove("arguments").filter(|raw| raw.get() != "null");
        let arguments = ArgumentsText {
            text: given.map(|raw| raw.get().into()).unwrap_or_default(),
            unreadable: std::str::from_utf8(bytes).is_err().then(|| message!("serve-not-utf8").into()),
        };
        envelope.call(params, arguments)
    } else {
        serde_json::from_str(text)
    };
    match read {
        // To rmcp, a request with an id that it cannot read is a notification.
        Ok(ClientJsonRpcMessage::Notification(_)) if envelope.id.is_some() => {
            envelope.refuse(ErrorCode::INVALID_REQUEST, message!("serve-id-invalid"))
        }
        Ok(message) => Line::Message(Box::new(message)),
        Err(_) if envelope.id.is_none() && envelope.method.is_some() => Line::Nothing,
        Err(cause) => envelope.refuse(ErrorCode::INVALID_REQUEST, message!("serve-unreadable", cause = cause)),
    }
}

/// Reads a line of more than [`LINE_BYTES`] without holding it. The official clients write the id last.
pub fn read_too_long(line: impl Read) -> Line {
    let (mut envelope, _) = Envelope::<Outline>::read(serde_json::Deserializer::from_reader(line));
    if let Some(Outline { name, meta }) = envelope.params.take().filter(|_| envelope.is_call()) {
        let kept = [("name", name), ("_meta", meta)].into_iter().filter_map(|(key, raw)| Some((key.to_owned(), raw?)));
        let too_large = message!("json-too-large", limit = limits::JSON_BYTES / limits::MIB);
        let arguments = ArgumentsText { text: "".into(), unreadable: Some(too_large.into()) };
        if let Ok(call @ ClientJsonRpcMessage::Request(_)) = envelope.call(kept.collect(), arguments) {
            return Line::Message(Box::new(call));
        }
    }
    envelope.refuse(ErrorCode::INVALID_REQUEST, message!("serve-line-too-long", limit = LINE_BYTES / limits::MIB))
}

impl<P: DeserializeOwned> Envelope<P> {
    fn read<'de>(mut json: serde_json::Deserializer<impl serde_json::de::Read<'de>>) -> (Self, serde_json::Result<()>) {
        let mut envelope = Self { id: None, method: None, params: None, is_response: false };
        let outcome = json.deserialize_map(&mut envelope).and_then(|()| json.end());
        (envelope, outcome)
    }

    fn is_call(&self) -> bool {
        self.method.as_deref() == Some(CALL) && self.id.is_some()
    }

    fn call(&self, mut params: Params, arguments: ArgumentsText) -> serde_json::Result<ClientJsonRpcMessage> {
        // Whatever stands for the name, the call is one of a tool that does not exist, and is recorded as such.
        let name = params.get("name").map(|raw| text_of(raw)).unwrap_or_default();
        params.insert("name".to_owned(), serde_json::value::to_raw_value(&name)?);
        let (id, params) = (serde_json::to_string(&self.id)?, serde_json::to_string(&params)?);
        let mut message =
            serde_json::from_str(&format!(r#"{{"jsonrpc":"2.0","id":{id},"method":"{CALL}","params":{params}}}"#))?;
        if let ClientJsonRpcMessage::Request(request) = &mut message {
            request.request.extensions_mut().insert(arguments);
        }
        Ok(message)
    }

    fn id(&self) -> Value {
        self.id.as_ref().and_then(|raw| parse(raw)).filter(|id: &Value| id.is_string() || id.is_number()).into()
    }

    fn refuse(&self, code: ErrorCode, reason: Message) -> Line {
        let error = ErrorData::new(code, Words::ENGLISH.say(&reason), None);
        match self.id.as_ref().and_then(|raw| parse::<RequestId>(raw)) {
            // The call that waits for this response must not wait on.
            Some(id) if self.is_response && self.method.is_none() => {
                Line::Message(Box::new(ClientJsonRpcMessage::error(error, Some(id))))
            }
            _ => Line::Answer(error_answer(self.id(), error)),
        }
    }
}

/// MCP has dropped batches. Each request in one hears so under its own id.
fn refuse_batch(batch: &[&RawValue]) -> Line {
    let error = || ErrorData::invalid_request(Words::ENGLISH.say(&message!("serve-no-batches")), None);
    let ids =
        batch.iter().map(|raw| Envelope::<IgnoredAny>::read(serde_json::Deserializer::from_str(raw.get())).0.id());
    let answers: Vec<_> = ids.filter(|id| !id.is_null()).map(|id| error_answer(id, error())).collect();
    Line::Answer(if answers.is_empty() { error_answer(Value::Null, error()) } else { answers.into() })
}

/// rmcp answers only one of two requests that share an id.
pub fn id_in_use(id: &RequestId) -> ServerJsonRpcMessage {
    let error = ErrorData::invalid_request(Words::ENGLISH.say(&message!("serve-id-in-use")), None);
    ServerJsonRpcMessage::error(error, Some(id.clone()))
}

pub fn error_answer(id: Value, error: ErrorData) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "error": error})
}

fn parse<T: DeserializeOwned>(raw: &RawValue) -> Option<T> {
    serde_json::from_str(raw.get()).ok()
}

/// A string's text, or else the JSON as it is written.
fn text_of(raw: &RawValue) -> String {
    parse(raw).unwrap_or_else(|| raw.get().to_owned())
}
