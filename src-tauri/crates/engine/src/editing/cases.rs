use tooldesk_core::{
    Result,
    model::{Tool, ToolId},
    parameters::follow_renamed_parameters,
};
use tooldesk_vault::Writer;

/// Gives a tool's cases the parameter names of `new`. Call it before `new` replaces the stored definition.
pub(crate) fn carry_cases_over(tx: &mut Writer<'_>, id: ToolId, new: &Tool) -> Result<()> {
    let mut entry = tx.tool(id)?.entry;
    follow_renamed_parameters(&entry.tool, new, entry.cases.iter_mut().map(|case| &mut case.arguments));
    tx.set_cases(id, &entry.cases)
}
