//! What a format writes one tool with.

use crate::{
    Finding, Result,
    lint::{self, Adapted, LintTarget},
    model::{Bilingual, Tool, Toolset},
    platforms::PlatformId,
};

pub(crate) struct ToolWriter<'a> {
    pub toolset: &'a Toolset,
    pub findings: Vec<Finding>,
}

impl ToolWriter<'_> {
    /// The tool's input schema as `target` takes it. Each rewrite is reported.
    pub fn adapt(&mut self, target: LintTarget, tool: &Tool) -> Result<Adapted> {
        let mut adapted = lint::for_export(target, tool)?;
        self.findings.append(&mut adapted.findings);
        Ok(adapted)
    }

    /// What the model reads now, or failing that any description that the tool has.
    pub fn description<'t>(&self, tool: &'t Tool) -> &'t str {
        let read = self.toolset.model_description(tool);
        let texts = [read, tool.description.preferring(self.toolset.language), &tool.agent_description];
        texts.into_iter().find(|text| !text.trim().is_empty()).unwrap_or_default()
    }

    /// Reports what would stop the tool from working on `platform`.
    pub fn judge(&mut self, platform: PlatformId, tool: &Tool) {
        let toolset = Toolset { platform, reserved_names: self.toolset.reserved_names.clone(), ..Toolset::default() };
        let tool = Tool { description: Bilingual::only(toolset.language, self.description(tool)), ..tool.clone() };
        self.findings.extend(lint::check_tool(&toolset, &tool).into_iter().filter(Finding::is_error));
    }
}
