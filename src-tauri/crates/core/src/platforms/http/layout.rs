//! Where each argument of a tool goes, and what is wrong with that.

use std::collections::HashSet;

use serde::Serialize;
use serde_json::{Map, Value, json};
use ts_rs::TS;

use super::{styles, template::UrlTemplate};
use crate::{
    Finding, Message, Result, message,
    model::{BodyKind, HttpBinding, HttpPlace, HttpStyle, Placement, Tool},
    schema::{Refs, Shape, ValueKind},
    wire::Header,
};

/// They say where the request goes and where it ends, so only the client sets them.
const CLIENT_HEADERS: [&str; 6] = ["host", "content-length", "transfer-encoding", "connection", "upgrade", "expect"];

pub fn is_client_header(name: &str) -> bool {
    CLIENT_HEADERS.iter().any(|header| header.eq_ignore_ascii_case(name))
}

impl HttpBinding {
    /// The method as it is sent.
    pub fn verb(&self) -> String {
        self.method.trim().to_ascii_uppercase()
    }

    /// Whether calls carry a body even when no argument was placed there.
    pub fn expects_body(&self) -> bool {
        self.body != BodyKind::None && !matches!(self.verb().as_str(), "GET" | "HEAD")
    }

    pub fn sends_files(&self) -> bool {
        matches!(self.body, BodyKind::Multipart | BodyKind::Binary)
    }

    /// Why no call of this tool can be sent.
    pub fn unsendable(&self) -> Option<Message> {
        let verb = self.verb();
        let is_token = !verb.is_empty() && verb.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'-');
        (!is_token || verb == "CONNECT").then(|| message!("http-method-invalid", method = self.method))
    }
}

/// A binding beside the URL that it fills.
pub struct RequestLayout<'a> {
    pub binding: &'a HttpBinding,
    pub template: UrlTemplate<'a>,
    in_url: HashSet<&'a str>,
    /// Where an argument that is neither listed nor in the URL goes.
    elsewhere: HttpPlace,
    has_whole_body: bool,
}

/// One line of the form's table of arguments.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ArgumentPlace {
    pub argument: String,
    pub placement: Placement,
    /// Where it goes when it is not listed.
    pub default_place: HttpPlace,
    pub style: HttpStyle,
    pub explode: bool,
    /// The styles on offer. Empty where none is needed: for a plain value, or in a JSON body.
    pub styles: Vec<HttpStyle>,
    /// A made-up value of its type, written in its style.
    pub sample: String,
}

impl<'a> RequestLayout<'a> {
    pub fn new(binding: &'a HttpBinding, url: &'a str) -> Self {
        let template = UrlTemplate::new(url);
        let mut places = binding.arguments.values().map(|it| it.place).chain(binding.fixed.iter().map(|it| it.place));
        let whole = places.any(|place| place == HttpPlace::WholeBody);
        let takes_members =
            binding.expects_body() && !whole && !matches!(binding.body, BodyKind::Text | BodyKind::Binary);
        let elsewhere = if takes_members { HttpPlace::Body } else { HttpPlace::Query };
        Self { binding, in_url: template.names().collect(), template, elsewhere, has_whole_body: whole }
    }

    pub fn default_place(&self, argument: &str) -> HttpPlace {
        if self.in_url.contains(argument) { HttpPlace::Path } else { self.elsewhere }
    }

    /// The URL has the last word on which arguments are in it.
    pub fn placement(&self, argument: &str) -> Placement {
        let default = self.default_place(argument);
        let listed = self.binding.arguments.get(argument);
        listed
            .filter(|listed| (listed.place == HttpPlace::Path) == (default == HttpPlace::Path))
            .cloned()
            .unwrap_or(default.into())
    }

    /// One of the arguments, as the URL has it.
    pub(super) fn in_path(&self, argument: &str, arguments: &Map<String, Value>) -> Result<String> {
        let value = arguments.get(argument).filter(|value| !value.is_null());
        let value = value.ok_or_else(|| message!("http-path-argument-missing", name = argument))?;
        let placement = self.placement(argument);
        Ok(styles::in_path(placement.wire_name(argument), value, &placement))
    }

    /// Why no URL can be made of these arguments, whatever the origin and the fixed values are.
    pub fn url_problem(&self, arguments: &Map<String, Value>) -> Option<Finding> {
        let write = |name: &str| match self.is_fixed(HttpPlace::Path, name) {
            true => Ok("fixed".to_owned()),
            false => self.in_path(name, arguments),
        };
        Some(UrlTemplate { origin: "", ..self.template }.fill(write).err()?.in_field("arguments").into())
    }

    /// The argument that goes to this place under this name, whether or not the schema has it.
    pub fn argument_at<'n>(&'n self, place: HttpPlace, name: &'n str) -> Option<&'n str> {
        let is_here = |argument: &&str| {
            let placement = self.placement(argument);
            placement.place == place
                && match place {
                    HttpPlace::Path => *argument == name,
                    HttpPlace::WholeBody => true,
                    _ => slot(place, placement.wire_name(argument)) == slot(place, name),
                }
        };
        let listed = self.binding.arguments.iter().filter(|(_, listed)| listed.place == place);
        listed.map(|(argument, _)| argument.as_str()).chain([name]).find(is_here)
    }

    pub fn rows(&self, schema: &Value) -> Vec<ArgumentPlace> {
        let refs = Refs::new(schema);
        let row = |argument: &String| {
            let placement = self.placement(argument);
            let shapes = Shape::new(&refs, [&schema["properties"][argument]]).alternatives();
            let sample = shapes.iter().find_map(|shape| match shape.kind() {
                ValueKind::Array => Some(json!([1, 2])),
                ValueKind::Object => Some(json!({"a": 1, "b": 2})),
                _ => None,
            });
            let in_body = matches!(placement.place, HttpPlace::Body | HttpPlace::WholeBody);
            let is_text = !in_body || matches!(self.binding.body, BodyKind::Form | BodyKind::Multipart);
            let is_styled =
                is_text && placement.style != Some(HttpStyle::File) && (sample.is_some() || placement.style.is_some());
            ArgumentPlace {
                argument: argument.clone(),
                default_place: self.default_place(argument),
                style: placement.style(),
                explode: placement.explodes(),
                styles: if is_styled { placement.place.styles().to_vec() } else { Vec::new() },
                sample: styles::legible(placement.wire_name(argument), &sample.unwrap_or(json!(1)), &placement),
                placement,
            }
        };
        declared(schema).map(row).collect()
    }

    pub fn findings(&self, tool: &Tool) -> Vec<Finding> {
        let mut findings = Vec::new();
        findings.extend(self.binding.unsendable().map(|reason| reason.error().in_field("http.method")));
        findings.extend(self.fixed_problems().map(|problem| problem.error().in_field("http.fixed")));

        let Ok(schema) = tool.input_schema.parse() else { return findings };
        let undeclared = self.template.names().filter(|name| schema["properties"].get(name).is_none());
        let undeclared = undeclared.filter(|name| !self.is_fixed(HttpPlace::Path, name));
        findings.extend(undeclared.map(|name| message!("http-url-undeclared", name = name).warning().in_field("url")));
        let doubled = declared(&schema).filter(|name| tool.url.contains(&format!("{{{{{name}}}}}")));
        findings.extend(doubled.map(|name| message!("http-url-doubled", name = name).warning().in_field("url")));
        let problems = self.placement_problems(declared(&schema));
        findings.extend(problems.into_iter().map(|problem| problem.error().in_field("http.arguments")));
        let unused = self.binding.arguments.iter().filter_map(|(name, listed)| self.unused(name, listed, &schema));
        findings.extend(unused.map(|finding| finding.in_field("http.arguments")));
        findings
    }

    fn is_fixed(&self, place: HttpPlace, name: &str) -> bool {
        self.binding.fixed.iter().any(|fixed| fixed.place == place && fixed.name == name)
    }

    /// Why calls do not place this argument as it is listed.
    fn unused(&self, name: &str, listed: &Placement, schema: &Value) -> Option<Finding> {
        let is_open = ["allOf", "anyOf", "oneOf", "$ref", "patternProperties"].iter().any(|it| !schema[it].is_null());
        let is_file = |style| style == HttpStyle::File && self.binding.sends_files();
        match (listed.place == HttpPlace::Path, self.in_url.contains(name)) {
            (true, false) => Some(message!("http-not-in-url", name = name).error()),
            (false, true) => Some(message!("http-url-has-argument", name = name).error()),
            _ if listed.style.is_some_and(|style| style != listed.style() && !is_file(style)) => {
                Some(message!("http-style-misplaced", name = name).error())
            }
            _ if schema["properties"].get(name).is_none() && !is_open => {
                Some(message!("http-argument-undeclared", name = name).warning())
            }
            _ => None,
        }
    }

    /// What stops these arguments from sharing one request.
    pub fn placement_problems<'n>(&self, arguments: impl Iterator<Item = &'n String>) -> Vec<Message> {
        let mut problems = Vec::new();
        let mut taken: HashSet<_> = self.binding.fixed.iter().map(|fixed| slot(fixed.place, &fixed.name)).collect();
        let (mut members, mut wholes) =
            (0, self.binding.fixed.iter().filter(|it| it.place == HttpPlace::WholeBody).count());
        for argument in arguments {
            let placement = self.placement(argument);
            let name = placement.wire_name(argument);
            members += usize::from(placement.place == HttpPlace::Body);
            wholes += usize::from(placement.place == HttpPlace::WholeBody);
            problems.extend(match (placement.place, self.binding.body) {
                (HttpPlace::Env, _) => Some(message!("program-variable-of-tool", name = argument)),
                (HttpPlace::Path, _) if !self.is_fixed(HttpPlace::Path, argument) => None,
                (HttpPlace::Body | HttpPlace::WholeBody, BodyKind::None) => {
                    Some(message!("http-no-body", name = argument))
                }
                (HttpPlace::Body, BodyKind::Text | BodyKind::Binary) => {
                    Some(message!("http-text-member", name = argument))
                }
                // It is most likely the file, whose content must not end up in the URL.
                (HttpPlace::Query, BodyKind::Binary)
                    if !self.has_whole_body && !self.binding.arguments.contains_key(argument) =>
                {
                    Some(message!("http-binary-unplaced", name = argument))
                }
                (place, _) if !taken.insert(slot(place, name)) => Some(message!("http-name-taken", name = name)),
                (HttpPlace::Header, _) => header_problem(name, ""),
                _ => None,
            });
        }
        if wholes > 0 && wholes + members > 1 {
            problems.push(message!("http-whole-body-shared"));
        }
        problems
    }
}

fn declared(schema: &Value) -> impl Iterator<Item = &String> {
    schema["properties"].as_object().into_iter().flat_map(|properties| properties.keys())
}

fn slot(place: HttpPlace, name: &str) -> (HttpPlace, String) {
    (place, if place == HttpPlace::Header { name.to_ascii_lowercase() } else { name.to_owned() })
}

pub fn header_problem(name: &str, value: &str) -> Option<Message> {
    Header::new(name, value)
        .problem()
        .or_else(|| is_client_header(name).then(|| message!("http-client-header", name = name)))
}
