//! `tools/list`. A tool that a client could not read is mended or left out, so that it never hides the rest.

use rmcp::model::ListToolsResult;
use serde::Serialize;
use serde_json::Value;
use tooldesk_core::{
    Finding, Message, Problem, Result, formats, limits, message,
    model::{Permission, Tool, ToolId},
    platforms::mcp::{HEADER, header_problems},
    schema,
};
use ts_rs::TS;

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

/// What a client would be offered, for the window.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct ServedTools {
    pub listed: usize,
    /// The listed tools that `--allow` can approve.
    pub needing_approval: Vec<NamedTool>,
    /// First for errors, which are to be mended, then by the user's choice.
    pub left_out: Vec<Omission>,
    pub without_output_schema: Vec<Omission>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct NamedTool {
    pub id: ToolId,
    pub name: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Omission {
    pub tool: Option<ToolId>,
    pub why: Finding,
}

pub fn served_tools(source: &Source) -> Result<ServedTools> {
    let (mut served, names) = (ServedTools::default(), Names::default());
    for open in source.tools()? {
        let (tool, mut without_output) = (open.tool(), None);
        let omission = |why: Finding| Omission { tool: open.id, why: why.for_tool(&tool.name) };
        let unreadable = || entry(source, &names, tool, |why| without_output = Some(why)).err().map(Finding::from);
        if let Some(why) = source.toolset().left_out(tool).map(Message::note).or_else(unreadable) {
            served.left_out.push(omission(why));
            continue;
        }
        served.listed += 1;
        served.without_output_schema.extend(without_output.map(|why| omission(why.message.warning())));
        let id = open.id.filter(|_| tool.permission == Permission::NeedsApproval);
        served.needing_approval.extend(id.map(|id| NamedTool { id, name: tool.name.clone() }));
    }
    served.left_out.sort_by_key(|omission| omission.why.severity);
    Ok(served)
}

/// The tool as it is listed, if it has arguments that a client repeats in headers.
pub fn with_argument_headers(source: &Source, names: &Names, name: &str) -> Option<rmcp::model::Tool> {
    let open = names.find(source, name).ok()?;
    let tool = open.tool();
    let has_any = tool.input_schema.as_str().contains(HEADER) && source.toolset().left_out(tool).is_none();
    has_any.then(|| entry(source, names, tool, drop).ok()).flatten().map(|(entry, _)| entry)
}

/// With its size in bytes.
fn entry(
    source: &Source,
    names: &Names,
    tool: &Tool,
    without_output: impl FnOnce(Problem),
) -> Result<(rmcp::model::Tool, usize)> {
    let toolset = source.toolset();
    let mut entry = formats::mcp::write_tool(toolset, &Tool { output_schema: None, ..tool.clone() })?;
    let input = schema::input_for_clients(entry["inputSchema"].take())?;
    entry["inputSchema"] = names.arguments(toolset, tool).in_schema(input);
    remove_bad_headers(&mut entry["inputSchema"]);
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

/// A client drops a tool that has one, and the schema takes the same arguments without it.
fn remove_bad_headers(schema: &mut Value) {
    for (place, _) in header_problems(schema) {
        schema.pointer_mut(&place).and_then(Value::as_object_mut).map(|marked| marked.shift_remove(HEADER));
    }
}

fn explain(operator: &Job, what: Message, why: Problem) {
    operator.note(what);
    operator.note(why.message);
}
