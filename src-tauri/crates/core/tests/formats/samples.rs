//! Each format against the files under `samples/<format>/`. `UPDATE_SAMPLES=1` rewrites the expected ones.
//!
//! Reading any `NAME.EXT` must give `NAME.expected.txt`, and writing `samples/toolset.yaml` must give `written.txt`.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use similar::TextDiff;
use tooldesk_core::{
    Finding, Message,
    export::{self, ConsoleSheet, ExportOutput, SheetValue},
    formats::{
        Format, ImportedSecret,
        text::{YamlStyle, to_yaml},
        toolset_file,
    },
    import::{self, ImportReading, ImportTarget, InputFile},
    merge::MergeChoices,
    model::Bundle,
};

const EXPECTED: &str = "expected.txt";
const WRITTEN: &str = "written.txt";

#[test]
fn each_input_reads_as_its_expected_file_says() {
    let mut problems = Vec::new();
    for format in Format::ALL {
        for input in inputs(format) {
            let actual = match import::read(&[InputFile { name: "", text: &fs::read_to_string(&input).unwrap() }], None)
            {
                Ok(readings) => Vec::from_iter(readings.into_iter().map(read_report)).join("\n"),
                Err(error) => format!("refused: {}\n", message(&error.message)),
            };
            problems.extend(compare(&input.with_extension(EXPECTED), &actual));
        }
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

#[test]
fn each_format_writes_the_toolset_as_its_expected_file_says() {
    let bundle = toolset_file::read(&fs::read_to_string(root().join("toolset.yaml")).unwrap()).unwrap();
    let check = |format| compare(&folder(format).join(WRITTEN), &write_report(&bundle, format));
    let problems: Vec<_> = Format::WRITABLE.into_iter().filter_map(check).collect();
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

#[test]
fn each_format_has_a_sample() {
    for format in Format::ALL {
        let is_writable = Format::WRITABLE.contains(&format);
        // Every writable format has `written.txt`. One that reads its own output needs an input too.
        let reads_own =
            |path| fs::read_to_string(path).is_ok_and(|text| read_as(text.split_once("\n\n").unwrap().1, format));
        if !is_writable || reads_own(folder(format).join(WRITTEN)) {
            let is_read = inputs(format).iter().any(|input| read_as(&fs::read_to_string(input).unwrap(), format));
            assert!(is_read, "{} has no input that is read as that format", folder(format).display());
        }
        assert_eq!(serde_json::to_value(format).unwrap(), format.name());
    }
}

#[test]
fn no_sample_is_left_unused() {
    for path in entries(&root()).into_iter().filter(|path| path.is_dir()) {
        let format = Format::ALL.into_iter().find(|format| folder(*format) == path);
        let format = format.unwrap_or_else(|| panic!("{} is not named after a format", path.display()));
        let mut used: Vec<_> = inputs(format).iter().map(|input| input.with_extension(EXPECTED)).collect();
        used.extend(Format::WRITABLE.contains(&format).then(|| path.join(WRITTEN)));
        for output in entries(&path).into_iter().filter(|path| is_output(path)) {
            assert!(used.contains(&output), "{} has no input", output.display());
        }
    }
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/samples")
}

fn folder(format: Format) -> PathBuf {
    root().join(format.name())
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn is_output(path: &Path) -> bool {
    path.ends_with(WRITTEN) || path.to_string_lossy().ends_with(EXPECTED)
}

fn inputs(format: Format) -> Vec<PathBuf> {
    entries(&folder(format)).into_iter().filter(|path| !is_output(path)).collect()
}

fn read_as(text: &str, format: Format) -> bool {
    crate::read(text).is_ok_and(|reading| reading.format == format)
}

/// What is wrong with the expected file, if anything.
fn compare(path: &Path, actual: &str) -> Option<String> {
    if env::var_os("UPDATE_SAMPLES").is_some() {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, actual).unwrap();
    }
    let Ok(expected) = fs::read_to_string(path) else {
        return Some(format!("{} is missing; UPDATE_SAMPLES=1 writes it", path.display()));
    };
    let diff = TextDiff::from_lines(expected.as_str(), actual);
    (expected != actual).then(|| diff.unified_diff().header(&path.to_string_lossy(), "actual").to_string())
}

fn read_report(reading: ImportReading) -> String {
    let choices = MergeChoices::new();
    let planned = reading.server_name().map(|name| import::plan(reading.clone(), &ImportTarget::new(name, &choices)));
    let ImportReading { format, imported, .. } = reading;
    let secret = |owner: &str, found: &ImportedSecret| format!("secret of {owner}: {:?}", found.kind);
    let mut lines = vec![format!("format: {}", format.name())];
    lines.extend(imported.skipped.iter().map(|it| format!("skipped {}: {}", it.name, it.reason.code)));
    lines.extend(imported.findings.iter().map(finding));
    if let Some(server) = planned.and_then(|plan| plan.unwrap().server) {
        lines.push(format!("server: {:?}, not set: {:?}", server.change, server.unset));
        lines.extend(server.findings.iter().map(finding));
    }
    lines.extend(imported.secrets.iter().map(|found| secret("the toolset", found)));
    for tool in &imported.tools {
        let name = &tool.entry.tool.name;
        lines.extend(tool.findings.iter().map(|it| finding(&it.clone().for_tool(name))));
        lines.extend(tool.secrets.iter().map(|found| secret(name, found)));
    }
    let tools = imported.tools.into_iter().map(|tool| tool.entry).collect();
    let file = toolset_file::write(&Bundle { toolset: imported.toolset, tools, trials: Vec::new() });
    format!("{}\n\n{}", lines.join("\n"), to_yaml(&file, YamlStyle::Plain))
}

fn write_report(bundle: &Bundle, format: Format) -> String {
    let export = export::export(bundle.clone(), format, true).unwrap();
    let mut lines = vec![format!("tools: {}", export.tools)];
    lines.extend(export.findings.iter().map(finding));
    let output = match export.output {
        ExportOutput::Text(text) => text,
        ExportOutput::Files(files) => files.iter().map(|file| format!("--- # {}\n{}", file.name, file.text)).collect(),
        ExportOutput::ConsoleSheets(sheets) => sheets.iter().map(sheet).collect(),
    };
    format!("{}\n\n{output}", lines.join("\n"))
}

fn sheet(sheet: &ConsoleSheet) -> String {
    let rows = sheet.rows.iter().map(|row| match &row.value {
        SheetValue::Text { text } => format!("{}: {text:?}\n", message(&row.label)),
        SheetValue::Choice { choice } => format!("{}: {}\n", message(&row.label), message(choice)),
    });
    format!("--- # {}\n{}", sheet.tool, rows.collect::<String>())
}

fn finding(finding: &Finding) -> String {
    let tool = finding.tool.as_ref().map(|tool| format!(" for {tool}")).unwrap_or_default();
    format!("{:?}{tool}: {}", finding.severity, message(&finding.message))
}

fn message(message: &Message) -> String {
    message.args.iter().fold(message.code.to_string(), |line, (key, value)| format!("{line} {key}={value}"))
}
