//! Reading, importing and exporting toolsets.

mod argument_names;
mod catalogues;
mod client_configurations;
#[path = "../support/corpus.rs"]
mod corpora;
mod corpus;
mod drupal;
mod envelopes;
mod exports;
mod fuzz;
mod importing;
mod known_files;
mod names;
mod requests_again;
mod samples;
mod short_names;
mod source_urls;
mod text;
mod toolset_file;
mod voice;

use std::sync::LazyLock;

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use tooldesk_core::{
    Finding, Result,
    export::{self, Export, ExportOutput},
    formats::Format,
    import::{self, ImportPlan, ImportReading, ImportTarget, InputFile},
    merge::{Held, MergeChoices},
    model::Bundle,
};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() }
}

fn read(text: &str) -> Result<ImportReading> {
    import::read(&[InputFile { name: "", text }], None).map(|mut readings| readings.remove(0))
}

fn bundle_of(plan: ImportPlan) -> Bundle {
    Bundle {
        toolset: plan.toolset,
        tools: plan.tools.into_iter().map(|planned| planned.entry).collect(),
        trials: plan.trials,
    }
}

fn new_toolset() -> ImportTarget<'static> {
    static NO_CHOICES: LazyLock<MergeChoices> = LazyLock::new(MergeChoices::new);
    ImportTarget::new("shop", &NO_CHOICES)
}

/// As format 1 has it, with no word from any source.
fn untraced(bundle: &Bundle) -> Held {
    Held::untraced(bundle.toolset.clone(), bundle.tools.iter().cloned())
}

/// What importing the text into a new toolset stores.
fn import(text: impl ToString) -> Bundle {
    bundle_of(import::plan(read(&text.to_string()).unwrap(), &new_toolset()).unwrap())
}

fn export(bundle: &Bundle, format: Format) -> Export {
    export::export(bundle.clone(), format, false).unwrap()
}

fn text_of(export: &Export) -> String {
    match &export.output {
        ExportOutput::Text(text) => text.clone(),
        ExportOutput::Files(files) => files.iter().map(|file| format!("---\n{}", file.text)).collect(),
        ExportOutput::ConsoleSheets(sheets) => serde_json::to_string(sheets).unwrap(),
    }
}

fn json_of(export: &Export) -> Value {
    serde_json::from_str(&text_of(export)).unwrap()
}

fn names_in(bundle: &Bundle) -> Vec<&str> {
    bundle.tools.iter().map(|entry| entry.tool.name.as_str()).collect()
}

fn codes(findings: &[Finding]) -> Vec<&str> {
    findings.iter().map(|finding| &*finding.message.code).collect()
}

/// The formats that can be both written and read.
fn two_way_formats() -> impl Iterator<Item = Format> {
    Format::WRITABLE.into_iter().filter(|format| !format.name().ends_with("-console"))
}
