use serde_json::json;
use tooldesk_core::{
    Finding,
    envelope_preview::{EnvelopePreview, SampleReply},
    json::JsonText,
    merge::{self, MergeChoices, Merged},
    model::{Auth, Case, Secret, Tool, ToolId, Toolset, ToolsetId},
    platforms::{PlatformId, ShownProfile},
    signing::Preset,
};
use tooldesk_vault::{DeletedTool, NoteScope, StoredTool, ToolPage, ToolsetRow};

use crate::{demo::Demo, editing::*};

commands! { |desk, _job|
    platforms() -> Vec<ShownProfile> = Ok(PlatformId::ALL.iter().copied().map(Into::into).collect());
    /// Starts the loopback endpoint, and adds the sample toolsets if they are not there.
    start_demo() -> Demo = desk.start_demo().await;

    toolsets() -> Vec<ToolsetRow> = desk.toolsets();
    toolset(id: ToolsetId) -> ShownToolset = desk.vault()?.toolset(id).map(Into::into);
    check_toolset(toolset: Toolset) -> ToolsetCheck = Ok(check_toolset(&toolset));
    preview_envelope(id: ToolsetId, toolset: Toolset, reply: SampleReply) -> EnvelopePreview = desk.preview_envelope(id, &toolset, &reply);
    create_toolset(name: String, platform: PlatformId, auth: Option<Auth>, preset: Option<Preset>) -> ToolsetId =
        desk.create_toolset(name, platform, auth, preset);
    save_toolset(id: ToolsetId, version: Option<i64>, toolset: Toolset, secrets: Vec<SecretEdit>) -> SavedToolset =
        desk.save_toolset(id, version, toolset, secrets);
    delete_toolset(id: ToolsetId) -> () = desk.vault()?.delete_toolset(id);

    tools(toolset: ToolsetId, search: String, offset: u32, limit: u32) -> ToolPage = desk.vault()?.tools(toolset, &search, offset, limit);
    tool_badges(toolset: ToolsetId, ids: Vec<ToolId>) -> Vec<ToolBadges> = desk.tool_badges(toolset, &ids);
    tool(id: ToolId) -> StoredTool = desk.tool(id);
    /// What the form of a new tool starts with.
    blank_tool(platform: Option<PlatformId>) -> Tool = {
        let input_schema = JsonText::pretty(&json!({"type": "object", "properties": {}}));
        Ok(Tool { input_schema, ..Toolset { platform: platform.unwrap_or_default(), ..Toolset::default() }.new_tool() })
    };
    check_tool(toolset: ToolsetId, id: Option<ToolId>, tool: Tool) -> ToolCheck = desk.check_tool(toolset, id, &tool);
    save_tool(save: ToolSave) -> SavedTool = desk.save_tool(save);
    /// Forgets the new tool's draft and arguments, so that the next one is another tool.
    discard_new_tool(toolset: ToolsetId) -> () = desk.vault()?.write(|tx| tx.discard_new_tool(toolset));
    /// The id that the new tool's calls are filed under, once it has made one.
    new_tool_id(toolset: ToolsetId) -> Option<ToolId> = desk.vault()?.find_new_tool_id(toolset);
    /// Edits that began on `base`, over a newer save. An open conflict keeps the edit, unless the save is stricter.
    merge_tool_draft(base: Tool, draft: Tool, saved: Tool, choices: MergeChoices) -> Merged<Tool> =
        Ok(merge::tool_draft(base, draft, saved, &choices));
    merge_case_draft(base: Case, draft: Case, saved: Case, choices: MergeChoices) -> Merged<Case> =
        Ok(merge::case_draft(base, draft, saved, &choices));
    merge_toolset_draft(base: Toolset, draft: Toolset, saved: Toolset, choices: MergeChoices) -> Merged<Toolset> =
        Ok(merge::settings_draft(&base, &draft, &saved, &choices));
    duplicate_tool(id: ToolId, unsaved: Option<OpenForm>) -> ToolId = desk.duplicate_tool(id, unsaved);
    set_enabled(ids: Vec<ToolId>, enabled: bool) -> () = desk.set_enabled(&ids, enabled);
    /// Moves them to Deleted.
    delete_tools(ids: Vec<ToolId>) -> () = desk.delete_tools(&ids);
    deleted_tools(toolset: Option<ToolsetId>) -> Vec<DeletedTool> = desk.deleted_tools(toolset);
    deleted_count(toolset: ToolsetId) -> u32 = desk.deleted_count(toolset);
    /// Gives their names, which get a number where another tool has taken them.
    undelete_tools(ids: Vec<ToolId>) -> Vec<String> = desk.undelete_tools(&ids);
    destroy_tools(ids: Vec<ToolId>) -> () = desk.destroy_tools(&ids);

    /// The secrets that are set for the toolset, its environments and one tool.
    secret_states(toolset: ToolsetId, tool: Option<ToolId>) -> Vec<SecretStatus> = desk.secret_states(toolset, tool);
    /// Those that nothing saved uses now: one tool's, or else the toolset's and its environments'.
    unused_secrets(toolset: ToolsetId, tool: Option<ToolId>) -> Vec<UnusedSecret> = desk.unused_secrets(toolset, tool);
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
