use tooldesk_core::{
    json::JsonText,
    lint::{self, Effect, Fix, Verdict},
    model::{Tool, ToolId, Toolset, ToolsetId},
    parameters::{self, Parameters, Table, TableEdit, TypedArguments},
    platforms::{self, PlatformId, model_view::SeenTool},
    schema::{
        self, Completions,
        form::Picks,
        text::{self, Located},
    },
};

use crate::{advice::Advice, schemas::*};

commands! { |desk, job|
    /// The schema as the model gets it on this platform, which is what the argument form is built from.
    platform_schema(toolset: Toolset, tool: Parameters) -> JsonText =
        platforms::input_schema(&toolset, &tool.into()).map(|it| JsonText::compact(&it));

    parameter_table(toolset: Toolset, tool: Parameters) -> Table = parameters::table(&toolset, &tool.into());
    edit_parameters(toolset: Toolset, tool: Parameters, saved: Parameters, edit: TableEdit) -> EditedParameters =
        edit_parameters(&toolset, &tool.into(), &saved.into(), &edit);
    locate_schema_findings(platform: PlatformId, schema: JsonText) -> Vec<Located> =
        Ok(text::locate(&schema, lint::check_input_schema(platform, &schema)));
    /// `before` is the schema's text up to the cursor.
    complete_schema(before: String) -> Completions = Ok(schema::complete(&before));
    format_json(text: JsonText) -> JsonText = text.parse().map(|value| JsonText::pretty(&value));
    infer_schema(example: JsonText) -> JsonText = example.parse_object().map(|it| JsonText::pretty(&schema::infer(&it.into())));

    argument_form(schema: JsonText, arguments: JsonText, picks: Picks, step: Option<FormStep>, in_case: bool) -> EditedArguments =
        argument_form(&schema, arguments, &picks, step, in_case);
    /// The value of an argument that sends this file.
    pick_file(path: std::path::PathBuf) -> String = desk.pick_file(&path);
    follow_arguments(typed: TypedArguments, toolset: Toolset, tool: Parameters) -> TypedArguments =
        typed.follow(&toolset.curated(&tool.into()).input_schema);
    locate_violations(schema: JsonText, arguments: JsonText, in_case: bool) -> Vec<Located> =
        Ok(locate_violations(&schema, &arguments, in_case));
    example_arguments(schema: JsonText) -> ExampleArguments = example_arguments(&schema);

    compatibility(toolset: ToolsetId, tool: Tool) -> Vec<Verdict> = Ok(lint::verdicts(desk.source(toolset)?.toolset(), &tool));
    /// What lint says of the saved tools together. With a `tool`, only what names that one.
    toolset_advice(toolset: ToolsetId, tool: Option<ToolId>) -> Vec<Advice> = desk.toolset_advice(toolset, tool);
    fix_schema(schema: JsonText, fix: Fix) -> FixedSchema = fix_schema(&schema, &fix);
    fix_effects(toolset: ToolsetId, tool: Tool, fix: Fix) -> Vec<Effect> =
        Ok(fix.effects(desk.source(toolset)?.toolset(), &tool, &fix.apply(&tool.input_schema)?));

    model_view(toolset: ToolsetId) -> ModelView = desk.model_view(toolset, job);
    seen_tool(toolset: ToolsetId, id: ToolId) -> SeenTool = desk.seen_tool(toolset, id);
}
