use tooldesk_core::{
    json::JsonText,
    lint::{self, FixEffect, LintVerdict, SchemaFix},
    model::{Tool, ToolId, Toolset, ToolsetId},
    parameters::{self, ParameterTable, TableEdit, ToolParameters, TypedArguments},
    platforms::{self, PlatformId, model_view::SeenTool},
    schema::{
        self, SchemaCompletions,
        form::Picks,
        text::{self, LocatedFinding},
    },
};

use crate::{advice::Advice, schemas::*};

commands! { |desk, job|
    /// The schema as the model gets it on this platform, which is what the argument form is built from.
    platform_schema(toolset: Toolset, tool: ToolParameters) -> JsonText =
        platforms::input_schema(&toolset, &tool.into()).map(|it| JsonText::compact(&it));

    parameter_table(toolset: Toolset, tool: ToolParameters) -> ParameterTable = parameters::table(&toolset, &tool.into());
    edit_parameters(toolset: Toolset, tool: ToolParameters, saved: ToolParameters, edit: TableEdit) -> EditedParameters =
        edit_parameters(&toolset, &tool.into(), &saved.into(), &edit);
    locate_schema_findings(platform: PlatformId, schema: JsonText) -> Vec<LocatedFinding> =
        Ok(text::locate(&schema, lint::check_input_schema(platform, &schema)));
    /// `before` is the schema's text up to the cursor.
    complete_schema(before: String) -> SchemaCompletions = Ok(schema::complete(&before));
    format_json(text: JsonText) -> JsonText = text.parse().map(|value| JsonText::pretty(&value));
    infer_schema(example: JsonText) -> JsonText = example.parse_object().map(|it| JsonText::pretty(&schema::infer(&it.into())));

    argument_form(schema: JsonText, arguments: JsonText, picks: Picks, step: Option<FormStep>, in_case: bool) -> EditedArguments =
        argument_form(&schema, arguments, &picks, step, in_case);
    /// The value of an argument that sends this file.
    pick_file(path: std::path::PathBuf) -> String = desk.pick_file(&path);
    follow_arguments(typed: TypedArguments, toolset: Toolset, tool: ToolParameters) -> TypedArguments =
        typed.follow(&toolset.curated(&tool.into()).input_schema);
    locate_violations(schema: JsonText, arguments: JsonText, in_case: bool) -> Vec<LocatedFinding> =
        Ok(locate_violations(&schema, &arguments, in_case));
    example_arguments(schema: JsonText) -> ExampleArguments = example_arguments(&schema);

    compatibility(toolset: ToolsetId, tool: Tool) -> Vec<LintVerdict> = Ok(lint::verdicts(desk.source(toolset)?.toolset(), &tool));
    /// What lint says of the saved tools together. With a `tool`, only what names that one.
    toolset_advice(toolset: ToolsetId, tool: Option<ToolId>) -> Vec<Advice> = desk.toolset_advice(toolset, tool);
    fix_schema(schema: JsonText, fix: SchemaFix) -> FixedSchema = fix_schema(&schema, &fix);
    fix_effects(toolset: ToolsetId, tool: Tool, fix: SchemaFix) -> Vec<FixEffect> =
        Ok(fix.effects(desk.source(toolset)?.toolset(), &tool, &fix.apply(&tool.input_schema)?));

    model_view(toolset: ToolsetId) -> ModelView = desk.model_view(toolset, job);
    seen_tool(toolset: ToolsetId, id: ToolId) -> SeenTool = desk.seen_tool(toolset, id);
}
