use serde_json::json;
use tooldesk_core::{
    Finding,
    json::JsonText,
    model::{Secret, Tool, ToolId, Toolset, ToolsetId},
    platforms::{PlatformId, Profile},
};
use tooldesk_vault::{NoteScope, StoredTool, StoredToolset, ToolPage, ToolsetRow};

use crate::{demo::Demo, editing::*};

commands! { |desk, _job|
    platforms() -> Vec<Profile> = Ok(PlatformId::ALL.iter().map(|platform| platform.profile().clone()).collect());
    /// Starts the loopback endpoint, and adds the sample toolsets if they are not there.
    start_demo() -> Demo = desk.start_demo().await;

    toolsets() -> Vec<ToolsetRow> = desk.vault()?.toolsets();
    toolset(id: ToolsetId) -> StoredToolset = desk.vault()?.toolset(id);
    check_toolset(toolset: Toolset) -> ToolsetCheck = Ok(check_toolset(&toolset));
    create_toolset(name: String, platform: PlatformId) -> ToolsetId = desk.create_toolset(name, platform);
    save_toolset(id: ToolsetId, version: Option<i64>, toolset: Toolset, renamed_environments: Vec<Rename>, secrets: Vec<SecretEdit>) -> SavedToolset =
        desk.save_toolset(id, version, toolset, &renamed_environments, secrets);
    delete_toolset(id: ToolsetId) -> () = desk.vault()?.write(|tx| tx.delete_toolset(id));

    tools(toolset: ToolsetId, search: String, offset: u32, limit: u32) -> ToolPage = desk.vault()?.tools(toolset, &search, offset, limit);
    tool_badges(toolset: ToolsetId, ids: Vec<ToolId>) -> Vec<ToolBadges> = desk.tool_badges(toolset, &ids);
    tool(id: ToolId) -> StoredTool = desk.vault()?.tool(id);
    /// What the form of a new tool starts with.
    blank_tool() -> Tool = Ok(Tool { input_schema: JsonText::pretty(&json!({"type": "object", "properties": {}})), ..Tool::default() });
    check_tool(toolset: ToolsetId, id: Option<ToolId>, tool: Tool) -> ToolCheck = desk.check_tool(toolset, id, &tool);
    save_tool(save: ToolSave) -> SavedTool = desk.save_tool(save);
    duplicate_tool(id: ToolId) -> ToolId = desk.duplicate_tool(id);
    set_enabled(ids: Vec<ToolId>, enabled: bool) -> () = desk.set_enabled(&ids, enabled);
    delete_tools(ids: Vec<ToolId>) -> () = desk.vault()?.write(|tx| ids.iter().try_for_each(|id| tx.delete_tool(*id)));

    /// The secrets that are set for the toolset, its environments and one tool.
    secret_states(toolset: ToolsetId, tool: Option<ToolId>) -> Vec<SecretStatus> = desk.secret_states(toolset, tool);
    change_secrets(toolset: ToolsetId, secrets: Vec<SecretEdit>) -> Vec<Finding> = desk.change_secrets(toolset, secrets);
    check_secret(value: Secret) -> Vec<Finding> = Ok(value.entered().map(|value| value.findings()).unwrap_or_default());
    generate_secret() -> String = Ok(generate_secret());
    /// A fresh id, for an instance.
    generate_id() -> String = Ok(desk.stamp().uuid_v7());

    /// Drafts, remembered arguments and preferences.
    note(scope: NoteScope, key: String) -> Option<String> = desk.vault()?.note(scope, &key);
    set_note(scope: NoteScope, key: String, value: Option<String>) -> () = desk.vault()?.set_note(scope, &key, value.as_deref());
    tools_with_note(toolset: ToolsetId, key: String) -> Vec<ToolId> = desk.vault()?.tools_with_note(toolset, &key);
}
