//! An operation's parameters as arguments.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    ARGUMENT, FIXED, STYLE,
    components::{Components, Needs},
    follow, list, members, names_in_brief, security, swagger,
};
use crate::{
    Finding, Result, credentials,
    formats::{
        ImportedSecret,
        requests::{RequestArguments, body_kind},
    },
    message,
    model::{Auth, BodyKind, FixedValue, HttpBinding, HttpPlace, HttpStyle, Placement, SecretKind},
    platforms::http::{is_client_header, styles::text, template::UrlTemplate},
    schema::Refs,
};

const MOST_EXAMPLES: usize = 3;

/// The tool so far.
pub struct Reader<'a, 'c> {
    pub refs: &'a Refs<'a>,
    pub components: &'c mut Components<'a>,
    pub needs: Needs,
    pub binding: HttpBinding,
    pub arguments: RequestArguments,
    pub secrets: Vec<ImportedSecret>,
    pub findings: Vec<Finding>,
}

impl Reader<'_, '_> {
    /// `body` is the operation's, whose media type a `Content-Type` parameter may only repeat.
    pub fn parameters(&mut self, parameters: Vec<(HttpPlace, &Value)>, url: &str, body: &Value) -> Result<()> {
        // The URL names its arguments, so they come first and keep their names, declared or not.
        let template = UrlTemplate::new(url);
        let in_query: HashSet<_> = UrlTemplate { path: "", ..template }.names().collect();
        let is_in_url = |(place, parameter): &(HttpPlace, &Value)| {
            *place == HttpPlace::Path || *place == HttpPlace::Query && in_query.contains(&*text(&parameter["name"]))
        };
        let (in_url, others): (Vec<_>, Vec<_>) = parameters.into_iter().partition(is_in_url);
        let mut declared: IndexMap<_, _> = in_url.iter().map(|(_, one)| (text(&one["name"]), *one)).collect();
        for name in template.names() {
            match declared.get(name) {
                _ if self.arguments.has(name) => {}
                Some(parameter) if parameter[FIXED] == true => self.fix(HttpPlace::Path, name, &parameter["schema"]),
                Some(parameter) => self.parameter(HttpPlace::Path, parameter)?,
                None => drop(self.arguments.add(name, HttpPlace::Path.into(), json!({"type": "string"}), true)),
            }
        }
        template.names().for_each(|name| _ = declared.swap_remove(name));
        let astray = names_in_brief(declared.keys());
        self.findings.extend(astray.map(|names| message!("openapi-not-in-path", names = names).warning()));

        let reserved = in_url.iter().chain(&others).filter(|(_, one)| one["allowReserved"] == true);
        let reserved = names_in_brief(reserved.map(|(_, one)| text(&one["name"])));
        self.findings.extend(reserved.map(|names| message!("openapi-allow-reserved", names = names).note()));
        for (place, parameter) in others {
            let name = text(&parameter["name"]);
            if parameter[FIXED] == true {
                self.fix(place, &name, &parameter["schema"]);
            } else if !self.components.is_foreign
                || !(place == HttpPlace::Header && self.is_about_exchange(&name, parameter, body)
                    || self.is_credential(place, &name, parameter))
            {
                self.parameter(place, parameter)?;
            }
        }
        Ok(())
    }

    pub fn fix(&mut self, place: HttpPlace, name: &str, schema: &Value) {
        let stated = schema.get("const").map(|value| FixedValue::of(place, name, value));
        self.binding.fixed.push(stated.unwrap_or_else(|| FixedValue::new(place, name, None)));
    }

    /// A header that frames the request or names a media type is fixed or reported, unless there is a real choice.
    fn is_about_exchange(&mut self, name: &str, parameter: &Value, body: &Value) -> bool {
        let schema = follow(self.refs, &parameter["schema"]).unwrap_or(&Value::Null);
        let choices = list(&schema["enum"]);
        let stated =
            [&schema["const"], &schema["default"], &schema["enum"][0], &parameter["example"], &schema["example"]];
        let value = stated.into_iter().find_map(Value::as_str);
        let has_body = members(&body["content"]).next().is_some();
        match (name.to_ascii_lowercase().as_str(), value) {
            ("accept", _) if choices.len() > 1 => return false,
            ("content-type", Some(value)) if body["content"].get(value).is_some() => {}
            ("content-type", None) if has_body => {}
            (header @ ("accept" | "content-type"), Some(value)) if header == "accept" || !has_body => {
                self.fix(HttpPlace::Header, name, &json!({ "const": value }));
            }
            (header, _)
                if ["accept", "accept-encoding", "content-type"].contains(&header) || is_client_header(name) =>
            {
                self.findings.push(message!("openapi-header-left-out", name = name).note());
            }
            _ => return false,
        }
        true
    }

    /// A credential is no argument for a model.
    fn is_credential(&mut self, place: HttpPlace, name: &str, parameter: &Value) -> bool {
        if security::is_sent(&self.binding, place, name) {
            return true;
        }
        let lower = name.to_ascii_lowercase();
        let is_key = ["authorization", "apikey", "accesstoken", "authtoken"]
            .iter()
            .any(|word| lower.replace(['-', '_'], "").ends_with(word));
        let default = text(&parameter["schema"]["default"]);
        if !is_key
            || place == HttpPlace::Cookie
            || parameter["required"] != true && default.is_empty() && lower != "authorization"
        {
            return false;
        }
        let kind = if self.binding.auth.is_none() {
            let name = name.to_owned();
            self.binding.auth =
                Some(if place == HttpPlace::Header { Auth::ApiKeyHeader { name } } else { Auth::ApiKeyQuery { name } });
            SecretKind::Credential
        } else {
            self.binding.fixed.push_mut(FixedValue::new(place, name, None)).secret_kind()
        };
        self.secrets.extend(
            (!credentials::is_placeholder(&default)).then(|| ImportedSecret { kind, value: default.as_ref().into() }),
        );
        true
    }

    fn parameter(&mut self, place: HttpPlace, parameter: &Value) -> Result<()> {
        let content = members(&parameter["content"]).next();
        let beside = parameter.get("type").map(|_| swagger::schema_of(parameter)).unwrap_or_default();
        let source = match content {
            Some((_, media)) => &follow(self.refs, media)?["schema"],
            None => parameter.get("schema").unwrap_or(&beside),
        };
        let mut schema = self.components.convert(source, &mut self.needs)?;
        let name = text(&parameter["name"]);
        let mut placement = self.styled(place, &name, parameter, &schema);
        if content.is_some_and(|(media_type, _)| body_kind(media_type) == BodyKind::Json) {
            placement.style = Some(HttpStyle::Json);
        }
        let takes_any_text =
            members(&schema).all(|(key, value)| *value == "string" || ["default", "format"].contains(&key.as_str()));
        if parameter["allowEmptyValue"] == true && !takes_any_text {
            schema = json!({"anyOf": [schema, {"const": ""}]});
        }
        if let Some(keywords) = schema.as_object_mut() {
            keywords.extend(parameter["description"].as_str().map(|text| ("description".to_owned(), text.into())));
            keywords.extend((parameter["deprecated"] == true).then(|| ("deprecated".to_owned(), true.into())));
            let named = members(&parameter["examples"]).filter_map(|(_, example)| follow(self.refs, example).ok());
            let named = named.filter_map(|example| example.get("dataValue").or(example.get("value")));
            let examples: Vec<_> = parameter.get("example").into_iter().chain(named).take(MOST_EXAMPLES).collect();
            if !examples.is_empty() {
                keywords.entry("examples").or_insert_with(|| json!(examples));
            }
        }
        self.add(
            &name,
            &parameter[ARGUMENT],
            placement,
            schema,
            place == HttpPlace::Path || parameter["required"] == true,
        );
        Ok(())
    }

    pub fn described(&mut self, source: &Value, owner: &Value) -> Result<Value> {
        let mut schema = self.components.convert(source, &mut self.needs)?;
        if let (Some(keywords), Some(description)) = (schema.as_object_mut(), owner["description"].as_str()) {
            keywords.insert("description".to_owned(), description.into());
        }
        Ok(schema)
    }

    /// Returns the argument's name.
    pub fn add(
        &mut self,
        wire_name: &str,
        argument: &Value,
        mut placement: Placement,
        schema: Value,
        required: bool,
    ) -> String {
        let argument = argument.as_str().filter(|_| placement.place != HttpPlace::Path);
        if argument.is_some() && placement.place != HttpPlace::WholeBody {
            placement.name = Some(wire_name.to_owned());
        }
        self.arguments.add(argument.unwrap_or(wire_name), placement, schema, required)
    }

    /// The place with the `style` and `explode` of a parameter or an encoding, less those that are the default anyway.
    pub fn styled(&mut self, place: HttpPlace, name: &str, source: &Value, schema: &Value) -> Placement {
        let written = source.get(STYLE).unwrap_or(&source["style"]);
        let style = HttpStyle::deserialize(written).ok().filter(|style| place.styles().contains(style));
        let is_plain = matches!(schema["type"].as_str(), Some("string" | "integer" | "number" | "boolean"));
        if style.is_none() && written.is_string() && !is_plain {
            self.findings.push(message!("openapi-style-unknown", name = name, style = text(written)).warning());
        }
        if schema["items"]["type"] == "array" && place != HttpPlace::Body && source.get("content").is_none() {
            self.findings.push(message!("openapi-nested-list", name = name).note());
        }
        let as_json = (source["contentType"] == "application/json").then_some(HttpStyle::Json);
        let mut placement = Placement { style: style.or(as_json), ..place.into() };
        placement.explode =
            source["explode"].as_bool().filter(|explode| place == HttpPlace::Body || *explode != placement.explodes());
        placement.style.take_if(|style| place != HttpPlace::Body && *style == place.styles()[0]);
        placement
    }
}
