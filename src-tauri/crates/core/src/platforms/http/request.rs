//! Arguments into a request.

mod fixed;
mod uploads;

use std::collections::HashSet;

use percent_encoding::percent_decode_str;
use serde_json::{Map, Value};

use self::fixed::{Headers, StandIns, fixed_headers, json_body, with_cookies, written};
use super::{
    layout::{RequestLayout, header_problem},
    styles::{self, escape},
};
use crate::{
    Result,
    json::{self, JsonText},
    message,
    model::{Auth, BodyKind, FixedValue, HttpPlace, Placement},
    wire::{RedactedRequest, RedactedText, SecretSpelling, address},
};

pub const JSON: &str = "application/json";
pub const FORM: &str = "application/x-www-form-urlencoded";
pub const TEXT: &str = "text/plain; charset=utf-8";

/// An argument under its name in the request.
struct Placed<'a> {
    argument: &'a str,
    name: String,
    value: &'a Value,
    placement: Placement,
}

struct Builder<'a> {
    layout: &'a RequestLayout<'a>,
    schema: &'a JsonText,
    /// The call's, which is random.
    id: &'a str,
    placed: Vec<Placed<'a>>,
}

pub fn build(
    layout: &RequestLayout,
    schema: &JsonText,
    auth: &Auth,
    arguments: &Map<String, Value>,
    id: &str,
) -> Result<RedactedRequest> {
    let binding = layout.binding;
    let problem = binding.unsendable().or_else(|| layout.fixed_problems().next());
    if let Some(problem) = problem.or_else(|| layout.placement_problems(arguments.keys()).pop()) {
        return Err(problem.into());
    }
    let placed = arguments.iter().map(|(argument, value)| {
        let placement = layout.placement(argument);
        Placed { argument, name: placement.wire_name(argument).to_owned(), value, placement }
    });
    let builder = Builder { layout, schema, id, placed: placed.collect() };

    let request = RedactedRequest::new(&binding.verb(), builder.url(arguments, auth)?).authenticated(auth);
    let mut request = request.with_headers(builder.headers()?);
    if binding.body == BodyKind::Multipart && builder.fixed_in(HttpPlace::WholeBody).next().is_none() {
        // Its type must name the boundary.
        request.headers.retain(|header| !header.name.eq_ignore_ascii_case("content-type"));
    }
    Ok(match builder.body()? {
        Some((_, body)) if request.has_header("content-type") => RedactedRequest { body, ..request },
        Some((content_type, body)) => request.body(&content_type, body),
        None => request,
    })
}

impl Builder<'_> {
    fn placed_in(&self, place: HttpPlace) -> impl Iterator<Item = &Placed<'_>> {
        self.placed.iter().filter(move |placed| placed.placement.place == place)
    }

    fn fixed_in(&self, place: HttpPlace) -> impl Iterator<Item = &FixedValue> {
        self.layout.binding.fixed.iter().filter(move |fixed| fixed.place == place && !fixed.omit)
    }

    /// A parameter's value is escaped as its argument would be. Any other is a part of the URL as it is written.
    fn in_path(&self, fixed: &FixedValue) -> RedactedText {
        let is_parameter = self.schema.parse().is_ok_and(|schema| schema["properties"].get(&fixed.name).is_some());
        let placement = self.layout.placement(&fixed.name);
        match fixed.typed() {
            Some(value) if is_parameter || !value.is_string() => {
                styles::in_path(placement.wire_name(&fixed.name), &value, &placement).into()
            }
            _ => fixed.spelled(if is_parameter { SecretSpelling::Url } else { SecretSpelling::Plain }),
        }
    }

    fn url(&self, arguments: &Map<String, Value>, auth: &Auth) -> Result<RedactedText> {
        // An argument's `$` and `!` are escaped, so only the template could hold a mark.
        let template = &self.layout.template;
        let stand_ins = StandIns::new(self.fixed_in(HttpPlace::Path), &[template.path, template.query].concat());
        let (path, query) = template
            .fill(|argument| stand_ins.of(argument).map_or_else(|| self.layout.in_path(argument, arguments), Ok))?;
        let url = address::parse_url(&if query.is_empty() { path } else { format!("{path}?{query}") })?;

        let mut reserved: HashSet<_> = url.query_pairs().map(|(name, _)| escape(&name)).collect();
        if let Some((HttpPlace::Query, name)) = auth.carrier() {
            reserved.insert(escape(name));
        }
        let pairs = self.pairs(HttpPlace::Query, self.placed_in(HttpPlace::Query), reserved)?;
        let start = match url.query() {
            _ if pairs.is_empty() => "",
            Some(_) => "&",
            None => "?",
        };
        let url = stand_ins.replace(url.as_str(), "", |fixed| self.in_path(fixed));
        Ok(url.text(start).join(joined(pairs, "&")))
    }

    /// `name=value` for each fixed value and argument. An argument cannot repeat a name that the tool itself sets.
    fn pairs<'p>(
        &self,
        place: HttpPlace,
        arguments: impl Iterator<Item = &'p Placed<'p>>,
        mut reserved: HashSet<String>,
    ) -> Result<Vec<RedactedText>> {
        let mut pairs: Vec<_> =
            self.fixed_in(place).flat_map(|it| it.pairs(&self.layout.fixed_placement(it))).collect();
        reserved.extend(self.layout.binding.fixed.iter().filter(|it| it.place == place).map(|it| escape(&it.name)));
        for (name, value) in arguments.flat_map(|one| styles::as_pairs(&one.name, one.value, &one.placement)) {
            if reserved.contains(&name) {
                let name = percent_decode_str(&name).decode_utf8_lossy().into_owned();
                return Err(message!("http-name-taken", name = name).into());
            }
            pairs.push(format!("{name}={value}").into());
        }
        Ok(pairs)
    }

    fn headers(&self) -> Result<Headers> {
        let mut headers = fixed_headers(self.fixed_in(HttpPlace::Header), |fixed| self.layout.fixed_placement(fixed));
        let given = self.placed_in(HttpPlace::Header).filter(|placed| !placed.value.is_null());
        headers.extend(given.map(|it| (it.name.clone(), styles::in_header(it.value, &it.placement).into())));
        // A cookie may come alone or in a whole `Cookie` header, and an argument repeats a fixed one in neither way.
        let whole = headers.iter().filter(|(name, _)| name.eq_ignore_ascii_case("cookie"));
        let whole: String = whole.map(|(_, value)| format!("{value};")).collect();
        let names = whole.split(';').filter_map(|pair| Some(pair.split_once('=')?.0.trim()));
        let is_given = self.placed_in(HttpPlace::Header).any(|it| it.name.eq_ignore_ascii_case("cookie"));
        let is_fixed = |name: &&str| self.layout.binding.fixed.iter().any(|fixed| fixed.is_at(HttpPlace::Cookie, name));
        if let Some(name) = names.clone().find(is_fixed).filter(|_| is_given) {
            return Err(message!("http-name-taken", name = name).into());
        }
        let cookies = self.pairs(HttpPlace::Cookie, self.placed_in(HttpPlace::Cookie), names.map(escape).collect())?;
        let headers = with_cookies(headers, cookies);
        match headers.iter().find_map(|(name, value)| header_problem(name, &value.to_string())) {
            Some(problem) => Err(problem.into()),
            None => Ok(headers),
        }
    }

    /// The body with its default content type, if this call has one.
    fn body(&self) -> Result<Option<(String, RedactedText)>> {
        let binding = self.layout.binding;
        if let Some(whole) = self.fixed_in(HttpPlace::WholeBody).next() {
            let content_type = match binding.body {
                BodyKind::Json => JSON,
                BodyKind::Form => FORM,
                _ => TEXT,
            };
            let body = match (binding.body, whole.styled()) {
                (BodyKind::Form, Some(Value::Object(members))) => {
                    let placement = Placement { place: HttpPlace::Body, ..self.layout.fixed_placement(whole) };
                    let pairs = members.iter().flat_map(|(name, value)| styles::as_pairs(name, value, &placement));
                    joined(written(pairs.collect()), "&")
                }
                (BodyKind::Json, _) if whole.json => whole.as_json(),
                _ => whole.spelled(SecretSpelling::Plain),
            };
            return Ok(Some((content_type.to_owned(), body)));
        }
        let whole = self.placed_in(HttpPlace::WholeBody).next();
        let has_members =
            self.placed_in(HttpPlace::Body).next().is_some() || self.fixed_in(HttpPlace::Body).next().is_some();
        let awaits_whole = binding.arguments.values().any(|placement| placement.place == HttpPlace::WholeBody);
        if whole.is_none() && !has_members && (awaits_whole || binding.optional_body || !binding.expects_body()) {
            return Ok(None);
        }
        let whole_members = match whole {
            None => Vec::new(),
            Some(whole) => match (binding.body, whole.value) {
                (BodyKind::Text, value) => return Ok(Some((TEXT.to_owned(), styles::text(value).into()))),
                (BodyKind::Binary, Value::Null) => return Ok(None),
                (BodyKind::Binary, _) => return uploads::binary(whole).map(Some),
                (_, Value::Object(members)) => {
                    let placement = Placement { place: HttpPlace::Body, ..whole.placement.clone() };
                    let members = members.iter().map(|(argument, value)| Placed {
                        argument,
                        name: argument.clone(),
                        value,
                        placement: placement.clone(),
                    });
                    members.collect()
                }
                (BodyKind::Json, value) if self.fixed_in(HttpPlace::Body).all(FixedValue::is_nested) => {
                    return Ok(Some((JSON.to_owned(), json_body(value.clone(), self.fixed_in(HttpPlace::Body))?)));
                }
                (_, other) => return Err(message!("json-not-object", found = json::type_name(other)).into()),
            },
        };
        let members = self.placed_in(HttpPlace::Body).chain(&whole_members);
        Ok(match binding.body {
            BodyKind::Json => {
                let object = members.map(|member| (member.name.clone(), member.value.clone())).collect();
                Some((JSON.to_owned(), json_body(object, self.fixed_in(HttpPlace::Body))?))
            }
            BodyKind::Form => {
                let pairs = self.pairs(HttpPlace::Body, members, HashSet::new())?;
                Some((FORM.to_owned(), joined(pairs, "&")))
            }
            BodyKind::Multipart => Some(self.multipart(members, whole)?),
            _ => None,
        })
    }
}

fn joined(parts: Vec<RedactedText>, separator: &str) -> RedactedText {
    parts.into_iter().reduce(|all, part| all.text(separator).join(part)).unwrap_or_default()
}
