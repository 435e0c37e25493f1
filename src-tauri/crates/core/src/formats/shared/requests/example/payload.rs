//! An example's body as arguments.

use serde_json::{Value, json};

use super::{Field, Learner};
use crate::{
    Result,
    formats::requests::{ExampleBody, body, body_kind, default_media_type},
    message,
    model::{BodyKind, Place},
};

impl Learner<'_> {
    pub(super) fn body(&mut self, body: ExampleBody, media_type: Option<String>) -> Result<()> {
        let declared = media_type.as_deref().map(body_kind);
        let whole = Field::new("body", "");
        self.binding.body = match body {
            ExampleBody::None => BodyKind::None,
            ExampleBody::Raw(raw) if raw.trim().is_empty() => BodyKind::None,
            ExampleBody::Raw(raw) => self.raw_body(raw, declared)?,
            ExampleBody::Form(fields) => {
                self.fields(Place::Body, fields);
                BodyKind::Form
            }
            ExampleBody::Multipart(fields) => {
                self.fields(Place::Body, fields);
                BodyKind::Multipart
            }
            ExampleBody::GraphQl { query, variables } => {
                let query = self.variables.fill(&query);
                if !query.is_known() {
                    self.findings.push(message!("http-import-variable-in-query").warning());
                }
                self.fix(Place::Body, "query", query.text);
                if let Some(variables) = body::parse_json(&variables, self.variables)? {
                    self.argument(Place::Body, &Field::new("variables", ""), variables);
                }
                BodyKind::Json
            }
            ExampleBody::File => {
                let kind = declared.unwrap_or(BodyKind::Binary);
                let has_members = matches!(kind, BodyKind::Json | BodyKind::Form);
                self.argument(
                    Place::WholeBody,
                    &Field { disabled: true, ..whole },
                    if has_members { json!({}) } else { json!("") },
                );
                self.findings.push(message!("http-import-body-in-file").note());
                kind
            }
        };
        let kind = self.binding.body;
        let is_own = |media_type: &String| {
            media_type != default_media_type(kind) && !matches!(kind, BodyKind::None | BodyKind::Multipart)
        };
        if let Some(media_type) = media_type.filter(is_own) {
            self.fix(Place::Header, "Content-Type", media_type);
        }
        Ok(())
    }

    fn raw_body(&mut self, raw: String, declared: Option<BodyKind>) -> Result<BodyKind> {
        let looks_like_form = raw
            .split('&')
            .all(|pair| pair.split_once('=').is_some_and(|(name, _)| !name.contains([' ', '<', '"', '\n'])));
        Ok(match body::parse_json(&raw, self.variables)? {
            Some(Value::Object(members)) => {
                members.into_iter().for_each(|(name, value)| self.member(Place::Body, &Field::new(name, ""), value));
                BodyKind::Json
            }
            Some(list) => {
                self.argument(Place::WholeBody, &Field::new("body", ""), list);
                BodyKind::Json
            }
            None if declared.map_or(looks_like_form, |kind| kind == BodyKind::Form && raw.contains('=')) => {
                self.fields(Place::Body, Field::all_in(&raw));
                BodyKind::Form
            }
            None => {
                self.argument(Place::WholeBody, &Field::new("body", ""), raw.into());
                declared.filter(|kind| *kind == BodyKind::Multipart).unwrap_or(BodyKind::Text)
            }
        })
    }
}
