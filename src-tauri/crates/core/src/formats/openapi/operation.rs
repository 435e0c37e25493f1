//! One operation as a tool.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    ARGUMENT, CONSEQUENTIAL, FIXED, PARTS,
    components::{Components, Needs},
    flatten::flattened,
    follow, list, members, security, server_url,
};
use crate::{
    Finding, Result,
    formats::{
        FoundSecret, ImportedTool,
        function::wrong_type,
        requests::{self, Arguments, body_kind, credentials, default_media_type},
        stored_json,
    },
    json::JsonText,
    message,
    model::{
        Auth, BodyKind, FixedValue, HttpBinding, Language, Permission, Place, Placement, SecretKind, Style, Text, Tool,
    },
    platforms::http::{is_client_header, styles::text, template::Template},
    schema::{
        Refs, Validator,
        rewrite::{self, Keywords},
    },
};

pub struct Operation<'a> {
    pub document: &'a Value,
    pub refs: &'a Refs<'a>,
    pub path: &'a str,
    /// What the path's operations share.
    pub item: &'a Value,
    pub own: &'a Value,
    pub method: String,
}

/// The tool so far.
struct Reader<'a, 'c> {
    refs: &'a Refs<'a>,
    components: &'c mut Components<'a>,
    needs: Needs,
    binding: HttpBinding,
    arguments: Arguments,
    secrets: Vec<FoundSecret>,
    findings: Vec<Finding>,
}

impl<'a> Operation<'a> {
    pub fn name(&self) -> String {
        let id = text(&self.own["operationId"]);
        if id.trim().is_empty() { requests::name_for(&self.method, self.path) } else { id.trim().to_owned() }
    }

    /// `prefix` is the document's server, where that is only a path.
    pub fn read(&self, components: &mut Components<'a>, prefix: &str, language: Language) -> Result<ImportedTool> {
        if !self.own.is_object() {
            return Err(wrong_type(&format!("{} {}", self.method, self.path), "object", self.own));
        }
        let server = [self.own, self.item].into_iter().find_map(|level| list(&level["servers"]).first());
        let path = self.path.split('#').next().unwrap_or_default().trim_start_matches('/');
        let url = format!("{}/{path}", server.map_or_else(|| prefix.to_owned(), server_url));

        let mut binding = HttpBinding { method: self.method.clone(), body: BodyKind::None, ..HttpBinding::default() };
        let requirements = self.own.get("security").unwrap_or(&self.document["security"]);
        let findings = security::apply(self.refs, self.document, requirements, &mut binding);
        let (needs, arguments, secrets) = Default::default();
        let mut reader = Reader { refs: self.refs, components, needs, binding, arguments, secrets, findings };
        reader.parameters(self.parameters()?, &url)?;
        let root = reader.body(follow(self.refs, &self.own["requestBody"])?)?;

        let Reader { components, mut needs, mut binding, arguments, secrets, mut findings, .. } = reader;
        binding.auth.get_or_insert(Auth::None);
        let input_schema = self_contained(arguments.finish(root, &mut binding, &url), components, &mut needs)?;
        if !needs.dropped.is_empty() {
            let keywords = Vec::from_iter(needs.dropped).join(", ");
            findings.push(message!("openapi-keywords-dropped", keywords = keywords).warning().in_field("input_schema"));
        }
        findings.extend(binding.unsendable().map(|reason| reason.warning()));
        findings.extend((self.own["deprecated"] == true).then(|| message!("openapi-deprecated").note()));

        let words = |key: &str| text(self.own.get(key).unwrap_or(&self.item[key])).into_owned();
        let (summary, description) = (words("summary"), words("description"));
        let asks = self.own[CONSEQUENTIAL] == true;
        let tool = Tool {
            description: Text::only(language, if description.trim().is_empty() { &summary } else { &description }),
            title: Text::only(language, summary),
            output_schema: self.output_schema(components)?,
            permission: if asks { Permission::NeedsApproval } else { requests::first_permission(&self.method) },
            http: binding,
            input_schema,
            url,
            ..Tool::named(self.name())
        };
        let carries = if tool.output_schema.is_some() { PARTS } else { requests::CARRIED };
        Ok(ImportedTool { secrets, findings, ..ImportedTool::new(tool, carries) })
    }

    /// The operation's own parameter replaces the path's of the same name and place.
    fn parameters(&self) -> Result<Vec<(Place, &'a Value)>> {
        let mut parameters = IndexMap::new();
        for listed in list(&self.item["parameters"]).iter().chain(list(&self.own["parameters"])) {
            let parameter = follow(self.refs, listed)?;
            let name = text(&parameter["name"]);
            let place = Place::deserialize(&parameter["in"]).ok().filter(|place| *place != Place::WholeBody);
            let Some(place) = place.filter(|place| *place != Place::Body && !name.is_empty()) else {
                return Err(message!("openapi-parameter-invalid", name = name).into());
            };
            let key = if place == Place::Header { name.to_ascii_lowercase() } else { name.into_owned() };
            parameters.insert((place, key), (place, parameter));
        }
        Ok(parameters.into_values().collect())
    }

    /// Replies are described at great length and the model reads them as they come, so only Tooldesk's own are kept.
    fn output_schema(&self, components: &mut Components<'a>) -> Result<Option<JsonText>> {
        let source = &self.own["responses"]["200"]["content"]["application/json"]["schema"];
        if components.is_foreign || !source.is_object() {
            return Ok(None);
        }
        let mut needs = Needs::default();
        self_contained(components.convert(source, &mut needs)?, components, &mut needs).map(Some)
    }
}

fn self_contained(mut schema: Value, components: &mut Components, needs: &mut Needs) -> Result<JsonText> {
    // A reference from an argument cannot come back to it. Only those between components can.
    needs.has_chain = false;
    let definitions = components.gather(needs)?;
    if !definitions.is_empty() {
        schema["$defs"] = definitions.into();
    }
    let stored = stored_json(&schema)?;
    if needs.has_chain {
        Validator::new(&schema)?;
    }
    Ok(stored)
}

impl<'a> Reader<'a, '_> {
    fn parameters(&mut self, parameters: Vec<(Place, &'a Value)>, url: &str) -> Result<()> {
        // The URL names its arguments, so they come first and keep their names, declared or not.
        let (in_path, others): (Vec<_>, Vec<_>) = parameters.into_iter().partition(|(place, _)| *place == Place::Path);
        let declared: IndexMap<_, _> = in_path.into_iter().map(|(_, one)| (text(&one["name"]), one)).collect();
        for name in Template::new(url).names() {
            match declared.get(name) {
                _ if self.arguments.has(name) => {}
                Some(parameter) => self.parameter(Place::Path, parameter)?,
                None => drop(self.arguments.add(name, Place::Path.into(), json!({"type": "string"}), true)),
            }
        }
        for (place, parameter) in others {
            let name = text(&parameter["name"]);
            if parameter[FIXED] == true {
                self.fix(place, &name, &parameter["schema"]);
            } else if !self.components.is_foreign || !self.is_set_otherwise(place, &name, parameter) {
                self.parameter(place, parameter)?;
            }
        }
        Ok(())
    }

    fn fix(&mut self, place: Place, name: &str, schema: &Value) {
        self.binding.fixed.push(FixedValue {
            place,
            name: name.to_owned(),
            value: schema["const"].as_str().map(str::to_owned),
        });
    }

    /// The client sets some headers, and a credential is no argument for a model.
    fn is_set_otherwise(&mut self, place: Place, name: &str, parameter: &Value) -> bool {
        let lower = name.to_ascii_lowercase();
        let sent_as_auth = match (&self.binding.auth, place) {
            (Some(Auth::ApiKeyHeader { name: key }), Place::Header)
            | (Some(Auth::ApiKeyQuery { name: key }), Place::Query) => key.eq_ignore_ascii_case(name),
            (Some(Auth::Bearer | Auth::Basic { .. }), Place::Header) => lower == "authorization",
            _ => false,
        };
        let is_clients = place == Place::Header
            && (is_client_header(name) || ["accept", "accept-encoding", "content-type"].contains(&lower.as_str()));
        if sent_as_auth
            || is_clients
            || self.binding.fixed.iter().any(|fixed| fixed.place == place && fixed.name.eq_ignore_ascii_case(name))
        {
            return true;
        }
        let is_key = ["authorization", "apikey", "accesstoken", "authtoken"]
            .iter()
            .any(|word| lower.replace(['-', '_'], "").ends_with(word));
        let default = text(&parameter["schema"]["default"]);
        if !is_key
            || place == Place::Cookie
            || parameter["required"] != true && default.is_empty() && lower != "authorization"
        {
            return false;
        }
        let kind = if self.binding.auth.is_none() {
            let name = name.to_owned();
            self.binding.auth =
                Some(if place == Place::Header { Auth::ApiKeyHeader { name } } else { Auth::ApiKeyQuery { name } });
            SecretKind::Credential
        } else {
            self.binding.fixed.push_mut(FixedValue { place, name: name.to_owned(), value: None }).secret_kind()
        };
        self.secrets.extend(
            (!credentials::is_placeholder(&default)).then(|| FoundSecret { kind, value: default.as_ref().into() }),
        );
        true
    }

    fn parameter(&mut self, place: Place, parameter: &'a Value) -> Result<()> {
        let mut placement = styled(place, parameter);
        let content = members(&parameter["content"]).next();
        if content.is_some_and(|(media_type, _)| body_kind(media_type) == BodyKind::Json) {
            placement.style = Some(Style::Json);
        }
        let source = content.map_or(&parameter["schema"], |(_, media)| &media["schema"]);
        let mut schema = self.described(source, parameter)?;
        if let (Some(keywords), Some(example)) = (schema.as_object_mut(), parameter.get("example")) {
            keywords.entry("examples").or_insert_with(|| json!([example]));
        }
        self.add(
            &text(&parameter["name"]),
            &parameter[ARGUMENT],
            placement,
            schema,
            place == Place::Path || parameter["required"] == true,
        );
        Ok(())
    }

    fn described(&mut self, source: &'a Value, owner: &Value) -> Result<Value> {
        let mut schema = self.components.convert(source, &mut self.needs)?;
        if let (Some(keywords), Some(description)) = (schema.as_object_mut(), owner["description"].as_str()) {
            keywords.insert("description".to_owned(), description.into());
        }
        Ok(schema)
    }

    fn add(&mut self, wire_name: &str, argument: &Value, mut placement: Placement, schema: Value, required: bool) {
        let argument = argument.as_str().filter(|_| placement.place != Place::Path);
        if argument.is_some() && placement.place != Place::WholeBody {
            placement.name = Some(wire_name.to_owned());
        }
        self.arguments.add(argument.unwrap_or(wire_name), placement, schema, required);
    }

    /// Returns the keywords of the body's object that apply to the arguments as a whole.
    fn body(&mut self, body: &'a Value) -> Result<Keywords> {
        let ease = [BodyKind::Json, BodyKind::Form, BodyKind::Text, BodyKind::Multipart, BodyKind::Binary];
        let rank = |media_type: &str| {
            let kind = body_kind(media_type);
            (ease.iter().position(|easy| *easy == kind), media_type != default_media_type(kind))
        };
        let Some((media_type, media)) = members(&body["content"]).min_by_key(|(media_type, _)| rank(media_type)) else {
            return Ok(Keywords::new());
        };
        let kind = body_kind(media_type);
        self.binding.body = kind;
        if media_type != default_media_type(kind) && !media_type.contains('*') {
            self.fix(Place::Header, "Content-Type", &json!({ "const": media_type }));
        }
        let source = &media["schema"];
        let object = match (kind, self.components.is_foreign) {
            (BodyKind::Text | BodyKind::Binary, _) => None,
            (_, true) => flattened(self.refs, source)?,
            (_, false) => source.as_object().filter(|_| body.get(ARGUMENT).is_none()).cloned(),
        };
        let Some(object) = object else {
            static TEXT: std::sync::LazyLock<Value> = std::sync::LazyLock::new(|| json!({"type": "string"}));
            let is_text = kind == BodyKind::Text && self.components.is_foreign;
            let schema = self.described(if is_text { &TEXT } else { source }, body)?;
            self.add("body", &body[ARGUMENT], Place::WholeBody.into(), schema, body["required"] == true);
            return Ok(Keywords::new());
        };
        let Value::Object(mut root) = self.components.convert_all(source, object.into(), &mut self.needs)? else {
            return Ok(Keywords::new());
        };
        let required: HashSet<_> = rewrite::required_names(&root).into_iter().map(str::to_owned).collect();
        let properties = root.get_mut("properties").and_then(Value::as_object_mut).map(std::mem::take);
        for (name, mut schema) in properties.unwrap_or_default() {
            if schema[FIXED] == true {
                self.fix(Place::Body, &name, &schema);
                continue;
            }
            let argument = schema.as_object_mut().and_then(|keywords| keywords.shift_remove(ARGUMENT));
            let encoding = if kind == BodyKind::Form { &media["encoding"][&name] } else { &Value::Null };
            self.add(
                &name,
                &argument.unwrap_or_default(),
                styled(Place::Body, encoding),
                schema,
                required.contains(&name),
            );
        }
        Ok(root)
    }
}

/// The place with the `style` and `explode` of a parameter or an encoding, less those that are the default anyway.
fn styled(place: Place, source: &Value) -> Placement {
    let style = Style::deserialize(&source["style"]).ok().filter(|style| place.styles().contains(style));
    let as_json = (source["contentType"] == "application/json").then_some(Style::Json);
    let mut placement = Placement { style: style.or(as_json), ..place.into() };
    placement.explode =
        source["explode"].as_bool().filter(|explode| place == Place::Body || *explode != placement.explodes());
    placement.style.take_if(|style| place != Place::Body && *style == place.styles()[0]);
    placement
}
