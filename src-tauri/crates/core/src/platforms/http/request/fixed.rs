//! Fixed values: how each is written into a request, and why one could not be.

use indexmap::IndexMap;
use serde_json::{Map, Value};

use crate::{
    Message, Result, json, message,
    model::{BodyKind, FixedValue, HttpPlace, Placement},
    platforms::http::{
        layout::{RequestLayout, header_problem},
        styles::{self, escape},
    },
    wire::{RedactedRequest, RedactedText, SecretSpelling, TextPiece},
};

impl FixedValue {
    /// It goes below the top of a JSON body, where its name points.
    pub fn is_nested(&self) -> bool {
        self.place == HttpPlace::Body && self.name.starts_with('/')
    }

    /// The keys that lead to it in a JSON body.
    pub fn keys(&self) -> Vec<String> {
        match self.name.strip_prefix('/').filter(|_| self.is_nested()) {
            Some(pointer) => pointer.split('/').map(json::pointer_key).collect(),
            None => vec![self.name.clone()],
        }
    }

    /// A value other than a string, which is written as an argument in its place would be.
    pub(super) fn styled(&self) -> Option<Value> {
        self.typed().filter(|value| !value.is_string())
    }

    pub(crate) fn spelled(&self, spelling: SecretSpelling) -> RedactedText {
        match &self.value {
            Some(text) => {
                let quoted = self.typed().filter(|value| self.json && value.is_string());
                spelling.write(&quoted.as_ref().and_then(Value::as_str).unwrap_or(text).into()).into()
            }
            None => RedactedText::protected(self, spelling),
        }
    }

    /// `name=value`, for a query, a form or a cookie.
    pub(super) fn pairs(&self, placement: &Placement) -> Vec<RedactedText> {
        match (self.styled(), self.place) {
            (Some(value), _) => written(styles::as_pairs(&self.name, &value, placement)),
            (_, HttpPlace::Cookie) => {
                vec![RedactedText::from(format!("{}=", self.name)).join(self.spelled(SecretSpelling::Plain))]
            }
            _ => vec![RedactedText::from(format!("{}=", escape(&self.name))).join(self.spelled(SecretSpelling::Url))],
        }
    }

    pub(crate) fn as_json(&self) -> RedactedText {
        match self.typed() {
            Some(value) => value.to_string().into(),
            None if self.json => self.spelled(SecretSpelling::Plain),
            None => RedactedText::from("\"").join(self.spelled(SecretSpelling::Json)).text("\""),
        }
    }

    pub fn is_at(&self, place: HttpPlace, name: &str) -> bool {
        self.place == place
            && match place {
                HttpPlace::Header => self.name.eq_ignore_ascii_case(name),
                HttpPlace::WholeBody => true,
                _ => self.name == name,
            }
    }

    /// What is wrong with it where the platform writes the path and the body.
    pub fn problem_beside_body(&self) -> Option<Message> {
        match self.place {
            HttpPlace::Header | HttpPlace::Query | HttpPlace::Cookie | HttpPlace::Env => self.problem(),
            _ => Some(message!("http-fixed-not-beside-body", name = self.name)),
        }
    }

    /// What is wrong with it in any request.
    pub fn problem(&self) -> Option<Message> {
        let (name, value) = (&self.name, self.value.as_deref());
        match self.place {
            _ if name.is_empty() => Some(message!("http-fixed-unnamed")),
            _ if self.omit => None,
            HttpPlace::Env => Some(message!("program-variable-of-tool", name = name)),
            _ if value.is_some() && self.typed().is_none() => Some(message!("http-fixed-not-json", name = name)),
            HttpPlace::Header => header_problem(name, value.unwrap_or_default()),
            HttpPlace::Cookie if name.contains([';', '=']) => Some(message!("http-cookie-name", name = name)),
            _ => None,
        }
    }
}

impl RedactedRequest {
    /// With the fixed headers, cookies, query members and segments of the path, for a request that another protocol writes.
    pub fn with_fixed(mut self, all: &[FixedValue]) -> Self {
        let in_place = |place| all.iter().filter(move |fixed| fixed.place == place);
        let pairs = |place: HttpPlace| in_place(place).flat_map(move |fixed| fixed.pairs(&place.into()));
        if let Some(TextPiece::Text { text }) =
            self.url.0.first().filter(|_| in_place(HttpPlace::Path).next().is_some())
        {
            // The URL has been parsed, which escaped its braces.
            let stand_ins = StandIns::new(in_place(HttpPlace::Path), text);
            let redacted = in_place(HttpPlace::Path).fold(text.clone(), |url, FixedValue { name, .. }| {
                url.replace(&format!("%7B{}%7D", escape(name)), &stand_ins.of(name).unwrap_or_default())
            });
            let filled = stand_ins.replace(&redacted, "", |fixed| fixed.spelled(SecretSpelling::Plain));
            self.url.0.splice(..1, filled.0);
        }
        pairs(HttpPlace::Query).for_each(|pair| self.add_to_query(pair));
        let headers = fixed_headers(in_place(HttpPlace::Header), |_| HttpPlace::Header.into());
        self.with_headers(with_cookies(headers, pairs(HttpPlace::Cookie).collect()))
    }

    /// Of one name the first stays, so the credential wins over a fixed header, and that over an argument.
    pub(super) fn with_headers(self, headers: Headers) -> Self {
        let add = |request: Self, (name, value): (String, _)| {
            if request.has_header(&name) { request } else { request.header(name, value) }
        };
        headers.into_iter().fold(self, add)
    }
}

pub(super) type Headers = Vec<(String, RedactedText)>;

pub(super) fn written(pairs: Vec<(String, String)>) -> Vec<RedactedText> {
    pairs.into_iter().map(|(name, value)| format!("{name}={value}").into()).collect()
}

/// Those of one name become a list, which in HTTP means the same as sending each.
pub(super) fn fixed_headers<'a>(
    all: impl Iterator<Item = &'a FixedValue>,
    placement: impl Fn(&FixedValue) -> Placement,
) -> Headers {
    let mut by_name = IndexMap::<_, Vec<_>>::new();
    for fixed in all.filter(|fixed| fixed.styled() != Some(Value::Null)) {
        by_name.entry(fixed.name.to_ascii_lowercase()).or_default().push(fixed);
    }
    let header = |(name, rows): (String, Vec<&FixedValue>)| {
        let value = |fixed: &&FixedValue| match fixed.styled() {
            Some(value) => styles::in_header(&value, &placement(fixed)).into(),
            None => fixed.spelled(SecretSpelling::Plain),
        };
        let values = rows.iter().map(value).collect();
        (rows[0].name.clone(), super::joined(values, if name == "cookie" { "; " } else { ", " }))
    };
    by_name.into_iter().map(header).collect()
}

/// With one `Cookie` header, last, for any that `headers` has and for the `pairs`.
pub(super) fn with_cookies(mut headers: Headers, pairs: Vec<RedactedText>) -> Headers {
    let whole = headers.extract_if(.., |(name, _)| name.eq_ignore_ascii_case("cookie"));
    let cookies: Vec<_> = whole.map(|(_, value)| value).chain(pairs).collect();
    if !cookies.is_empty() {
        headers.push(("Cookie".to_owned(), super::joined(cookies, "; ")));
    }
    headers
}

impl RequestLayout<'_> {
    /// That of the parameter that the value stands in for, or else its place's own.
    pub(super) fn fixed_placement(&self, fixed: &FixedValue) -> Placement {
        self.argument_at(fixed.place, &fixed.name).map_or(fixed.place.into(), |argument| self.placement(argument))
    }

    /// Why each fixed value that cannot be sent cannot.
    pub fn fixed_problems(&self) -> impl Iterator<Item = Message> {
        let all = &self.binding.fixed;
        let sent = || all.iter().filter(|fixed| !fixed.omit);
        let in_body = sent().filter(|fixed| matches!(fixed.place, HttpPlace::Body | HttpPlace::WholeBody)).count();
        sent().filter_map(move |fixed| {
            let name = &fixed.name;
            let is_namesake = |other: &&FixedValue| (other.place, &other.name) == (fixed.place, name);
            fixed.problem().or_else(|| match (fixed.place, self.binding.body) {
                (HttpPlace::Path, _) if self.template.names().all(|known| known != name) => {
                    Some(message!("http-not-in-url", name = name))
                }
                (HttpPlace::Body | HttpPlace::WholeBody, BodyKind::None) => Some(message!("http-no-body", name = name)),
                (HttpPlace::Body, BodyKind::Text | BodyKind::Binary) => Some(message!("http-text-member", name = name)),
                (HttpPlace::Body, BodyKind::Json) if all.iter().filter(is_namesake).count() > 1 => {
                    Some(message!("http-name-taken", name = name))
                }
                (HttpPlace::WholeBody, _) if in_body > 1 => Some(message!("http-whole-body-shared")),
                _ => None,
            })
        })
    }
}

/// Fixed values, each of which has a mark standing in for it while the text around it is parsed or written.
pub(super) struct StandIns<'a> {
    values: Vec<&'a FixedValue>,
    mark: String,
}

impl<'a> StandIns<'a> {
    /// `around` is all other text that will be there. The mark is not in it, so an argument cannot call up a secret.
    pub fn new(values: impl Iterator<Item = &'a FixedValue>, around: &str) -> Self {
        let longest = around.split(|letter| letter != '!').map(str::len).max().unwrap_or_default();
        Self { values: values.collect(), mark: format!("${}$", "!".repeat(longest + 1)) }
    }

    pub fn of(&self, name: &str) -> Option<String> {
        let index = self.values.iter().position(|fixed| fixed.name == name)?;
        Some(format!("{0}{index}{0}", self.mark))
    }

    /// Puts each value in the place of its mark, and of the `quote` on either side of that.
    pub fn replace(&self, text: &str, quote: &str, write: impl Fn(&FixedValue) -> RedactedText) -> RedactedText {
        let pieces: Vec<_> = text.split(&self.mark).collect();
        let mut redacted = RedactedText::default();
        for (at, piece) in pieces.iter().enumerate() {
            redacted = match piece.parse().ok().filter(|_| at % 2 == 1).and_then(|index: usize| self.values.get(index))
            {
                Some(fixed) => redacted.join(write(fixed)),
                None => {
                    let piece = piece.strip_prefix(quote).filter(|_| at > 0).unwrap_or(piece);
                    redacted.text(piece.strip_suffix(quote).filter(|_| at + 1 < pieces.len()).unwrap_or(piece))
                }
            };
        }
        redacted
    }
}

/// The JSON text of `body` with the fixed members in it, those at its top first.
pub(super) fn json_body<'a>(mut body: Value, fixed: impl Iterator<Item = &'a FixedValue>) -> Result<RedactedText> {
    let fixed: Vec<_> = fixed.collect();
    if fixed.is_empty() {
        return Ok(body.to_string().into());
    }
    let names: String = fixed.iter().map(|fixed| fixed.name.as_str()).collect();
    let stand_ins = StandIns::new(fixed.iter().copied(), &format!("{body}{names}"));
    for fixed in fixed.iter().rev() {
        insert(&mut body, &fixed.keys(), stand_ins.of(&fixed.name).into())
            .ok_or_else(|| message!("http-name-taken", name = fixed.name))?;
    }
    Ok(stand_ins.replace(&body.to_string(), "\"", FixedValue::as_json))
}

/// Fails where an argument has taken the place. A list's item that the call does not have gets nothing.
fn insert(within: &mut Value, path: &[String], value: Value) -> Option<()> {
    let Some((key, rest)) = path.split_first() else {
        // A list keeps a null where a fixed item goes.
        return within.is_null().then(|| *within = value);
    };
    let is_index = |key: &String| key.parse::<usize>().is_ok();
    match within {
        Value::Object(members) if members.get(key).is_some_and(|member| !member.is_null()) => {
            insert(&mut members[key], rest, value)
        }
        Value::Object(_) if rest.iter().any(is_index) => Some(()),
        Value::Object(members) => {
            let nested = rest.iter().rev().fold(value, |inner, key| Map::from_iter([(key.clone(), inner)]).into());
            members.shift_insert(0, key.clone(), nested);
            Some(())
        }
        Value::Array(items) => items.get_mut(key.parse::<usize>().ok()?).map_or(Some(()), |it| insert(it, rest, value)),
        _ => None,
    }
}
