//! Public files, as their authors published them.

use std::{collections::HashSet, path::PathBuf};

use tooldesk_core::{
    formats::Format,
    json,
    lint::{self, Target},
    model::Bundle,
    schema::Validator,
};

use crate::{bundle_of, export, import, json_of, new_toolset, read, text_of};

struct Sample {
    file: String,
    format: String,
    count: usize,
    text: String,
}

fn samples() -> Vec<Sample> {
    let Some(folder) = std::env::var_os("TOOLDESK_TEST_DATA").map(|data| PathBuf::from(data).join("corpus")) else {
        eprintln!("skipped: TOOLDESK_TEST_DATA is not set");
        return Vec::new();
    };
    let read = |name: &str| json::decode(&std::fs::read(folder.join(name)).unwrap()).into_owned();
    let sample = |line: &str| {
        let cells: Vec<_> = line.split('\t').collect();
        Sample {
            file: cells[0].to_owned(),
            format: cells[1].to_owned(),
            count: cells[6].parse().unwrap(),
            text: read(cells[0]),
        }
    };
    read("MANIFEST.tsv").lines().skip(1).map(sample).collect()
}

/// Every small file whole, and every tenth tool of a large one.
fn bundles() -> impl Iterator<Item = (String, Bundle)> {
    samples().into_iter().map(|Sample { file, text, count, .. }| {
        let mut bundle = import(text);
        bundle.tools = bundle.tools.into_iter().step_by(if count > 50 { 10 } else { 1 }).collect();
        (file, bundle)
    })
}

#[test]
fn every_file_yields_its_count_and_every_schema_compiles() {
    for Sample { file, format, count, text } in samples() {
        let reading = read(&text).unwrap_or_else(|error| panic!("{file}: {error}"));
        assert!(reading.format.name().starts_with(&format), "{file} read as {:?}", reading.format);
        let plan = tooldesk_core::import::plan(reading, &new_toolset()).unwrap();
        assert_eq!(plan.tools.len() + plan.skipped.len(), count, "{file}");
        assert_eq!(
            plan.skipped.len(),
            if file.contains("partly-invalid") { 6 } else { 0 },
            "{file}: {:?}",
            plan.skipped
        );
        for tool in bundle_of(plan).tools.iter().map(|entry| &entry.tool) {
            for schema in tool.output_schema.iter().chain([&tool.input_schema]) {
                assert_eq!(Validator::new(&schema.parse().unwrap()).err(), None, "{file}: {}", tool.name);
            }
        }
    }
}

#[test]
fn export_import_export_is_byte_identical() {
    let mut differing = Vec::new();
    for (file, bundle) in bundles() {
        for format in crate::two_way_formats() {
            let first = text_of(&export(&bundle, format));
            let second = text_of(&export(&import(&first), format));
            let difference = first.lines().zip(second.lines()).find(|(one, other)| one != other);
            differing.extend((first != second).then(|| format!("{file} as {format:?}: {difference:?}")));
        }
    }
    assert!(differing.is_empty(), "{differing:#?}");
}

#[test]
fn an_export_passes_its_targets_lint_or_names_the_tools_that_do_not() {
    for (file, bundle) in bundles() {
        for (format, target, list, inner, key) in [
            (Format::Openai, Target::Openai, "", "/function", "parameters"),
            (Format::OpenaiStrict, Target::OpenaiStrict, "", "/function", "parameters"),
            (Format::Anthropic, Target::Anthropic, "", "", "input_schema"),
            (Format::Gemini, Target::Gemini, "/0/functionDeclarations", "", "parameters"),
            (Format::Mcp, Target::Mcp, "/tools", "", "inputSchema"),
        ] {
            let export = export(&bundle, format);
            let named: HashSet<_> =
                export.findings.iter().filter(|it| it.is_error()).filter_map(|it| it.tool.as_ref()).collect();
            let document = json_of(&export);
            let entries = document.pointer(list).unwrap().as_array().unwrap();
            assert_eq!(entries.len(), bundle.tools.len());
            for (entry, stored) in entries.iter().map(|entry| entry.pointer(inner).unwrap()).zip(&bundle.tools) {
                assert_eq!(target.name_problem(entry["name"].as_str().unwrap()), None);
                let fails =
                    entry.get(key).is_some_and(|it| lint::check_schema(target, it).iter().any(|it| it.is_error()));
                assert_eq!(fails, named.contains(&stored.tool.name), "{file}: {} as {format:?}", stored.tool.name);
            }
        }
    }
}
