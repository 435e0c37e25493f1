//! `tools/list`. A tool that a client could not read is mended or left out, so that it never hides the rest.

use rmcp::model::ListToolsResult;
use serde_json::Value;
use tooldesk_core::{Error, Finding, Result, formats, limits, message, model::Tool, schema};

use super::{is_mcp, names::Names};
use crate::{Job, Source};

/// Some clients read only the first page, so pages are as large as they can be.
const PAGE_BYTES: usize = limits::SERVED_BYTES;

/// The page that starts at the tool with this index. `operator` is told what is left out, and why.
pub fn page(source: &Source, names: &Names, start: usize, operator: &Job) -> Result<ListToolsResult> {
    let (toolset, tools) = (source.toolset(), source.tools()?);
    let (mut page, mut bytes) = (ListToolsResult::default(), 0);
    let listed = tools.iter().map(|open| open.tool()).zip(names.assign(toolset, &tools));
    for (index, (tool, name)) in listed.enumerate().skip(start) {
        if toolset.left_out(tool).is_some() {
            continue;
        }
        let without_output = |why| explain(operator, message!("serve-output-schema-skipped", tool = tool.name), why);
        match entry(source, names, tool, without_output) {
            Ok((_, size)) if bytes + size > PAGE_BYTES => {
                page.next_cursor = Some(index.to_string());
                break;
            }
            Ok((mut entry, size)) => {
                entry.name = name.into();
                page.tools.push(entry);
                bytes += size;
            }
            Err(error) => explain(operator, message!("serve-tool-skipped", tool = tool.name), error),
        }
    }
    Ok(page)
}

/// An error for each tool that is left out, and a warning for each that is listed without its output schema.
pub fn problems(source: &Source) -> Result<Vec<Finding>> {
    let (mut found, names) = (Vec::new(), Names::default());
    for tool in source.tools()?.iter().map(|open| open.tool()).filter(|it| source.toolset().left_out(it).is_none()) {
        let listed = entry(source, &names, tool, |why| found.push(why.message.warning().for_tool(&tool.name)));
        found.extend(listed.err().map(|why| Finding::from(why).for_tool(&tool.name)));
    }
    Ok(found)
}

/// With its size in bytes.
fn entry(
    source: &Source,
    names: &Names,
    tool: &Tool,
    without_output: impl FnOnce(Error),
) -> Result<(rmcp::model::Tool, usize)> {
    let toolset = source.toolset();
    let mut entry = formats::mcp::write_tool(toolset, &Tool { output_schema: None, ..tool.clone() })?;
    let input = schema::input_for_clients(entry["inputSchema"].take())?;
    entry["inputSchema"] = names.arguments(toolset, tool).in_schema(input);
    // Only an MCP server's results are structured.
    match tool.output_schema.as_ref().filter(|_| is_mcp(toolset)).map(|it| schema::output_for_clients(it.parse()?)) {
        Some(Ok(output)) => entry["outputSchema"] = output,
        Some(Err(error)) => without_output(error),
        None => {}
    }
    if let Value::Object(members) = &mut entry {
        // This server has no resources.
        members.shift_remove("_meta");
    }
    let text = entry.to_string();
    source.refuse_secrets_in(&text, tool)?;
    let size = text.len();
    if size > PAGE_BYTES {
        return Err(message!("json-too-large", limit = PAGE_BYTES / limits::MIB).into());
    }
    Ok((serde_json::from_value(entry).map_err(|cause| message!("serve-failed", cause = cause))?, size))
}

fn explain(operator: &Job, what: tooldesk_core::Message, why: Error) {
    operator.note(what);
    operator.note(why.message);
}
