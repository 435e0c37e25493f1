//! A made-up platform and a strict handler for it. Both are written by hand, with none of Tooldesk's templates or recipes.

use base64::{Engine, prelude::*};
use hmac::{Hmac, KeyInit, Mac};
use jiff::Timestamp;
use regex::Regex;
use serde_json::{Map, Value, json};
use tooldesk_core::wire::Header;

#[derive(Clone, Debug)]
pub struct Platform {
    /// The key, and the label before the name.
    pub name: Option<(&'static str, &'static str)>,
    /// Without a key the arguments are the whole body.
    pub arguments: Option<&'static str>,
    pub arguments_as_text: bool,
    /// The key, the label and the form.
    pub id: Option<(&'static str, &'static str, &'static str)>,
    /// The key and the form.
    pub time: Option<(&'static str, &'static str)>,
    /// The keys under which a call stands. One that ends in `s` is a list of calls.
    pub nesting: &'static [&'static str],
    pub has_copy: bool,
    pub constants: Vec<(&'static str, Value)>,
    /// What a conversation adds. The handler asks only for its types.
    pub chatter: Vec<(&'static str, Value)>,
    pub in_ascii: bool,
    pub content_type: &'static str,
    pub proof: Proof,
    pub result: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub enum Proof {
    Bearer,
    Header(&'static str),
    Signature(Signature),
}

#[derive(Clone, Debug)]
pub struct Signature {
    pub parts: &'static [&'static str],
    pub separator: &'static str,
    pub hash: &'static str,
    pub encoding: &'static str,
    pub key: &'static str,
    pub time: &'static str,
    pub header: &'static str,
    pub label: &'static str,
    pub time_shares_header: bool,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub url: String,
    pub headers: Vec<Header>,
    pub body: Vec<u8>,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub tool: String,
    pub id: String,
    pub arguments: Value,
}

const KEY: &[u8] = b"canary-key-of-24-bytes!!";

impl Platform {
    pub fn secret(&self) -> String {
        match &self.proof {
            Proof::Signature(Signature { key: "base64", .. }) => format!("whsec_{}", BASE64_STANDARD.encode(KEY)),
            Proof::Signature(Signature { key: "hex", .. }) => hex::encode(KEY),
            _ => String::from_utf8_lossy(KEY).into_owned(),
        }
    }

    pub fn lists_calls(&self) -> bool {
        self.arguments.is_some() && self.id.is_some() && self.nesting.last().is_some_and(|key| key.ends_with('s'))
    }

    pub fn new_id(&self, seed: u64) -> String {
        let bits = u128::from(seed).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835) | 1;
        let (_, label, form) = self.id.unwrap_or(("", "", "uuid"));
        match form {
            "uuid" => format!("{label}{}", uuid::Uuid::from_u128(bits)),
            "ulid" => format!("{label}{}", ulid::Ulid::from_parts(1_780_000_000_000, bits)),
            "digits" => format!("{label}{}", 70_000_000 + seed),
            _ => (70_000_000 + seed).to_string(),
        }
    }

    pub fn send(&self, url: &str, calls: &[Call], now: Timestamp) -> Request {
        let mut text = self.body(calls, now).to_string();
        if self.in_ascii {
            let escaped =
                |unit: u16| if unit < 0x80 { char::from(unit as u8).into() } else { format!("\\u{unit:04x}") };
            text = text.encode_utf16().map(escaped).collect();
        }
        let mut headers = vec![Header::new("Content-Type", self.content_type)];
        headers.extend(self.proof_headers(url, text.as_bytes(), &calls[0].id, now));
        Request { url: url.to_owned(), headers, body: text.into_bytes() }
    }

    /// The calls of a request that this platform could have sent at `now`.
    pub fn receive(&self, request: &Request, now: Timestamp) -> Result<Vec<Call>, String> {
        let header = |name: &str| request.headers.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        let body: Value = serde_json::from_slice(&request.body).map_err(|error| error.to_string())?;
        let place = self.nesting.iter().filter(|_| self.arguments.is_some()).fold(&body, |outer, key| &outer[key]);
        let items = if self.lists_calls() { place.as_array().ok_or("no list")?.clone() } else { vec![place.clone()] };
        let id_in_header = header("X-Delivery-Id").map(|it| it.value.clone()).unwrap_or_default();
        let read = |item: &Value| self.read_call(item, &request.url, &id_in_header);
        let calls: Vec<_> = items.iter().map(read).collect::<Option<_>>().ok_or(format!("no call in {body}"))?;

        // With the time and the calls known, all but the chatter is settled.
        let mut expected = self.body(&calls, now);
        for (key, usual) in self.chatter.iter().filter(|_| self.arguments.is_some()) {
            if body.get(key).map(std::mem::discriminant) == Some(std::mem::discriminant(usual)) {
                expected[key] = body[key].clone();
            }
        }
        // As text, so that the order of keys counts.
        let (expected, body) = (expected.to_string(), body.to_string());
        if expected != body || self.in_ascii && !request.body.is_ascii() {
            return Err(format!("{body} is not {expected}"));
        }
        let proof = self.proof_headers(&request.url, &request.body, &calls[0].id, now);
        let mut wanted = proof.into_iter().chain([Header::new("Content-Type", self.content_type)]);
        match wanted.find(|wanted| header(&wanted.name).is_none_or(|sent| sent.value != wanted.value)) {
            Some(wanted) => Err(format!("{wanted:?} is not among {:?}, for {body}", request.headers)),
            None => Ok(calls),
        }
    }

    pub fn answer(&self, calls: &[Call]) -> String {
        let said = |call: &Call| json!(format!("done for {}", call.arguments));
        let row = |call: &Call| json!({"ref": self.id_value(call), self.result.unwrap_or("result"): said(call)});
        match self.result {
            _ if self.lists_calls() => json!({"outcomes": Vec::from_iter(calls.iter().rev().map(row))}).to_string(),
            Some(key) => json!({"took_ms": 4, key: said(&calls[0])}).to_string(),
            None => format!("done for {}", calls[0].arguments),
        }
    }

    fn read_call(&self, item: &Value, url: &str, id_in_header: &str) -> Option<Call> {
        let by_url = url.rsplit('/').next()?.to_owned();
        let Some(key) = self.arguments else {
            return Some(Call { tool: by_url, id: id_in_header.to_owned(), arguments: item.clone() });
        };
        let arguments = match self.arguments_as_text {
            true => serde_json::from_str(item[key].as_str()?).ok()?,
            false => item[key].clone(),
        };
        let tool = match self.name {
            Some((key, label)) => item[key].as_str()?.strip_prefix(label)?.to_owned(),
            None => by_url,
        };
        let id = match self.id {
            Some((key, _, "number")) => item[key].as_u64()?.to_string(),
            Some((key, label, form)) => {
                let core = match form {
                    "uuid" => "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}",
                    "ulid" => "[0-9A-Z]{26}",
                    _ => "[0-9]+",
                };
                let form = Regex::new(&format!("^{}{core}$", regex::escape(label))).unwrap();
                item[key].as_str().filter(|id| form.is_match(id))?.to_owned()
            }
            None => id_in_header.to_owned(),
        };
        Some(Call { tool, id, arguments })
    }

    fn id_value(&self, call: &Call) -> Value {
        if let Some((.., "number")) = self.id { json!(call.id.parse::<u64>().unwrap()) } else { json!(call.id) }
    }

    fn body(&self, calls: &[Call], now: Timestamp) -> Value {
        let Some(arguments_key) = self.arguments else { return calls[0].arguments.clone() };
        let item = |call: &Call| {
            let text = self.arguments_as_text.then(|| json!(call.arguments.to_string()));
            let id = self.id.map(|(key, ..)| (key, self.id_value(call)));
            let name = self.name.map(|(key, label)| (key, json!(format!("{label}{}", call.tool))));
            Value::from_iter(
                [id, name, Some((arguments_key, text.unwrap_or(call.arguments.clone())))].into_iter().flatten(),
            )
        };
        let inner = if self.lists_calls() { calls.iter().map(item).collect() } else { item(&calls[0]) };
        let nested = self.nesting.iter().rev().fold(inner.clone(), |inner, key| json!({*key: inner}));

        let mut body: Map<_, _> = self.constants.iter().map(|(key, value)| (key.to_string(), value.clone())).collect();
        body.extend(self.time.map(|(key, form)| (key.to_owned(), time_in(form, now))));
        body.extend(nested.as_object().unwrap().clone());
        body.extend(self.has_copy.then(|| ("raw".to_owned(), json!({"original": inner}))));
        body.extend(self.chatter.iter().map(|(key, value)| (key.to_string(), value.clone())));
        body.into()
    }

    fn proof_headers(&self, url: &str, body: &[u8], id: &str, now: Timestamp) -> Vec<Header> {
        let signature = match &self.proof {
            Proof::Bearer => return vec![Header::new("Authorization", format!("Bearer {}", self.secret()))],
            Proof::Header(name) => return vec![Header::new(*name, self.secret())],
            Proof::Signature(signature) => signature,
        };
        let time = time_in(signature.time, now).to_string().replace('"', "");
        let part = |name: &&str| match *name {
            "body" => str::from_utf8(body).unwrap(),
            "time" => &time,
            "id" => id,
            "method" => "POST",
            "url" => url,
            _ => &url[url.find("/hooks").unwrap()..],
        };
        let signed = Vec::from_iter(signature.parts.iter().map(part)).join(signature.separator);
        let digest = match signature.hash {
            "sha1" => mac::<Hmac<sha1::Sha1>>(&signed),
            "sha256" => mac::<Hmac<sha2::Sha256>>(&signed),
            "sha384" => mac::<Hmac<sha2::Sha384>>(&signed),
            _ => mac::<Hmac<sha2::Sha512>>(&signed),
        };
        let written = match signature.encoding {
            "hex" => hex::encode(digest),
            "HEX" => hex::encode_upper(digest),
            _ => BASE64_STANDARD.encode(digest),
        };
        let (has_time, value) = (signature.parts.contains(&"time"), format!("{}{written}", signature.label));
        let mut headers = match (has_time, signature.time_shares_header) {
            (true, true) => vec![Header::new(signature.header, format!("t={time},{value}"))],
            (true, false) => vec![Header::new("X-Sent-Time", time), Header::new(signature.header, value)],
            (false, _) => vec![Header::new(signature.header, value)],
        };
        headers.extend(signature.parts.contains(&"id").then(|| Header::new("X-Delivery-Id", id)));
        headers
    }
}

fn mac<M: Mac + KeyInit>(text: &str) -> Vec<u8> {
    M::new_from_slice(KEY).unwrap().chain_update(text).finalize().into_bytes().to_vec()
}

fn time_in(form: &str, now: Timestamp) -> Value {
    match form {
        "seconds" => json!(now.as_second()),
        "milliseconds" => json!(now.as_millisecond()),
        "seconds as text" => json!(now.as_second().to_string()),
        "milliseconds as text" => json!(now.as_millisecond().to_string()),
        "iso" => json!(now.strftime("%Y-%m-%dT%H:%M:%S%.3fZ").to_string()),
        _ => json!(now.strftime("%Y-%m-%dT%H:%M:%S%.7f+00:00").to_string()),
    }
}
