//! How a handler makes sure who is calling: by a key, or by a signing recipe.

use serde::Serialize;

use super::{
    Runtime, Subject,
    expressions::{Writer, time_pattern},
    request::Start,
};
use crate::{
    Problem, Result, message,
    model::Auth,
    platforms::webhook::{Placeholder, SignedTime, Unpublished},
    signing::{Algorithm, Encoding, KeyForm, Recipe, TimestampForm, pieces, placeholders},
};

const SIGNATURE: &str = "{signature}";

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Verification {
    Bearer,
    /// By asking the provider, as RFC 7662 has it.
    Token {
        client_id: String,
        in_query: bool,
    },
    Basic {
        username: String,
    },
    Header {
        name: String,
    },
    Query {
        name: String,
    },
    Signature(Box<Signature>),
}

#[derive(Serialize)]
pub(super) struct Signature {
    is_assumed: bool,
    /// The one that came, or with `each_signature` the header that has them.
    signature: String,
    /// Finds them in a header that lists its fields, where a sender that rotates its secret puts several.
    each_signature: Option<String>,
    timestamp: Option<String>,
    id: Option<String>,
    /// The same id in the body, where `id` is a header's.
    id_in_body: Option<String>,
    signs_url: bool,
    signed: String,
    algorithm: &'static str,
    key: KeyForm,
    encoding: Encoding,
}

impl Subject<'_> {
    pub(super) fn verification(&self, writer: &mut Writer) -> Result<Option<Verification>> {
        let runtime = writer.runtime;
        Ok(
            match (self.toolset.rules().auth(self.toolset, Some(self.tool)), self.toolset.rules().recipe(self.toolset))
            {
                (Auth::Signature, Some(recipe)) => {
                    Some(Verification::Signature(self.signature(&recipe, writer)?.into()))
                }
                (Auth::Signature, None) => return Err(message!("http-recipe-missing").into()),
                (Auth::None, _) => None,
                (Auth::Bearer, _) => Some(Verification::Bearer),
                (Auth::Oauth2(oauth), _) => Some(Verification::Token {
                    client_id: runtime.text(oauth.client_id.trim()),
                    in_query: oauth.token_in_query,
                }),
                (Auth::Basic { username }, _) => Some(Verification::Basic { username: runtime.text(&username) }),
                (Auth::ApiKeyHeader { name }, _) => {
                    Some(Verification::Header { name: runtime.text(&name.to_lowercase()) })
                }
                (Auth::ApiKeyQuery { name }, _) => Some(Verification::Query { name: runtime.text(&name) }),
            },
        )
    }

    fn signature(&self, recipe: &Recipe, writer: &mut Writer) -> Result<Signature> {
        let runtime = writer.runtime;
        let listed = recipe.header_with(SIGNATURE).and_then(|header| Some((header, listing_label(&header.value)?)));
        let signature = match listed {
            Some((header, _)) => writer.header(&header.name),
            None => self.in_header(recipe, SIGNATURE, writer).unwrap_or_default(),
        };
        let is_id = |it: &Placeholder| *it == Placeholder::Id;
        let (id, id_in_body) = match self.in_header(recipe, "{id}", writer) {
            Some(id) => (Some(id), self.value(writer, Start::Body("event"), is_id)),
            None if recipe.signed.contains("{id}") => {
                let unsent = || Problem::from(message!("proof-handler-id-unsent")).in_field("signing.signed");
                let id = self.value(writer, Start::Body("parse(body)"), is_id).ok_or_else(unsent)?;
                (Some(format!("{}({id})", runtime.either("String", "str"))), None)
            }
            None => (None, None),
        };
        let has_use_for_time = self.toolset.clock(self.tool) != SignedTime::Body;
        Ok(Signature {
            is_assumed: self.toolset.guess() == Some(Unpublished::SigningRule),
            signature,
            each_signature: listed.map(|(_, label)| runtime.text(&format!("{}([^, ]+)", regex::escape(label)))),
            timestamp: has_use_for_time.then(|| self.in_header(recipe, "{timestamp}", writer)).flatten(),
            id,
            id_in_body,
            signs_url: recipe.signed.contains("{url}"),
            signed: Vec::from_iter(pieces(&recipe.signed).into_iter().map(|it| signed_part(it, runtime))).join(", "),
            algorithm: match recipe.algorithm {
                Algorithm::HmacSha256 => "sha256",
                Algorithm::HmacSha384 => "sha384",
                Algorithm::HmacSha512 => "sha512",
                Algorithm::HmacSha1 => "sha1",
            },
            key: recipe.key,
            encoding: recipe.encoding,
        })
    }

    /// A placeholder's value, from the header that carries it.
    fn in_header(&self, recipe: &Recipe, wanted: &str, writer: &mut Writer) -> Option<String> {
        let header = recipe.header_with(wanted)?;
        let (pieces, is_alone) = (pieces(&header.value), placeholders(&header.value).count() == 1);
        let captured = pieces.iter().position(|piece| *piece == wanted);
        let piece = |(index, piece): (usize, &&str)| {
            let pattern = match *piece {
                SIGNATURE | "{timestamp}" if is_alone => ".*".to_owned(),
                "{id}" => ".*".to_owned(),
                SIGNATURE if listing_label(&header.value).is_some() => ".*".to_owned(),
                SIGNATURE => format!(".{{{}}}", recipe.encoding.encode(&recipe.algorithm.digest(&[], &[])).len()),
                "{timestamp}" if self.has_unknown_unit() && recipe.timestamp != TimestampForm::Iso8601 => {
                    "[0-9]+".to_owned()
                }
                "{timestamp}" => time_pattern(recipe.timestamp).to_owned(),
                text => regex::escape(text),
            };
            if captured == Some(index) { format!("({pattern})") } else { pattern }
        };
        let pattern: String = pieces.iter().enumerate().map(piece).collect();
        Some(writer.part(writer.header(&header.name), &pattern))
    }
}

/// What stands before the signature in a header such as `t=…,v1=…` or `v1,…`.
fn listing_label(value: &str) -> Option<&str> {
    match pieces(value)[..] {
        [.., label, SIGNATURE] if label.contains(',') && label.len() > 1 => Some(label),
        _ => None,
    }
}

fn signed_part(piece: &str, runtime: Runtime) -> String {
    let text = match piece {
        "{body}" => return "body".to_owned(),
        "{timestamp}" => "timestamp".to_owned(),
        "{id}" => runtime.either("eventId", "event_id").to_owned(),
        "{method}" => runtime.either("request.method", "request.command").to_owned(),
        "{path}" => runtime.either("request.url", "request.path").to_owned(),
        "{url}" => runtime.either("calledUrl(request)", "called_url(request)").to_owned(),
        text if runtime == Runtime::Python && text.is_ascii() && !text.contains(char::is_control) => {
            return format!("b{}", runtime.text(text));
        }
        text => runtime.text(text),
    };
    text + runtime.either("", ".encode()")
}
