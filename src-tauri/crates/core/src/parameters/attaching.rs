//! Puts a file into the argument that takes it.

use serde_json::Value;

use crate::{
    Result,
    json::{self, JsonText},
    message,
    model::{BodyKind, HttpStyle, Tool},
    schema::{Refs, Shape, ValueKind},
};

/// The arguments with `file` as the one called `name`, or as one more of them if that is a list. `name` may be a pointer.
pub fn attach_file(tool: &Tool, arguments: &JsonText, name: &str, file: String) -> Result<JsonText> {
    let pointer = if name.starts_with('/') { name.to_owned() } else { json::pointer_to("", name) };
    let (schema, mut arguments) = (tool.input_schema.parse()?, Value::Object(arguments.parse_object()?));
    let refs = Refs::new(&schema);
    let shapes = pointer.split('/').skip(1).fold(vec![Shape::new(&refs, [&schema])], |owners, key| {
        owners.iter().flat_map(|owner| owner.member(key)).collect()
    });
    let is_listed = tool.http.arguments.get(name).is_some_and(|placement| placement.style == Some(HttpStyle::File));
    let is_whole = tool.http.body == BodyKind::Binary && tool.http.arguments.contains_key(name);
    if !(is_listed || is_whole || shapes.iter().any(Shape::holds_files)) {
        return Err(message!("file-argument-unknown", name = name, tool = tool.name).into());
    }
    let is_list = shapes.iter().any(|shape| shape.kind() == ValueKind::Array);
    match json::make_place(&mut arguments, &pointer) {
        Some(Value::Array(items)) => items.push(file.into()),
        Some(place @ Value::Null) => *place = if is_list { vec![file].into() } else { file.into() },
        _ => return Err(message!("file-argument-given", name = name).into()),
    }
    Ok(JsonText::compact(&arguments))
}
