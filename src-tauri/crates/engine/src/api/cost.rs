use std::collections::BTreeMap;

use tooldesk_core::model::{Language, Tool, ToolsetId};

use crate::{
    cost::ToolsetCost,
    transfer::{ImportInput, ImportOptions},
};

commands! { |desk, job|
    toolset_cost(toolset: ToolsetId, language: Option<Language>) -> ToolsetCost =
        desk.toolset_cost(job, &desk.source(toolset)?, language);
    /// 0 if the model does not get the tool, and null while its schema cannot be read.
    tool_tokens(toolset: ToolsetId, tool: Tool) -> Option<usize> = Ok(desk.tool_tokens(desk.source(toolset)?.toolset(), &tool));
    /// For each report of `preview_import`, its rows' `tool_tokens` by key.
    import_tokens(input: ImportInput, language: Option<Language>, options: ImportOptions) -> Vec<BTreeMap<String, usize>> =
        desk.import_tokens(job, desk.aim_at_earlier_toolsets(desk.load(input, language, &options.credentials)?, &options)?, &options);

    /// Of a held text.
    text_tokens(id: u32) -> usize = desk.held.tokens(id);
    /// By node, for those of `value_rows`.
    value_tokens(id: u32, nodes: Vec<u32>) -> BTreeMap<u32, usize> = desk.held.value_tokens(id, &nodes);
    /// By node, for all of `field_rows`.
    field_tokens(id: u32) -> Vec<usize> = desk.held.field_tokens(id);
}
