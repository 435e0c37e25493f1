//! A schema as a flat list of strings, numbers and booleans, for a platform that has no other types, and back.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{FIELD, Inliner, Refs, Shape, ValueKind, rewrite::described};
use crate::{Finding, json::pointer_to, message};

/// What a list cannot enforce, but a model can read.
const DESCRIBED: [&str; 10] = [
    "minimum",
    "exclusiveMinimum",
    "maximum",
    "exclusiveMaximum",
    "multipleOf",
    "minLength",
    "maxLength",
    "pattern",
    "format",
    "default",
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScalarParameter {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: Scalar,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub required: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scalar {
    String,
    Number,
    Boolean,
}

impl Scalar {
    fn of(kind: ValueKind) -> Option<Self> {
        match kind {
            ValueKind::String => Some(Self::String),
            ValueKind::Number | ValueKind::Integer => Some(Self::Number),
            ValueKind::Boolean => Some(Self::Boolean),
            _ => None,
        }
    }
}

pub fn to_schema(parameters: &[ScalarParameter]) -> Value {
    let property = |parameter: &ScalarParameter| {
        let mut schema = json!({"type": parameter.kind});
        if !parameter.description.is_empty() {
            schema["description"] = parameter.description.as_str().into();
        }
        (parameter.name.clone(), schema)
    };
    let mut schema = json!({"type": "object", "properties": parameters.iter().map(property).collect::<Map<_, _>>()});
    let required: Vec<_> = parameters.iter().filter(|it| it.required).map(|it| it.name.as_str()).collect();
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    schema
}

/// The list, with a note for each conversion. An array, object or union is an error, and is listed as JSON in a string.
pub fn from_schema(schema: &Value) -> (Vec<ScalarParameter>, Vec<Finding>) {
    let refs = Refs::new(schema);
    let root = Shape::new(&refs, [schema]);
    let (mut parameters, mut findings) = (Vec::new(), Vec::new());
    for keyword in ["anyOf", "oneOf"].into_iter().filter(|keyword| root.get(keyword).is_some()) {
        findings.push(message!("schema-scalars-root-union", keyword = keyword).error().at(pointer_to("", keyword)));
    }
    let (required, mut inliner) = (root.required(), Inliner::new(&refs));
    for (name, shape) in root.properties().into_iter().filter(|(_, shape)| !shape.forbidden) {
        let mut report = |finding: Finding| findings.push(finding.at(pointer_to("/properties", name)));
        let (nulls, alternatives): (Vec<_>, Vec<_>) =
            shape.alternatives().into_iter().partition(|shape| shape.kind() == ValueKind::Null);
        let nullable = !nulls.is_empty() || shape.get("nullable") == Some(&Value::Bool(true));
        if nullable && required.contains(name) {
            report(message!("schema-scalars-nullable", name = name).note());
        }
        let (kind, description) = match common_scalar(&alternatives) {
            Some(kind) => {
                let constraints = constraints(&alternatives);
                if !constraints.is_empty() {
                    let moved = super::excerpt(&constraints.join("; ").replace('"', "").into());
                    report(message!("schema-scalars-described", name = name, constraints = moved).note());
                }
                (kind, described(alternatives[0].text("description"), &constraints))
            }
            None => {
                let kinds: indexmap::IndexSet<_> = alternatives.iter().map(|shape| shape.kind().name()).collect();
                let kinds = if kinds.is_empty() { "null".to_owned() } else { Vec::from_iter(kinds).join(" | ") };
                report(message!("schema-scalars-unsupported", name = name, kind = kinds).error());
                (Scalar::String, json_description(&shape, &schema["properties"][name], &kinds, &mut inliner))
            }
        };
        let required = required.contains(name) && !nullable;
        parameters.push(ScalarParameter { name: name.to_owned(), kind, description, required });
    }
    (parameters, findings.into_iter().map(|finding| finding.in_field(FIELD)).collect())
}

fn common_scalar(alternatives: &[Shape<'_>]) -> Option<Scalar> {
    let first = Scalar::of(alternatives.first()?.kind())?;
    alternatives.iter().all(|shape| Scalar::of(shape.kind()) == Some(first)).then_some(first)
}

fn constraints(alternatives: &[Shape<'_>]) -> Vec<String> {
    let mut found = Vec::new();
    if let Some(choices) = alternatives.iter().map(Shape::choices).collect::<Option<Vec<_>>>() {
        found.push(format!("enum: {}", Value::from_iter(choices.into_iter().flatten().cloned())));
    } else if alternatives.iter().all(|shape| shape.kind() == ValueKind::Integer) {
        found.push("integer".to_owned());
    }
    for keyword in DESCRIBED {
        let value = alternatives[0].get(keyword).filter(|value| !value.is_null());
        let shared = value.filter(|_| alternatives.iter().all(|shape| shape.get(keyword) == value));
        found.extend(shared.map(|value| format!("{keyword}: {value}")));
    }
    found
}

fn json_description(shape: &Shape<'_>, schema: &Value, kinds: &str, inliner: &mut Inliner<'_>) -> String {
    let form = match inliner.copy(schema) {
        Some(Value::Object(mut keywords)) => {
            keywords.shift_remove("description");
            Value::Object(keywords).to_string()
        }
        _ => kinds.to_owned(),
    };
    described(shape.text("description"), &[format!("JSON: {form}")])
}

/// The fix for what the list cannot hold: the parameter becomes a string, and its description says what JSON goes in.
/// `which` picks parameters by their pointer.
pub fn json_in_string(schema: &mut Value, which: impl Fn(&str) -> bool) {
    let (parameters, findings) = from_schema(schema);
    let unsupported: std::collections::HashSet<_> =
        findings.into_iter().filter(Finding::is_error).filter_map(|finding| finding.pointer).collect();
    let Some(Value::Object(properties)) = schema.get_mut("properties") else { return };
    for parameter in parameters {
        let pointer = pointer_to("/properties", &parameter.name);
        if unsupported.contains(&pointer)
            && which(&pointer)
            && let Some(property) = properties.get_mut(&parameter.name)
        {
            *property = json!({"type": "string", "description": parameter.description});
        }
    }
}
