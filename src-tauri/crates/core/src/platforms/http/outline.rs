//! A tool's request before there are arguments, with `{name}` for each.

use super::{RequestLayout, styles};
use crate::{
    model::{BodyKind, HttpPlace, Tool, Toolset},
    platforms::ToolField,
    wire::{RedactedRequest, RedactedText, SecretSpelling},
};

impl Toolset {
    /// Of a [curated](Self::curated) tool. None where the platform writes the request. A body is given as the list of its members.
    pub fn outline(&self, tool: &Tool, arguments: &[String]) -> Option<RedactedRequest> {
        if !self.platform.profile().has(ToolField::HttpBinding) {
            return None;
        }
        let (binding, url) = (&tool.http, self.rules().endpoint(self, tool));
        let layout = RequestLayout::new(binding, &url);
        let auth = self.rules().auth(self, Some(tool));
        let mut request = RedactedRequest::new(&binding.verb(), &*url).authenticated(&auth).with_fixed(&binding.fixed);
        let (mut members, mut whole) = (Vec::new(), None);
        for fixed in &binding.fixed {
            match fixed.place {
                HttpPlace::Body => members.push(RedactedText::from(format!("{}: ", fixed.name)).join(fixed.as_json())),
                HttpPlace::WholeBody => whole = Some(fixed.spelled(SecretSpelling::Plain)),
                _ => {}
            }
        }
        for argument in arguments {
            let placement = layout.placement(argument);
            let (name, value) = (placement.wire_name(argument), format!("{{{argument}}}"));
            match placement.place {
                HttpPlace::Path | HttpPlace::Env => {}
                HttpPlace::Query => request.add_to_query(format!("{}={value}", styles::escape(name)).into()),
                HttpPlace::Header if request.has_header(name) => {}
                HttpPlace::Header => request = request.header(name, value),
                HttpPlace::Cookie => request = request.header("Cookie", format!("{name}={value}")),
                HttpPlace::Body => members.push(name.into()),
                HttpPlace::WholeBody => whole = Some(value.into()),
            }
        }
        let listed = members.into_iter().reduce(|all, member| all.text(", ").join(member));
        let listed = listed.map(|members| RedactedText::from("{ ").join(members).text(" }"));
        let Some(body) = whole.into_iter().chain(listed).reduce(|one, other| one.text(" + ").join(other)) else {
            return Some(request);
        };
        let content_type = match binding.body {
            _ if request.has_header("content-type") => return Some(RedactedRequest { body, ..request }),
            BodyKind::None => return Some(request),
            BodyKind::Json => super::request::JSON,
            BodyKind::Form => super::request::FORM,
            BodyKind::Text => super::request::TEXT,
            BodyKind::Multipart => "multipart/form-data",
            BodyKind::Binary => "application/octet-stream",
        };
        Some(request.body(content_type, body))
    }
}
