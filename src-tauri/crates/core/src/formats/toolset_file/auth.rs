//! A way of authenticating in the file, where OAuth has only the keys that are set.

use serde_json::Value;

use super::{
    deserialize,
    record::{self, Record, RecordShape},
};
use crate::{
    Result, message,
    model::{Auth, Language},
};

static OAUTH: Record = Record::requiring(
    &["type"],
    || record::members(&Auth::Oauth2(Box::default())),
    &[("parameters", RecordShape::Map(&RecordShape::Words))],
);

pub fn to_model(written: Option<&mut Value>, place: &str) -> Result<()> {
    let Some(written) = written.filter(|written| written.is_object()) else { return Ok(()) };
    if written["type"] == "oauth2" {
        *written = OAUTH.to_model(written.take(), place, Language::default())?.into();
        // Providers' manuals write them on one line.
        if let Some(line) = written.get("scopes").and_then(Value::as_str) {
            written["scopes"] = line.split_whitespace().collect();
        }
        return deserialize::<crate::model::OAuth>(written.clone(), place).map(drop);
    }
    // Serde lets any other way have another's keys, and a `token` that would never be sent.
    let known = record::members(&deserialize::<Auth>(written.clone(), place)?);
    let mut keys = written.as_object().into_iter().flatten();
    let Some((key, _)) = keys.find(|(key, value)| !known.contains_key(*key) && !value.is_null()) else {
        return Ok(());
    };
    let known = known.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
    Err(message!("formats-unknown-key", place = record::within(place, key), known = known).into())
}

pub fn to_file(model: Option<&mut Value>) {
    if let Some(Value::Object(keys)) = model.filter(|model| model["type"] == "oauth2") {
        *keys = OAUTH.to_file(std::mem::take(keys), Language::default());
    }
}
