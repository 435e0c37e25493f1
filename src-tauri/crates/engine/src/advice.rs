//! What lint says of a toolset's saved tools together, for the window.

use serde::Serialize;
use tooldesk_core::{
    Finding, Result,
    lint::{self, LintTarget},
    message,
    model::{ToolId, ToolsetId},
};
use ts_rs::TS;

use crate::Desk;

/// Past this many, the window is only told how many more there are.
const MOST_SHOWN: usize = 200;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Advice {
    pub finding: Finding,
    /// Those that it names.
    pub tools: Vec<(ToolId, String)>,
}

impl Desk {
    /// With a `tool`, only what names that one.
    pub fn toolset_advice(&self, toolset: ToolsetId, tool: Option<ToolId>) -> Result<Vec<Advice>> {
        let latest = self.advice.get(&*self.vault()?, toolset, || self.advise(toolset))?;
        let mut all = latest.iter().filter(|it| tool.is_none_or(|tool| it.tools.iter().any(|(id, _)| *id == tool)));
        let mut shown: Vec<_> = all.by_ref().take(MOST_SHOWN).cloned().collect();
        let more = Some(all.count()).filter(|count| *count > 0).map(|count| message!("lint-more", count = count));
        shown.extend(more.map(|more| Advice { finding: more.note(), tools: Vec::new() }));
        Ok(shown)
    }

    fn advise(&self, id: ToolsetId) -> Result<Vec<Advice>> {
        let vault = self.vault()?;
        let (toolset, stored) = (vault.toolset(id)?.toolset, vault.all_tools(id)?);
        let tools: Vec<_> = stored.iter().map(|it| &it.entry.tool).collect();
        // Strict mode is a choice of an export, which warns by itself.
        let counts = [LintTarget::Openai, LintTarget::Gemini].map(|target| target.tool_count_finding(&toolset, &tools));
        let counts = counts.into_iter().flatten().map(|finding| Advice { finding, tools: Vec::new() });
        let look_alikes = lint::look_alikes(&toolset, &tools).pairs.into_iter().map(|pair| Advice {
            finding: pair.finding(&toolset, &tools),
            tools: [pair.first, pair.tool].map(|index| (stored[index].id, tools[index].name.clone())).into(),
        });
        Ok(counts.chain(look_alikes).collect())
    }
}
