//! Gemini's function declarations. `parameters` is its own dialect, which import turns into JSON Schema.

use serde_json::{Map, Number, Value};

use super::{Clue, Entry, ExportOutput, FileFormat, ImportedTool, ToolPart, ToolWriter, Writer, function, stored_json};
use crate::{
    Result,
    json::JsonText,
    lint::{Adapted, LintTarget},
    model::{Bundle, Language, Tool},
};

const LIST_KEYS: &[&str] = &["functionDeclarations", "function_declarations"];
const INPUT_KEYS: &[&str] = &["parametersJsonSchema", "parameters_json_schema"];
const OUTPUT_KEYS: &[&str] = &["responseJsonSchema", "response_json_schema"];

pub(super) struct Gemini;

impl FileFormat for Gemini {
    fn name(&self) -> &'static str {
        "gemini"
    }

    fn parts(&self) -> &'static [ToolPart] {
        &[ToolPart::Description, ToolPart::InputSchema, ToolPart::OutputSchema]
    }

    fn recognise_entry(&self, entry: &Value) -> Option<Clue> {
        let is_own = function::member(entry, INPUT_KEYS).is_some() || entry["parameters"]["type"] == "OBJECT";
        is_own.then_some(Clue::SchemaDialect)
    }

    fn read_entry(&self, entry: &Value, language: Language) -> Result<ImportedTool> {
        let tool = Tool {
            input_schema: schema(entry, INPUT_KEYS, "parameters")?.unwrap_or_default(),
            output_schema: schema(entry, OUTPUT_KEYS, "response")?,
            ..function::read(entry, &[], language)?
        };
        let carries = match tool.output_schema {
            Some(_) => self.parts(),
            None => function::PARTS,
        };
        Ok(ImportedTool::new(tool, carries))
    }

    fn list_keys(&self) -> &'static [&'static str] {
        LIST_KEYS
    }

    fn write(&self, bundle: Bundle, writer: &mut Writer) -> Result<ExportOutput> {
        let entries =
            writer.entries(bundle, LintTarget::Gemini.name_rule(), |writer, tool| declaration(writer, &tool))?;
        Ok(Entry::list(entries, |list| vec![Value::from_iter([(LIST_KEYS[0], list)])].into()))
    }
}

fn declaration(writer: &mut ToolWriter, tool: &Tool) -> Result<Value> {
    let Adapted { schema, is_outside_dialect, .. } = writer.adapt(LintTarget::Gemini, tool)?;
    let (key, schema) = if is_outside_dialect { (INPUT_KEYS[0], schema) } else { ("parameters", in_order(schema)) };
    let mut declaration = function::entry(&tool.name, writer.description(tool), key, schema);
    if let Some(output) = &tool.output_schema {
        declaration.insert("responseJsonSchema".to_owned(), output.parse()?);
    }
    Ok(declaration.into())
}

/// JSON Schema has no place for `nullable`, so a fixed one keeps an export the same after a round trip.
fn in_order(mut dialect: Value) -> Value {
    crate::schema::walk_mut(&mut dialect, |_, keywords| {
        let nullable = keywords.shift_remove_entry("nullable");
        keywords.extend(nullable);
    });
    dialect
}

fn schema(entry: &Value, json_keys: &[&str], dialect_key: &str) -> Result<Option<JsonText>> {
    match &entry[dialect_key] {
        _ if function::member(entry, json_keys).is_some() => function::schema(entry, json_keys),
        dialect @ Value::Object(_) => stored_json(&json_schema(dialect)).map(Some),
        _ => function::schema(entry, &[dialect_key]),
    }
}

fn json_schema(dialect: &Value) -> Value {
    let Value::Object(members) = dialect else { return dialect.clone() };
    let mut schema: Map<_, _> = (members.iter())
        // The Python SDK writes every unset field as null.
        .filter(|(key, value)| {
            !value.is_null() || matches!(key.as_str(), "default" | "const") && !members.contains_key("any_of")
        })
        .filter_map(|(key, value)| keyword(standard_key(key), value))
        .collect();
    if matches!(schema.get("type").and_then(Value::as_str), Some("integer" | "number"))
        && let Some(Value::Array(choices)) = schema.get_mut("enum")
    {
        choices.iter_mut().for_each(|choice| *choice = unquoted_number(choice));
    }
    if schema.shift_remove("nullable") == Some(true.into()) {
        allow_null(&mut schema);
    }
    schema.into()
}

fn keyword(key: &str, value: &Value) -> Option<(String, Value)> {
    let value = match (key, value) {
        ("type", Value::String(name)) if name == "TYPE_UNSPECIFIED" => return None,
        ("type", Value::String(name)) => name.to_ascii_lowercase().into(),
        ("type", Value::Array(names)) => {
            names.iter().filter_map(|name| keyword("type", name)).map(|(_, name)| name).collect()
        }
        ("format", format) if format == "enum" => return None,
        ("$ref", Value::String(target)) => target.replace("#/defs/", "#/$defs/").into(),
        ("items" | "additionalProperties", inner) => json_schema(inner),
        ("anyOf" | "oneOf" | "allOf" | "prefixItems", Value::Array(branches)) => {
            branches.iter().map(json_schema).collect()
        }
        ("properties" | "$defs", Value::Object(named)) => {
            named.iter().map(|(name, inner)| (name.clone(), json_schema(inner))).collect()
        }
        // Protocol buffers write 64-bit integers as strings.
        (bound, value) if bound.starts_with("min") || bound.starts_with("max") => unquoted_number(value),
        (_, value) => value.clone(),
    };
    Some((key.to_owned(), value))
}

fn standard_key(key: &str) -> &str {
    match key {
        "type_" => "type",
        "format_" => "format",
        "ref" => "$ref",
        "defs" => "$defs",
        "any_of" => "anyOf",
        "additional_properties" => "additionalProperties",
        "property_ordering" => "propertyOrdering",
        "min_items" => "minItems",
        "max_items" => "maxItems",
        "min_length" => "minLength",
        "max_length" => "maxLength",
        "min_properties" => "minProperties",
        "max_properties" => "maxProperties",
        other => other,
    }
}

fn unquoted_number(value: &Value) -> Value {
    value.as_str().and_then(|digits| digits.parse::<Number>().ok()).map_or_else(|| value.clone(), Value::Number)
}

fn allow_null(schema: &mut Map<String, Value>) {
    if let Some(kind) = schema.get_mut("type").filter(|kind| kind.is_string() && **kind != "null") {
        *kind = vec![kind.take(), "null".into()].into();
    }
    for (key, null) in [("enum", Value::Null), ("anyOf", serde_json::json!({"type": "null"}))] {
        if let Some(Value::Array(choices)) = schema.get_mut(key)
            && !choices.contains(&null)
        {
            choices.push(null);
        }
    }
}
