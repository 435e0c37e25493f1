use std::collections::HashMap;

use tooldesk_core::{
    Result,
    json::JsonText,
    model::{Case, Tool, ToolId, Toolset, ToolsetId},
    parameters::{follow_fixed_parameters, follow_renamed_parameters},
};
use tooldesk_vault::Writer;

/// Gives a tool's cases and trials the parameters of `new`. Call it before `new` replaces the stored definition.
pub(crate) fn carry_cases_over(tx: &mut Writer<'_>, id: ToolId, new: &Tool) -> Result<()> {
    let mut stored = tx.tool(id)?;
    let (settings, old) = (tx.toolset(stored.toolset)?.toolset, &stored.entry.tool);
    follow_tool(&settings, old, new, &mut stored.entry.cases);
    follow_in_trials(tx, stored.toolset, |tool, arguments| {
        if tool == id {
            follow_renamed_parameters(old, new, [&mut *arguments]);
            follow_fixed_parameters((&settings, old), (&settings, new), [arguments]);
        }
    })?;
    tx.set_cases(id, &stored.entry.cases)
}

pub(super) fn follow_tool(settings: &Toolset, old: &Tool, new: &Tool, cases: &mut [Case]) {
    follow_renamed_parameters(old, new, cases.iter_mut().map(|case| &mut case.arguments));
    follow_fixed_parameters((settings, old), (settings, new), cases.iter_mut().map(|case| &mut case.arguments));
}

fn follow_in_trials(tx: &mut Writer<'_>, toolset: ToolsetId, follow: impl Fn(ToolId, &mut JsonText)) -> Result<()> {
    for stored in tx.trials(toolset)? {
        let mut trial = stored.clone();
        stored.tool_id().zip(trial.expect.arguments.as_mut()).into_iter().for_each(|(tool, it)| follow(tool, it));
        if trial != stored {
            tx.put_trial(toolset, &trial.checked()?)?;
        }
    }
    Ok(())
}

/// The cases and trials of every tool follow what the toolset fixes.
pub(super) fn follow_settings(tx: &mut Writer<'_>, id: ToolsetId, old: &Toolset, new: &Toolset) -> Result<()> {
    if old.fixed == new.fixed {
        return Ok(());
    }
    let all = tx.all_tools(id)?;
    let tools: HashMap<_, _> = all.iter().map(|stored| (stored.id, &stored.entry.tool)).collect();
    follow_in_trials(tx, id, |id, arguments| {
        if let Some(tool) = tools.get(&id) {
            follow_fixed_parameters((old, tool), (new, tool), [arguments]);
        }
    })?;
    for stored in &all {
        let (tool, mut cases) = (&stored.entry.tool, stored.entry.cases.clone());
        follow_fixed_parameters((old, tool), (new, tool), cases.iter_mut().map(|case| &mut case.arguments));
        if cases != stored.entry.cases {
            tx.set_cases(stored.id, &cases)?;
        }
    }
    Ok(())
}
