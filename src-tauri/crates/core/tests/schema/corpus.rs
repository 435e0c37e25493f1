use serde_json::Value;
use tooldesk_core::{
    json::JsonText,
    lint::{self, Target},
    schema::{self, Validator, form, list},
};

use crate::{brief, properties::unchanging_edits, test_data};

fn collect(value: &Value, file: &str, found: &mut Vec<(String, Value)>) {
    const KEYS: [&str; 5] =
        ["inputSchema", "input_schema", "parameters", "parametersJsonSchema", "parameters_json_schema"];
    match value {
        Value::Array(items) => items.iter().for_each(|item| collect(item, file, found)),
        Value::Object(members) => {
            for (key, member) in members {
                if KEYS.contains(&key.as_str()) && member.is_object() {
                    found.push((format!("{file}: {}", value["name"]), member.clone()));
                } else {
                    collect(member, file, found);
                }
            }
        }
        _ => {}
    }
}

fn schemas() -> Vec<(String, Value)> {
    let Some(corpus) = test_data("corpus") else { return Vec::new() };
    let mut found = Vec::new();
    for folder in ["mcp", "openai", "anthropic", "gemini"] {
        for path in std::fs::read_dir(corpus.join(folder)).unwrap().map(|entry| entry.unwrap().path()) {
            let text = std::fs::read_to_string(&path).unwrap();
            let json = text.lines().find_map(|line| line.strip_prefix("data:")).unwrap_or(&text);
            collect(&serde_json::from_str(json).unwrap(), &path.display().to_string(), &mut found);
        }
    }
    assert!(found.len() > 200, "{}", found.len());
    found
}

/// In JSON Schema's own spelling, as an import stores them.
fn imported_schemas() -> impl Iterator<Item = (String, Value)> {
    schemas().into_iter().map(|(name, schema)| (name, lint::adapt(Target::Mcp, &schema).0))
}

#[test]
fn writing_the_list_back_changes_nothing() {
    for (name, schema) in schemas() {
        let text = JsonText::pretty(&schema);
        for edit in unchanging_edits(&list::list(&text).unwrap().rows, &[]) {
            assert_eq!(list::edit(&text, &edit).unwrap(), text, "{name}: {edit:?}");
        }
    }
}

#[test]
fn examples_validate_and_fill_the_form() {
    let (mut total, mut unfinished) = (0, Vec::new());
    for (name, schema) in imported_schemas() {
        let example = schema::example(&schema);
        let valid = Validator::new(&schema).is_ok_and(|validator| validator.violations(&example.arguments).is_empty());
        assert_eq!(example.complete, valid, "{name}");
        total += 1;
        unfinished.extend((!valid).then(|| name.clone()));

        let root = form::fields(&schema, &example.arguments, &Default::default());
        let names: Vec<_> = root.children.iter().map(|field| &field.name).collect();
        let declared = schema["properties"].as_object().into_iter().flatten();
        for (wanted, _) in declared.chain(example.arguments.as_object().unwrap()) {
            assert!(names.contains(&wanted), "{name} has no field {wanted}");
        }
    }
    eprintln!("{} of {total} examples validate; not {unfinished:?}", total - unfinished.len());
    assert!(unfinished.len() * 50 <= total, "{unfinished:?}");
}

#[test]
fn every_schema_can_be_adapted_unless_it_is_recursive_or_over_a_limit() {
    for (name, schema) in imported_schemas() {
        for target in Target::ALL {
            let (adapted, findings) = lint::adapt(target, &schema);
            let errors = brief(&findings.into_iter().filter(|finding| finding.is_error()).collect::<Vec<_>>());
            let is_recursive =
                errors.iter().any(|error| error.contains("-recursive") || error.starts_with("lint-anthropic-limit"));
            assert!(errors.is_empty() || is_recursive, "{name} for {target:?}: {errors:?}");
            assert_eq!(lint::adapt(target, &adapted).0, adapted, "{name} for {target:?}");
        }
    }
}
