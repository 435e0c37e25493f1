//! From a toolset to a format, with a report of what had to change.

use std::borrow::Cow;

use super::{losses, secrets};
use crate::{
    Finding, Result,
    formats::{ExportOutput, Format, ToolPart, Writer},
    model::Bundle,
    variables::Given,
};

/// Takes a copy of the toolset, so what it rewrites is never stored. `yaml` applies where the format offers it.
pub fn export(bundle: Bundle, format: Format, yaml: bool) -> Result<Export> {
    export_with(bundle, &Given::default(), format, yaml)
}

/// The same, with the values of `--var`.
pub fn export_with(mut bundle: Bundle, given: &Given, format: Format, yaml: bool) -> Result<Export> {
    let mut findings = Vec::new();
    // Only Tooldesk's own file can say what the toolset fixes, and what is withheld from the model.
    if format.parts() != ToolPart::ALL {
        findings = super::variables::expand(&mut bundle, given, format.parts())?;
        for entry in &mut bundle.tools {
            if let Cow::Owned(curated) = bundle.toolset.curated(&entry.tool) {
                entry.tool = curated;
            }
        }
        bundle.toolset.fixed.clear();
    }
    findings.extend(secrets::strip_credentials(&mut bundle, format.parts()));
    findings.extend(losses::leave_out_hidden(&mut bundle, format));
    findings.extend(losses::uncarried(&bundle, format));
    let mut writer = Writer { yaml: yaml && format.offers_yaml(), written: bundle.tools.len(), findings };
    let output = format.rules().write(bundle, &mut writer)?;
    Ok(Export { output, tools: writer.written, findings: writer.findings })
}

#[derive(Clone, Debug)]
pub struct Export {
    pub output: ExportOutput,
    /// How many tools it holds.
    pub tools: usize,
    /// Errors name the tools that the target would refuse. The rest is what was rewritten or could not be carried.
    pub findings: Vec<Finding>,
}
