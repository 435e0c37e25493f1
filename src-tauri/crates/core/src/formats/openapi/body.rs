//! An operation's body as arguments.

use std::collections::HashMap;

use indexmap::IndexSet;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    ARGUMENT, FIXED,
    files::Files,
    flatten::{flattened, flattened_with_subtypes, parts},
    follow,
    inputs::Reader,
    list, members, names_in_brief,
};
use crate::{
    Result,
    formats::{
        requests::{body_kind, default_media_type, file_schema},
        shared::fixed::WrittenFixedValue,
    },
    message,
    model::{BodyKind, FixedValue, HttpPlace, HttpStyle, Placement},
    platforms::http::styles::text,
    schema::rewrite::{self, Keywords},
};

const MOST_MEDIA_TYPES: usize = 64;
/// The easiest for a model first.
const EASE: [BodyKind; 5] = [BodyKind::Json, BodyKind::Form, BodyKind::Text, BodyKind::Multipart, BodyKind::Binary];

/// One way to send a body.
struct Media<'v> {
    name: &'v str,
    kind: BodyKind,
    described: &'v Value,
}

impl<'a: 'v, 'v> Reader<'a, '_> {
    /// Returns the keywords of the body's object that apply to the arguments as a whole.
    pub fn body(&mut self, body: &'v Value) -> Result<Keywords> {
        let offered = members(&body["content"]).take(MOST_MEDIA_TYPES).map(|(name, media)| self.media(name, media));
        let offered = offered.collect::<Result<Vec<_>>>()?;
        let rank = |media: &&Media| {
            let ease = EASE.iter().position(|easy| *easy == media.kind);
            (self.has_unsendable_file(media), ease, media.name != default_media_type(media.kind))
        };
        let Some(media) = offered.iter().min_by_key(rank) else { return Ok(Keywords::new()) };
        self.binding.body = media.kind;
        let listed = Vec::<WrittenFixedValue>::deserialize(&body[FIXED]).unwrap_or_default();
        self.binding.fixed.extend(listed.into_iter().map(FixedValue::from));

        // A file brings its own type. JSON is the same under any of its names.
        let is_same =
            |other: &&Media| other.kind == media.kind && (other.kind != BodyKind::Text || other.name == media.name);
        let (same, others): (Vec<_>, Vec<_>) = offered.iter().partition(is_same);
        let is_open = media.name.contains('*') || media.kind == BodyKind::Binary && same.len() > 1;
        if media.name != default_media_type(media.kind) && !is_open {
            self.fix(HttpPlace::Header, "Content-Type", &json!({ "const": media.name }));
        }
        let others = names_in_brief(others.iter().map(|other| other.name));
        self.findings
            .extend(others.map(|types| message!("openapi-media-unused", used = media.name, types = types).note()));
        if self.binding.fixed.iter().any(|fixed| fixed.place == HttpPlace::WholeBody) {
            return Ok(Keywords::new());
        }

        let source = &media.described["schema"];
        let object = match (media.kind, self.components.is_foreign) {
            (BodyKind::Text | BodyKind::Binary, _) => None,
            (_, true) => flattened_with_subtypes(self.refs, source, &self.components.subtypes),
            (_, false) => source.as_object().filter(|_| body.get(ARGUMENT).is_none()).cloned(),
        };
        if let Some(object) = object {
            return self.members(media, object, body["required"] == true);
        }
        let types = is_open.then(|| names_in_brief(same.iter().map(|it| it.name).filter(|name| *name != "*/*")));
        let schema = self.whole(media, body, types.flatten())?;
        self.add("body", &body[ARGUMENT], HttpPlace::WholeBody.into(), schema, body["required"] == true);
        Ok(Keywords::new())
    }

    fn media(&self, name: &'v str, described: &'v Value) -> Result<Media<'v>> {
        let described = follow(self.refs, described)?;
        let is_file = || self.components.is_foreign && Files::of(self.refs, &described["schema"], None).is_some();
        let kind = match body_kind(name) {
            BodyKind::Json if name.ends_with("/*") && is_file() => BodyKind::Binary,
            kind => kind,
        };
        Ok(Media { name, kind, described })
    }

    /// Frameworks list JSON and forms even for a body that has a file, which only multipart can hold.
    fn has_unsendable_file(&self, media: &Media) -> bool {
        let object = matches!(media.kind, BodyKind::Json | BodyKind::Form)
            .then(|| parts(self.refs, vec![&media.described["schema"]]));
        let mut properties =
            object.flatten().unwrap_or_default().into_iter().flat_map(|part| members(&part["properties"]));
        properties.any(|(_, property)| property["format"] == "binary" && property["readOnly"] != true)
    }

    /// The schema of the one argument that is the body. `types` are those that a file may have.
    fn whole(&mut self, media: &Media, body: &Value, types: Option<String>) -> Result<Value> {
        let source = &media.described["schema"];
        let parts = parts(self.refs, vec![source]).unwrap_or_default();
        let has_structure =
            parts.iter().any(|part| ["properties", "items", "oneOf", "anyOf"].iter().any(|it| part.get(it).is_some()));
        let is_opaque = self.components.is_foreign && matches!(media.kind, BodyKind::Text | BodyKind::Binary);
        if is_opaque && has_structure {
            self.findings.push(message!("openapi-body-opaque", media_type = media.name).note());
        }
        let positional = ["prefixEncoding", "itemEncoding"].iter().any(|key| media.described.get(key).is_some());
        let is_list =
            positional || media.described.get("itemSchema").is_some() || parts.iter().any(|it| it["type"] == "array");
        if media.kind == BodyKind::Multipart && is_list {
            self.findings.push(message!("openapi-parts-unnamed", media_type = media.name).warning());
            return self.described(&json!({"type": "object"}), body);
        }
        if media.kind == BodyKind::Binary {
            let file = Files::assumed(source);
            let description = body["description"].as_str().unwrap_or(file.description());
            return Ok(file_schema(&rewrite::described(description, types.as_slice())));
        }
        if !is_opaque {
            let encoded = names_in_brief(members(&media.described["encoding"]).map(|(name, _)| name));
            self.findings.extend(encoded.map(|names| message!("openapi-encoding-dropped", names = names).note()));
            return self.described(source, body);
        }
        // The schema of XML describes the document, but the argument is its text.
        let is_text = !has_structure && parts.iter().any(|part| part["type"] == "string" && part["format"] != "binary");
        let mut schema = if is_text { source.clone() } else { json!({"type": "string"}) };
        if let Some(item) = media.described.get("itemSchema") {
            schema["contentMediaType"] = media.name.into();
            schema["contentSchema"] = json!({"type": "array", "items": item});
        }
        if let Some(example) = media.described.get("example").filter(|example| example.is_string()) {
            schema["examples"] = json!([example]);
        }
        self.described(&schema, body)
    }

    fn members(&mut self, media: &Media, object: Keywords, is_required: bool) -> Result<Keywords> {
        let encodings = &media.described["encoding"];
        let is_multipart = media.kind == BodyKind::Multipart;
        let mut object = Value::from(object);
        let mut files = HashMap::new();
        for (name, schema) in object.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten() {
            let Some(file) = is_multipart.then(|| self.file(schema, &encodings[name])).flatten() else { continue };
            // What says more of the member than its type stays, for the conversion to read.
            let kept = members(schema).filter(|(key, _)| ["readOnly", "required", ARGUMENT].contains(&key.as_str()));
            *schema = kept.map(|(key, value)| (key, value.clone())).collect();
            files.insert(name.clone(), file);
        }
        let Value::Object(mut root) =
            self.components.convert_all(&media.described["schema"], object, &mut self.needs)?
        else {
            return Ok(Keywords::new());
        };
        let required = root.get("required").map(list).unwrap_or_default().iter().filter_map(Value::as_str);
        let required: IndexSet<_> = required.map(str::to_owned).collect();
        let mut properties =
            root.get_mut("properties").and_then(Value::as_object_mut).map(std::mem::take).unwrap_or_default();
        for name in required.iter().filter(|_| self.components.is_foreign) {
            let unlisted = root.get("additionalProperties").filter(|schema| schema.is_object());
            properties.entry(name).or_insert_with(|| unlisted.cloned().unwrap_or_else(|| json!({})));
        }

        let (mut arguments, mut order) = (HashMap::new(), Vec::new());
        for (name, mut schema) in properties {
            if schema[FIXED] == true {
                self.fix(HttpPlace::Body, &name, &schema);
                continue;
            }
            let argument = schema.as_object_mut().and_then(|keywords| keywords.shift_remove(ARGUMENT));
            let encoding = if media.kind == BodyKind::Json { &Value::Null } else { &encodings[&name] };
            let (schema, placement) = files.remove(&name).unwrap_or_else(|| {
                let content_type = one_type(encoding).filter(|_| is_multipart);
                let placement = Placement { content_type, ..self.styled(HttpPlace::Body, &name, encoding, &schema) };
                (schema, placement)
            });
            let argument = self.add(
                &name,
                &argument.unwrap_or_default(),
                placement,
                schema,
                is_required && required.contains(&name),
            );
            order.push(argument.clone());
            arguments.insert(name, argument);
        }
        let with_headers =
            names_in_brief(members(encodings).filter(|(_, it)| it.get("headers").is_some()).map(|(name, _)| name));
        self.findings.extend(with_headers.map(|names| message!("openapi-part-headers", names = names).note()));

        rename_dependents(&mut root, &arguments);
        let required: Vec<_> = required.iter().filter_map(|name| arguments.get(name)).collect();
        self.binding.optional_body = !is_required && (!required.is_empty() || !self.components.is_foreign);
        if !is_required {
            require_with_any(&mut root, &order, &required);
        }
        Ok(root)
    }

    /// The argument and its placement, if this member of a multipart body is a file or a list of them.
    fn file(&self, schema: &Value, encoding: &Value) -> Option<(Value, Placement)> {
        let types = encoding["contentType"].as_str();
        let files = Files::of(self.refs, schema, types.filter(|_| self.components.is_foreign))?;
        let content_type =
            one_type(encoding).or_else(|| files.media_type().map(str::to_owned).filter(|name| !name.contains('*')));
        // A file that the user picks knows its type better.
        let content_type =
            content_type.filter(|name| name != default_media_type(BodyKind::Binary) || !self.components.is_foreign);
        let choice = types.or(files.media_type()).filter(|types| types.contains([',', '*'])).map(str::to_owned);
        let schema = files.argument(&rewrite::described(files.description(), choice.as_slice()));
        Some((schema, Placement { style: Some(HttpStyle::File), content_type, ..HttpPlace::Body.into() }))
    }

    /// OpenAPI 3.2's parameter that is the whole query. Returns what to add to the URL.
    pub fn query_string(&mut self, parameter: &'v Value) -> Result<String> {
        let name = text(&parameter["name"]);
        let (media_type, media) =
            members(&parameter["content"]).next().map_or(("", &Value::Null), |(name, it)| (name, it));
        let (media, is_required) = (follow(self.refs, media)?, parameter["required"] == true);
        if body_kind(media_type) != BodyKind::Form {
            let style = (body_kind(media_type) == BodyKind::Json).then_some(HttpStyle::Json);
            let schema = self.described(&media["schema"], parameter)?;
            let argument = self.add(&name, &Value::Null, Placement { style, ..HttpPlace::Path.into() }, schema, true);
            self.findings.extend((!is_required).then(|| message!("openapi-query-required", name = name).note()));
            return Ok(format!("?{{{argument}}}"));
        }
        let Some(object) = flattened(self.refs, &media["schema"]) else {
            let schema = self.described(&media["schema"], parameter)?;
            self.add(&name, &Value::Null, HttpPlace::Query.into(), schema, is_required);
            return Ok(String::new());
        };
        let object = self.components.convert_all(&media["schema"], object.into(), &mut self.needs)?;
        for (name, schema) in members(&object["properties"]) {
            let placement = self.styled(HttpPlace::Query, name, &media["encoding"][name], schema);
            let is_required = is_required && list(&object["required"]).iter().any(|required| required == name);
            self.add(name, &Value::Null, placement, schema.clone(), is_required);
        }
        let lost = members(&object)
            .filter(|(key, value)| !["properties", "required"].contains(&key.as_str()) && **value != false);
        self.needs.dropped.extend(lost.map(|(keyword, _)| keyword.clone()));
        Ok(String::new())
    }
}

/// An encoding's type, unless it only says which are allowed.
fn one_type(encoding: &Value) -> Option<String> {
    encoding["contentType"].as_str().filter(|types| !types.contains([',', '*'])).map(str::to_owned)
}

/// `dependentRequired` names a body's members in a document, and arguments in a tool.
pub fn rename_dependents(root: &mut Keywords, names: &HashMap<String, String>) {
    let Some(dependents) = root.get_mut("dependentRequired") else { return };
    let renamed = |name: &str| names.get(name).map_or(name, String::as_str).to_owned();
    let all = |needed: &Value| Value::from_iter(list(needed).iter().map(|name| renamed(&text(name))));
    *dependents = members(dependents).map(|(name, needed)| (renamed(name), all(needed))).collect();
}

/// A body that may be left out needs its required members once it has any. Each asks for the first, and that for the rest.
fn require_with_any(root: &mut Keywords, arguments: &[String], required: &[&String]) {
    let Some((first, rest)) = required.split_first() else { return };
    for argument in arguments {
        let needed = if argument == *first { rest } else { std::slice::from_ref(first) };
        if !needed.is_empty() {
            let known = &mut root.entry("dependentRequired").or_insert_with(|| json!({}))[argument];
            let all: IndexSet<_> = list(known)
                .iter()
                .map(|name| text(name).into_owned())
                .chain(needed.iter().map(|name| (*name).clone()))
                .collect();
            *known = all.into_iter().collect();
        }
    }
}
