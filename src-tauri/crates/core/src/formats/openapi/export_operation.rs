//! A tool's arguments as an operation's parameters and body.

use indexmap::IndexMap;
use serde_json::{Map, Value, json};

use super::{ARGUMENT, FIXED, STYLE, body::rename_dependents, files::Files, members};
use crate::{
    formats::requests::{NamedValue, body_kind, default_media_type},
    model::{BodyKind, FixedValue, HttpPlace, HttpStyle, Placement},
    platforms::http::RequestLayout,
    schema::{Refs, rewrite},
};

struct Argument {
    name: String,
    schema: Value,
    placement: Placement,
    required: bool,
}

/// The input schema, with each file as OpenAPI describes one.
pub fn with_files(layout: &RequestLayout, mut schema: Value) -> Value {
    let refs = Refs::new(&schema);
    let exported = members(&schema["properties"]).filter_map(|(name, argument)| {
        let Placement { place, style, .. } = layout.placement(name);
        let files = match (layout.binding.body, place, style) {
            (BodyKind::Binary, HttpPlace::WholeBody, _)
            | (BodyKind::Multipart, HttpPlace::Body, Some(HttpStyle::File)) => {
                Files::of(&refs, argument, None).unwrap_or_else(|| Files::assumed(argument))
            }
            (BodyKind::Multipart, HttpPlace::Body, _) => Files::of(&refs, argument, None)?,
            _ => return None,
        };
        Some((name.clone(), files.exported()))
    });
    for (name, file) in exported.collect::<Vec<_>>() {
        schema["properties"][name] = file;
    }
    schema
}

/// The argument that is all of the URL's query.
pub fn whole_query<'a>(layout: &RequestLayout<'a>) -> Option<&'a str> {
    layout.template.names().last().filter(|name| layout.template.query == format!("{{{name}}}"))
}

/// The operation's `parameters` and `requestBody`.
pub fn request(layout: &RequestLayout, mut schema: Value) -> Map<String, Value> {
    let mut root = schema.as_object_mut().map(std::mem::take).unwrap_or_default();
    let mut properties =
        root.shift_remove("properties").and_then(|mut all| all.as_object_mut().map(std::mem::take)).unwrap_or_default();
    let is_fixed = |name: &str| layout.binding.fixed.iter().any(|it| it.place == HttpPlace::Path && it.name == name);
    for name in layout.template.names().filter(|name| !is_fixed(name)) {
        properties.entry(name).or_insert_with(|| json!({"type": "string"}));
    }
    let required = rewrite::required_names(&root);
    let mut arguments: IndexMap<_, _> = (properties.into_iter())
        .map(|(name, schema)| {
            let (placement, required) = (layout.placement(&name), required.contains(name.as_str()));
            (name.clone(), Argument { name, schema, placement, required })
        })
        .collect();
    root.retain(|keyword, _| keyword != "required" && keyword != "type");

    // OpenAPI's paths have no query, so what the URL's own query holds becomes parameters.
    let mut fixed = Vec::new();
    let query = whole_query(layout).and_then(|name| arguments.shift_remove(name));
    for NamedValue { name, value, .. } in NamedValue::all_in(if query.is_some() { "" } else { layout.template.query }) {
        match value.strip_prefix('{').and_then(|open| arguments.get_mut(open.strip_suffix('}')?)) {
            Some(argument) => {
                argument.placement = Placement { name: Some(name), ..HttpPlace::Query.into() };
                argument.required = true;
            }
            None => fixed.push(FixedValue::new(HttpPlace::Query, name, Some(value))),
        }
    }
    fixed.extend(layout.binding.fixed.iter().cloned());

    let in_body = |argument: &Argument| matches!(argument.placement.place, HttpPlace::Body | HttpPlace::WholeBody);
    let (body, mut outside): (Vec<_>, Vec<_>) = arguments.into_values().partition(in_body);
    let order: IndexMap<_, _> = layout.template.names().map(|name| (name, ())).collect();
    outside.sort_by_key(|one| {
        order.get_index_of(one.name.as_str()).filter(|_| one.placement.place == HttpPlace::Path).unwrap_or(usize::MAX)
    });

    let kind = layout.binding.body;
    let is_in_body = |fixed: &FixedValue| matches!(fixed.place, HttpPlace::Body | HttpPlace::WholeBody);
    let has_body = !body.is_empty() || layout.binding.expects_body() || fixed.iter().any(is_in_body);
    let names_type = |fixed: &FixedValue| {
        fixed.name.eq_ignore_ascii_case("content-type")
            && fixed.value.as_deref().is_some_and(|value| body_kind(value) == kind)
    };
    let own_type = fixed.iter().position(names_type).filter(|_| has_body).and_then(|index| fixed.remove(index).value);
    let media_type = own_type.unwrap_or_else(|| default_media_type(kind).to_owned());

    let fixed_parameters = fixed.iter().filter(|fixed| !is_in_body(fixed)).map(|fixed| {
        json!({"name": fixed.name, "in": fixed.place, "required": true, "schema": constant(fixed), FIXED: true})
    });
    let parameters: Vec<_> =
        outside.into_iter().map(parameter).chain(fixed_parameters).chain(query.map(query_string)).collect();
    let mut request = Map::new();
    if !parameters.is_empty() {
        request.insert("parameters".to_owned(), parameters.into());
    }
    if has_body && kind != BodyKind::None {
        // Only a string at the top of an object can be a property. The body lists any other.
        let has_whole = body.iter().any(|argument| argument.placement.place == HttpPlace::WholeBody);
        let (members, listed): (Vec<_>, Vec<_>) = (fixed.into_iter().filter(is_in_body))
            .partition(|it| it.place == HttpPlace::Body && !it.is_nested() && !it.json && !has_whole);
        let mut body = request_body(&media_type, body, &members, root);
        if layout.binding.optional_body
            && !has_whole
            && body["content"][&media_type]["schema"].get("required").is_none()
        {
            body["required"] = false.into();
        }
        if !listed.is_empty() {
            body[FIXED] = listed.iter().map(crate::formats::shared::fixed::write).collect();
        }
        request.insert("requestBody".to_owned(), body);
    }
    request
}

/// A protected value's schema says only that it is text.
fn constant(fixed: &FixedValue) -> Value {
    let typed = |value: Value| json!({"type": crate::json::type_name(&value), "const": value});
    fixed.typed().map_or_else(|| json!({"type": "string"}), typed)
}

/// Takes the schema's description, which OpenAPI's readers look for one level up.
fn lift_description(schema: &mut Value, owner: &mut Value) {
    if let Some(description) = schema.as_object_mut().and_then(|keywords| keywords.shift_remove("description")) {
        owner["description"] = description;
    }
}

fn parameter(Argument { name, mut schema, placement, required }: Argument) -> Value {
    let wire_name = if placement.place == HttpPlace::Path { &name } else { placement.wire_name(&name) };
    let mut parameter = json!({"name": wire_name, "in": placement.place});
    lift_description(&mut schema, &mut parameter);
    if required || placement.place == HttpPlace::Path {
        parameter["required"] = true.into();
    }
    let style = placement.style();
    if style == HttpStyle::Json {
        parameter["content"] = json!({"application/json": {"schema": schema}});
    } else {
        if style != placement.place.styles()[0] {
            parameter[style_key(placement.place, style)] = json!(style);
        }
        if placement.explodes() != style.explodes() {
            parameter["explode"] = placement.explodes().into();
        }
        parameter["schema"] = schema;
    }
    if wire_name != name {
        parameter[ARGUMENT] = name.as_str().into();
    }
    parameter
}

fn query_string(Argument { name, mut schema, placement, .. }: Argument) -> Value {
    let mut parameter = json!({"name": name, "in": "querystring", "required": true});
    lift_description(&mut schema, &mut parameter);
    let kind = if placement.style() == HttpStyle::Json { BodyKind::Json } else { BodyKind::Text };
    parameter["content"] = json!({default_media_type(kind): {"schema": schema}});
    parameter
}

fn style_key(place: HttpPlace, style: HttpStyle) -> &'static str {
    let is_standard = match style {
        HttpStyle::TabDelimited | HttpStyle::Cookie => false,
        HttpStyle::SpaceDelimited | HttpStyle::PipeDelimited => matches!(place, HttpPlace::Query | HttpPlace::Body),
        _ => true,
    };
    if is_standard { "style" } else { STYLE }
}

/// How a member of a form or of a multipart body is written, where that is not the default.
fn encoding(kind: BodyKind, placement: &Placement, is_file: bool) -> Map<String, Value> {
    let mut encoding = Map::new();
    let is_styled = !is_file && (placement.style.is_some() || placement.explode.is_some());
    match placement.style() {
        HttpStyle::Json if is_styled => drop(encoding.insert("contentType".to_owned(), "application/json".into())),
        style if is_styled => {
            encoding.insert(style_key(HttpPlace::Body, style).to_owned(), json!(style));
            encoding.insert("explode".to_owned(), placement.explodes().into());
        }
        _ => {}
    }
    let content_type = placement.content_type.as_deref().filter(|name| !name.contains([',', '*']));
    if let Some(content_type) = content_type.filter(|_| kind == BodyKind::Multipart) {
        encoding.insert("contentType".to_owned(), content_type.into());
    }
    encoding
}

fn request_body(
    media_type: &str,
    mut arguments: Vec<Argument>,
    fixed: &[FixedValue],
    mut root: Map<String, Value>,
) -> Value {
    if let Some(whole) = arguments.iter_mut().find(|argument| argument.placement.place == HttpPlace::WholeBody) {
        let mut body = json!({"required": whole.required, ARGUMENT: whole.name});
        lift_description(&mut whole.schema, &mut body);
        body["content"] = json!({media_type: {"schema": whole.schema}});
        return body;
    }
    let wire_names = arguments.iter().map(|it| (it.name.clone(), it.placement.wire_name(&it.name).to_owned()));
    rename_dependents(&mut root, &wire_names.collect());
    let (mut properties, mut required, mut encodings) = (Map::new(), Vec::new(), Map::new());
    for fixed in fixed {
        properties.entry(&fixed.name).or_insert(constant(fixed))[FIXED] = true.into();
        required.push(fixed.name.clone());
    }
    for Argument { name, mut schema, placement, required: is_required } in arguments {
        let wire_name = placement.wire_name(&name);
        if let Some(keywords) = schema.as_object_mut().filter(|_| wire_name != name) {
            keywords.insert(ARGUMENT.to_owned(), name.as_str().into());
        }
        let kind = body_kind(media_type);
        let is_file =
            kind == BodyKind::Multipart && [&schema, &schema["items"]].iter().any(|it| it["format"] == "binary");
        let encoding = encoding(kind, &placement, is_file);
        if matches!(kind, BodyKind::Form | BodyKind::Multipart) && !encoding.is_empty() {
            encodings.insert(wire_name.to_owned(), encoding.into());
        }
        if properties.insert(wire_name.to_owned(), schema).is_none() && is_required {
            required.push(wire_name.to_owned());
        }
    }
    let mut schema = json!({"type": "object", "properties": properties});
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    root.into_iter().for_each(|(keyword, value)| schema[keyword] = value);
    let mut media = Value::from_iter([("schema", schema)]);
    if !encodings.is_empty() {
        media["encoding"] = encodings.into();
    }
    json!({"required": true, "content": {media_type: media}})
}
