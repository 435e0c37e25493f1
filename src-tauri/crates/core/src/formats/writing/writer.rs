//! Writes many tools at once, and keeps the findings.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::Value;

use super::{Entry, ExportOutput, tool_writer::ToolWriter};
use crate::{
    Finding, Result, Severity, limits, message,
    model::{Bundle, Tool, ToolEntry, Toolset},
    names,
    parallel::{TOOLS_AT_ONCE, in_parallel},
    text::{YamlStyle, to_yaml},
};

/// Past this many, notes are only counted, and past twice as many so are warnings.
const MOST_FINDINGS: usize = 25_000;
/// Rewrites for a vendor can multiply a schema.
const MOST_LIST_BYTES: usize = 2 * limits::IMPORT_BYTES;

/// What a format writes with. It keeps the count and the findings of one export.
pub(crate) struct Writer {
    pub yaml: bool,
    pub written: usize,
    pub findings: Vec<Finding>,
}

impl Writer {
    /// Spells a document as JSON, or as YAML if that was asked for.
    pub fn document(&self, document: impl Into<Value>) -> ExportOutput {
        let document = document.into();
        if self.yaml {
            return ExportOutput::Text(to_yaml(&document, YamlStyle::Plain));
        }
        ExportOutput::Text(serde_json::to_string_pretty(&document).expect("JSON values have string keys") + "\n")
    }

    /// Adds findings in which each error stands for a tool that was left out.
    pub fn report(&mut self, findings: Vec<Finding>) {
        self.written = self.written.saturating_sub(findings.iter().filter(|it| it.is_error()).count());
        self.findings.extend(findings);
    }

    /// [`Writer::each`], for a format that is one list of JSON entries.
    pub fn entries<T: Into<Value>>(
        &mut self,
        bundle: Bundle,
        rule: impl Into<names::Rule>,
        write: impl Fn(&mut ToolWriter, Tool) -> Result<T> + Sync,
    ) -> Result<Vec<Entry>> {
        let bytes = AtomicUsize::new(0);
        let check = || match bytes.load(Ordering::Relaxed) > MOST_LIST_BYTES {
            true => Err(message!("lint-export-too-large", limit = MOST_LIST_BYTES / limits::MIB).into()),
            false => Ok(()),
        };
        let entries = self.each(bundle, rule, |writer, entry| {
            check()?;
            let entry = Entry::new(write(writer, entry.tool)?);
            bytes.fetch_add(entry.len(), Ordering::Relaxed);
            Ok(entry)
        });
        check().map(|()| entries)
    }

    /// Writes each tool under a name that `rule` takes. One that cannot be written at all is reported and left out.
    pub fn each<T: Send>(
        &mut self,
        Bundle { toolset, tools, .. }: Bundle,
        rule: impl Into<names::Rule>,
        write: impl Fn(&mut ToolWriter, ToolEntry) -> Result<T> + Sync,
    ) -> Vec<T> {
        let names = names::valid_and_distinct(&tools.iter().map(|entry| &*entry.tool.name).collect::<Vec<_>>(), rule);
        let (mut waiting, mut written, mut unlisted) = (tools.into_iter().zip(names).peekable(), Vec::new(), 0);
        while waiting.peek().is_some() {
            let batch = waiting.by_ref().take(TOOLS_AT_ONCE).collect();
            for (one, findings) in in_parallel(batch, |(entry, name)| write_one(&toolset, entry, name, &write)) {
                written.extend(one);
                for finding in findings {
                    let most = MOST_FINDINGS * if finding.severity == Severity::Note { 1 } else { 2 };
                    match finding.is_error() || self.findings.len() < most {
                        true => self.findings.push(finding),
                        false => unlisted += 1,
                    }
                }
            }
        }
        self.findings.extend((unlisted > 0).then(|| message!("lint-more", count = unlisted).warning()));
        self.written = written.len();
        written
    }
}

fn write_one<T>(
    toolset: &Toolset,
    mut entry: ToolEntry,
    name: String,
    write: impl Fn(&mut ToolWriter, ToolEntry) -> Result<T>,
) -> (Option<T>, Vec<Finding>) {
    let stored_name = std::mem::replace(&mut entry.tool.name, name);
    let renamed =
        (stored_name != entry.tool.name).then(|| message!("formats-renamed", name = entry.tool.name).warning());
    let mut writer = ToolWriter { toolset, findings: Vec::from_iter(renamed) };
    let written = write(&mut writer, entry)
        .map_err(|error| writer.findings.extend([error.into(), message!("formats-left-out-broken").error()]));
    (written.ok(), writer.findings.into_iter().map(|finding| finding.for_tool(&stored_name)).collect())
}
