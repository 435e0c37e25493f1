//! Whole files of every format.

use std::collections::HashSet;

use tooldesk_core::{
    credentials::CredentialReason,
    formats::Format,
    import::SeenValue,
    lint::{self, LintStanding, LintTarget, LintVerdict},
    model::Bundle,
    schema::Validator,
};

use crate::{
    bundle_of,
    corpora::{Corpus, Sample, test_on_each_corpus},
    export, import, json_of, new_toolset, read, text_of,
};

/// Every small file whole, and every tenth tool of a large one.
fn bundles(corpus: Corpus) -> impl Iterator<Item = (String, Bundle)> {
    corpus.samples(&[]).into_iter().map(|Sample { file, text, count, .. }| {
        let mut bundle = import(text);
        bundle.tools = bundle.tools.into_iter().step_by(if count > 50 { 10 } else { 1 }).collect();
        (file, bundle)
    })
}

fn every_file_yields_its_count_and_every_schema_compiles(corpus: Corpus) {
    for Sample { file, format, count, text } in corpus.samples(&[]) {
        let reading = read(&text).unwrap_or_else(|error| panic!("{file}: {error}"));
        assert!(reading.format.name().starts_with(&format), "{file} read as {:?}", reading.format);
        let plan = tooldesk_core::import::plan(reading, &new_toolset()).unwrap();
        assert_eq!((plan.tools.len(), &plan.skipped[..]), (count, &[][..]), "{file}");
        for tool in bundle_of(plan).tools.iter().map(|entry| &entry.tool) {
            for schema in tool.output_schema.iter().chain([&tool.input_schema]) {
                assert_eq!(Validator::new(&schema.parse().unwrap()).err(), None, "{file}: {}", tool.name);
            }
        }
    }
}

fn export_import_export_is_byte_identical(corpus: Corpus) {
    let mut differing = Vec::new();
    for (file, bundle) in bundles(corpus) {
        for format in crate::two_way_formats() {
            let first = text_of(&export(&bundle, format));
            let second = text_of(&export(&import(&first), format));
            let difference = first.lines().zip(second.lines()).find(|(one, other)| one != other);
            differing.extend((first != second).then(|| format!("{file} as {format:?}: {difference:?}")));
        }
    }
    assert!(differing.is_empty(), "{differing:#?}");
}

fn an_export_passes_its_targets_lint_or_names_the_tools_that_do_not(corpus: Corpus) {
    for Sample { file, text, .. } in corpus.samples(&[]) {
        let bundle = import(text);
        for (format, target, list, inner, key) in [
            (Format::Openai, LintTarget::Openai, "", "/function", "parameters"),
            (Format::OpenaiStrict, LintTarget::OpenaiStrict, "", "/function", "parameters"),
            (Format::Anthropic, LintTarget::Anthropic, "", "", "input_schema"),
            (Format::AnthropicStrict, LintTarget::AnthropicStrict, "", "", "input_schema"),
            (Format::Gemini, LintTarget::Gemini, "/0/functionDeclarations", "", "parameters"),
            (Format::Mcp, LintTarget::Mcp, "/tools", "", "inputSchema"),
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
                let is_refused = LintVerdict::of_target(target, &stored.tool).standing == LintStanding::Refused;
                assert_eq!(is_refused, fails, "{file}: the verdict on {} for {target:?}", stored.tool.name);
            }
        }
    }
}

/// The only credentials there are in Postman's requests, and one in an example that is named as a token.
fn no_ordinary_value_is_taken_for_a_credential(corpus: Corpus) {
    for Sample { file, format, text, .. } in corpus.samples(&[]) {
        let reading = read(&text).unwrap();
        let notable = reading.seen().filter(|seen| seen.is_notable());
        let guessed = notable.filter(|seen| {
            format != "postman" && seen.key != "example:token" || seen.reason == Some(CredentialReason::Random)
        });
        assert_eq!(Vec::from_iter(guessed), Vec::<&SeenValue>::new(), "{file}");
    }
}

test_on_each_corpus!(
    every_file_yields_its_count_and_every_schema_compiles,
    export_import_export_is_byte_identical,
    an_export_passes_its_targets_lint_or_names_the_tools_that_do_not,
    no_ordinary_value_is_taken_for_a_credential,
);
