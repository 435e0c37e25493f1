//! An example's body as arguments.

use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::{Learner, NamedValue, is_plain_pair};
use crate::{
    Result,
    formats::requests::{
        ExampleBody, body, body_kind, default_media_type, dynamic::Open, file_schema, variables::VARIABLE,
    },
    message,
    model::{BodyKind, HttpPlace},
};

impl Learner<'_> {
    pub(super) fn body(&mut self, body: ExampleBody, media_type: Option<String>) -> Result<()> {
        let declared = media_type.as_deref().map(body_kind);
        let whole = NamedValue::new("body", "");
        self.binding.body = match body {
            ExampleBody::None => BodyKind::None,
            ExampleBody::Raw(raw) if raw.trim().is_empty() => BodyKind::None,
            ExampleBody::Raw(raw)
                if let Some(parts) = media_type.as_ref().and_then(|it| NamedValue::parts_in(&raw, it)) =>
            {
                self.fields(HttpPlace::Body, parts);
                BodyKind::Multipart
            }
            ExampleBody::Raw(raw) => self.raw_body(raw, media_type.as_deref())?,
            ExampleBody::Form(fields) => {
                self.fields(HttpPlace::Body, fields);
                BodyKind::Form
            }
            ExampleBody::Multipart(fields) => {
                self.fields(HttpPlace::Body, fields);
                BodyKind::Multipart
            }
            ExampleBody::GraphQl { query, variables } => {
                let query = self.variables.fill(&query);
                if Open::of(&query.text.as_str().into()).unknown {
                    self.findings.push(message!("http-import-variable-in-query").warning());
                }
                self.fix(HttpPlace::Body, "query", query.text);
                if let Some(variables) = body::parse_json(&variables, self.variables)? {
                    self.member(HttpPlace::Body, &NamedValue::new("variables", ""), variables);
                }
                BodyKind::Json
            }
            ExampleBody::File => {
                self.arguments.add(&whole.name, HttpPlace::WholeBody.into(), file_schema(""), true);
                BodyKind::Binary
            }
            ExampleBody::InFile => {
                let kind = declared.filter(|kind| *kind == BodyKind::Json);
                self.argument(
                    HttpPlace::WholeBody,
                    &NamedValue { disabled: true, ..whole },
                    if kind.is_some() { json!({}) } else { json!("") },
                );
                self.findings.push(message!("http-import-body-in-file").note());
                kind.unwrap_or(BodyKind::Text)
            }
        };
        let kind = self.binding.body;
        let is_form_data = |media_type: &String| media_type.to_ascii_lowercase().starts_with("multipart/form-data");
        if kind == BodyKind::Multipart && declared == Some(kind) && !media_type.as_ref().is_some_and(is_form_data) {
            self.findings.push(message!("http-import-multipart-kind").warning());
        }
        if kind == BodyKind::Json && declared == Some(BodyKind::Form) {
            self.findings.push(message!("http-import-json-as-form").note());
        }
        let is_own = |media_type: &String| match kind {
            // Each call has a boundary of its own.
            BodyKind::Multipart => false,
            BodyKind::None => declared != Some(BodyKind::Multipart),
            BodyKind::Binary => true,
            _ => media_type != default_media_type(kind),
        };
        if let Some(media_type) = media_type.filter(is_own) {
            self.fix(HttpPlace::Header, "Content-Type", media_type);
        }
        Ok(())
    }

    fn raw_body(&mut self, raw: String, media_type: Option<&str>) -> Result<BodyKind> {
        let declared = media_type.map(body_kind);
        // curl calls any body a form, and a text that is sent as one would be escaped.
        let is_plain = raw.split('&').filter(|member| !member.is_empty()).all(is_plain_pair);
        let is_form = declared.is_none_or(|kind| kind == BodyKind::Form) && is_plain && body::looks_like_form(&raw);
        Ok(match self.json_in(&raw, media_type)? {
            // With no member, a call that needs no body would send none.
            Some(Value::Object(members)) if members.is_empty() && matches!(&*self.binding.method, "GET" | "HEAD") => {
                self.fix(HttpPlace::WholeBody, "body", "{}");
                BodyKind::Json
            }
            Some(Value::Object(members)) => {
                for (name, value) in members {
                    self.member(HttpPlace::Body, &NamedValue::new(self.variables.fill(&name).text, ""), value);
                }
                BodyKind::Json
            }
            Some(list) => {
                self.argument(HttpPlace::WholeBody, &NamedValue::new("body", ""), list);
                BodyKind::Json
            }
            None if is_form => {
                self.fields(HttpPlace::Body, NamedValue::all_in(&raw));
                BodyKind::Form
            }
            None => {
                self.argument(HttpPlace::WholeBody, &NamedValue::new("body", ""), raw.into());
                BodyKind::Text
            }
        })
    }

    /// Lines of JSON are a text. What is nearly JSON is mended, unless it is meant as a text.
    fn json_in(&mut self, raw: &str, media_type: Option<&str>) -> Result<Option<Value>> {
        let without_variables = VARIABLE.replace_all(raw, "0");
        let values = serde_json::Deserializer::from_str(&without_variables).into_iter::<IgnoredAny>();
        let is_valid: Vec<_> = values.take(2).map(|value| value.is_ok()).collect();
        let is_text = is_valid != [true] && media_type.map(body_kind) == Some(BodyKind::Text);
        if is_text || is_valid == [true, true] || media_type.is_some_and(|it| it.contains("ndjson")) {
            return Ok(None);
        }
        let parsed = body::parse_json(raw, self.variables)?;
        if parsed.is_some() && is_valid != [true] {
            self.findings.push(message!("http-import-json-mended").warning());
        }
        Ok(parsed)
    }
}
