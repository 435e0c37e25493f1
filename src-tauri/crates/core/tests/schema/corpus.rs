use serde_json::Value;
use tooldesk_core::{
    json::JsonText,
    lint::{self, LintTarget},
    schema::{self, Validator, form, list},
};

use crate::{
    brief,
    corpora::{Corpus, test_on_each_corpus},
    properties::unchanging_edits,
};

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

fn schemas(corpus: Corpus) -> Vec<(String, Value)> {
    let mut found = Vec::new();
    for sample in corpus.samples(&["mcp", "openai", "anthropic", "gemini"]) {
        let json = sample.text.lines().find_map(|line| line.strip_prefix("data:")).unwrap_or(&sample.text);
        collect(&serde_json::from_str(json).unwrap(), &sample.file, &mut found);
    }
    assert!(found.len() > if corpus == Corpus::Own { 8 } else { 200 }, "{}", found.len());
    found
}

/// In JSON Schema's own spelling, as an import stores them.
fn imported_schemas(corpus: Corpus) -> impl Iterator<Item = (String, Value)> {
    schemas(corpus).into_iter().map(|(name, schema)| (name, lint::adapt(LintTarget::Mcp, &schema).0))
}

fn writing_the_list_back_changes_nothing(corpus: Corpus) {
    for (name, schema) in schemas(corpus) {
        let text = JsonText::pretty(&schema);
        for edit in unchanging_edits(&list::list(&text).unwrap().rows, &[]) {
            assert_eq!(list::edit(&text, &edit).unwrap(), text, "{name}: {edit:?}");
        }
    }
}

fn examples_validate_and_fill_the_form(corpus: Corpus) {
    let (mut total, mut unfinished) = (0, Vec::new());
    for (name, schema) in imported_schemas(corpus) {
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

fn every_schema_can_be_adapted_unless_it_is_recursive_or_over_a_limit(corpus: Corpus) {
    for (name, schema) in imported_schemas(corpus) {
        for target in LintTarget::ALL {
            let (adapted, findings) = lint::adapt(target, &schema);
            let errors = brief(&findings.into_iter().filter(|finding| finding.is_error()).collect::<Vec<_>>());
            let is_recursive =
                errors.iter().any(|error| error.contains("-recursive") || error.starts_with("lint-anthropic-limit"));
            assert!(errors.is_empty() || is_recursive, "{name} for {target:?}: {errors:?}");
            assert_eq!(lint::adapt(target, &adapted).0, adapted, "{name} for {target:?}");
        }
    }
}

test_on_each_corpus!(
    writing_the_list_back_changes_nothing,
    examples_validate_and_fill_the_form,
    every_schema_can_be_adapted_unless_it_is_recursive_or_over_a_limit,
);
