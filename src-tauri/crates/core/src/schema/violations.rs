//! The validator's errors as findings in our own words.

use jsonschema::{
    ReferencingError, ValidationError,
    error::{TypeKind, ValidationErrorKind as Broken},
};
use serde_json::Value;

use super::{Refs, excerpt, walk};
use crate::{
    Finding, Message,
    json::{pointer_to, type_name},
    message,
};

/// A place where a value breaks a schema.
pub struct Breach {
    pub finding: Finding,
    /// The pointer to the keyword, in the schema.
    pub rule: String,
}

fn breach(error: &ValidationError<'_>, message: Message, pointer: impl Into<String>) -> Breach {
    Breach { finding: message.error().at(pointer), rule: error.schema_path().as_str().to_owned() }
}

pub(super) fn describe(error: &ValidationError<'_>, found: &mut Vec<Breach>) {
    let pointer = error.instance_path().as_str();
    match error.kind() {
        Broken::Required { property } => {
            let name = property.as_str().unwrap_or_default();
            found.push(breach(error, message!("schema-value-missing", name = name), pointer_to(pointer, name)));
        }
        Broken::AdditionalProperties { unexpected } | Broken::UnevaluatedProperties { unexpected } => {
            let unknown =
                |name: &str| breach(error, message!("schema-value-unknown", name = name), pointer_to(pointer, name));
            found.extend(unexpected.iter().map(String::as_str).map(unknown));
        }
        Broken::AnyOf { context } | Broken::OneOfNotValid { context } => describe_union(error, context, found),
        _ => found.push(breach(error, wording(error), pointer)),
    }
}

/// "Matches no branch" helps nobody, so where one branch is plainly the one meant, its own errors are given.
fn describe_union(union: &ValidationError<'_>, branches: &[Vec<ValidationError<'_>>], found: &mut Vec<Breach>) {
    let pointer = union.instance_path().as_str();
    let wanted_types = |branch: &[ValidationError<'_>]| {
        branch.iter().find_map(|error| match error.kind() {
            Broken::Type { kind } if error.instance_path().as_str() == pointer => Some(type_names(kind)),
            _ => None,
        })
    };
    let has_other_tag = |branch: &[ValidationError<'_>]| {
        branch.iter().any(|error| {
            let is_member =
                error.instance_path().as_str().rsplit_once('/').is_some_and(|(parent, _)| parent == pointer);
            is_member
                && match error.kind() {
                    Broken::Enum { options } => options.as_array().is_some_and(|options| options.len() == 1),
                    other => matches!(other, Broken::Constant { .. }),
                }
        })
    };
    let mut meant: Vec<_> = branches.iter().filter(|branch| wanted_types(branch).is_none()).collect();
    if meant.is_empty() {
        let types: indexmap::IndexSet<_> = branches.iter().filter_map(|branch| wanted_types(branch)).collect();
        let expected = Vec::from_iter(types).join(" | ");
        return found.push(breach(union, wrong_type(&expected, union.instance()), pointer));
    }
    if meant.len() > 1 {
        meant.retain(|branch| !has_other_tag(branch));
    }
    match meant[..] {
        [branch] => branch.iter().for_each(|error| describe(error, found)),
        _ => found.push(breach(union, wording(union), pointer)),
    }
}

fn type_names(kind: &TypeKind) -> String {
    match kind {
        TypeKind::Single(one) => one.to_string(),
        TypeKind::Multiple(many) => many.iter().map(|one| one.to_string()).collect::<Vec<_>>().join(" | "),
    }
}

fn wrong_type(expected: &str, value: &Value) -> Message {
    message!("schema-value-type", expected = expected, found = type_name(value))
}

fn wording(error: &ValidationError<'_>) -> Message {
    match error.kind() {
        Broken::Type { kind } => wrong_type(&type_names(kind), error.instance()),
        Broken::Enum { options } => message!("schema-value-enum", options = excerpt(options)),
        Broken::Constant { expected_value } => message!("schema-value-const", expected = excerpt(expected_value)),
        Broken::Minimum { limit } => message!("schema-value-minimum", limit = limit),
        Broken::Maximum { limit } => message!("schema-value-maximum", limit = limit),
        Broken::ExclusiveMinimum { limit } => message!("schema-value-above", limit = limit),
        Broken::ExclusiveMaximum { limit } => message!("schema-value-below", limit = limit),
        Broken::MultipleOf { multiple_of } => message!("schema-value-multiple", step = multiple_of),
        Broken::MinLength { limit } => message!("schema-value-short", count = limit),
        Broken::MaxLength { limit } => message!("schema-value-long", count = limit),
        Broken::MinItems { limit } => message!("schema-value-few-items", count = limit),
        Broken::MaxItems { limit } => message!("schema-value-many-items", count = limit),
        Broken::AdditionalItems { limit } => message!("schema-value-many-items", count = limit),
        Broken::MinProperties { limit } => message!("schema-value-few-properties", count = limit),
        Broken::MaxProperties { limit } => message!("schema-value-many-properties", count = limit),
        Broken::UniqueItems => message!("schema-value-repeated"),
        Broken::Pattern { pattern } => message!("schema-value-pattern", pattern = pattern),
        Broken::BacktrackLimitExceeded { .. } => message!("schema-value-slow-pattern"),
        Broken::Format { format } => message!("schema-value-format", format = format),
        Broken::FalseSchema => message!("schema-value-forbidden"),
        Broken::AnyOf { .. } | Broken::OneOfNotValid { .. } => message!("schema-value-no-branch"),
        Broken::OneOfMultipleValid { .. } => message!("schema-value-many-branches"),
        Broken::PropertyNames { error } => message!("schema-value-name", name = excerpt(error.instance())),
        other => message!("schema-value-keyword", keyword = other.keyword()),
    }
}

/// Why a schema does not compile.
pub(super) fn of_schema(error: &ValidationError<'_>, schema: &Value) -> Finding {
    let pointer = error.instance_path().as_str();
    let keyword = pointer.rsplit('/').next().unwrap_or_default();
    let value = excerpt(error.instance());
    let problem = match error.kind() {
        Broken::Referencing(cause) => return broken_reference(cause, schema),
        Broken::Format { format } if format == "regex" => message!("schema-invalid-pattern", pattern = value),
        Broken::AnyOf { .. } if keyword == "type" => message!("schema-invalid-type", value = value),
        Broken::Type { .. } if keyword == "required" => message!("schema-invalid-required"),
        Broken::Type { .. } if keyword == "items" && error.instance().is_array() => message!("schema-invalid-tuple"),
        Broken::Type { kind } => message!(
            "schema-invalid-keyword-type",
            keyword = keyword,
            expected = type_names(kind),
            found = type_name(error.instance())
        ),
        _ => message!("schema-invalid-keyword", keyword = keyword, value = value),
    };
    problem.error().at(pointer)
}

pub(super) fn broken_reference(cause: &ReferencingError, schema: &Value) -> Finding {
    let refs = Refs::new(schema);
    let mut first = None;
    walk(schema, |place, keywords| {
        if let Some(Value::String(reference)) = keywords.get("$ref")
            && first.is_none()
            && refs.resolve(reference).is_none()
        {
            let problem = match reference.starts_with('#') {
                true => message!("schema-ref-missing", reference = reference),
                false => message!("schema-ref-outside", reference = reference),
            };
            first = Some(problem.error().at(place.pointer_to("$ref")));
        }
    });
    first.unwrap_or_else(|| message!("schema-ref-invalid", cause = cause).error().at(""))
}
