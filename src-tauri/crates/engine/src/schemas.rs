//! The parameter list, the argument form, fixes and what the model sees, in the shapes that the front ends show.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tooldesk_core::{
    Finding, Message, Result,
    diff::{self, DiffLine},
    json::JsonText,
    lint::SchemaFix,
    model::{Tool, ToolId, Toolset, ToolsetId},
    parameters::{self, ParameterTable, TableEdit, ToolParameters},
    platforms::model_view::{SeenTool, as_seen},
    schema::{
        self, Validator,
        form::{self, Picks},
        text::{self, LocatedFinding},
    },
    variables::references,
};
use ts_rs::TS;

use crate::{Desk, Job};

/// A tool's schema and request after an edit of its table of parameters, and how to draw the table.
#[derive(Serialize, TS)]
pub struct EditedParameters {
    pub tool: ToolParameters,
    pub notice: Option<Message>,
    pub view: ParameterTable,
}

pub fn edit_parameters(toolset: &Toolset, tool: &Tool, saved: &Tool, edit: &TableEdit) -> Result<EditedParameters> {
    let parameters::Edited { tool, notice } = parameters::edit_table(toolset, tool, saved, edit)?;
    Ok(EditedParameters { view: parameters::table(toolset, &tool)?, tool: tool.into(), notice })
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FormStep {
    Edit(form::ArgumentEdit),
    /// Fills in the blanks of required fields.
    Seed,
}

#[derive(Serialize, TS)]
pub struct ArgumentForm {
    pub root: form::ArgumentField,
    pub violations: Vec<Finding>,
}

#[derive(Serialize, TS)]
pub struct EditedArguments {
    pub text: JsonText,
    pub view: ArgumentForm,
}

pub fn argument_form(
    schema: &JsonText,
    arguments: JsonText,
    picks: &Picks,
    step: Option<FormStep>,
    in_case: bool,
) -> Result<EditedArguments> {
    let schema = parse_schema(schema)?;
    let text = match step {
        Some(FormStep::Edit(edit)) => form::edit(&schema, &arguments, picks, &edit)?,
        Some(FormStep::Seed) => form::seed(&schema, None, &arguments, picks)?,
        None => arguments,
    };
    let arguments = Value::Object(text.parse_object()?);
    let view = ArgumentForm {
        root: form::fields(&schema, &arguments, picks),
        violations: violations(&schema, &arguments, in_case),
    };
    Ok(EditedArguments { text, view })
}

fn parse_schema(schema: &JsonText) -> Result<Value> {
    let keywords = schema.parse_object().map_err(|error| error.in_field(schema::FIELD))?;
    Ok(schema::with_nulls_allowed(&keywords.into()).into_owned())
}

/// A schema that does not compile is reported with the tool, not with its arguments.
/// A case's text with a `{{name}}` is judged when the case runs, and the name has its value.
fn violations(schema: &Value, arguments: &Value, in_case: bool) -> Vec<Finding> {
    let mut found = Validator::new(schema).map(|validator| validator.violations(arguments)).unwrap_or_default();
    let has_name = |pointer: &str| Some(references(arguments.pointer(pointer)?.as_str()?).next()?.name);
    found.retain(|finding| !in_case || finding.pointer.as_deref().and_then(has_name).is_none());
    found
}

pub fn locate_violations(schema: &JsonText, arguments: &JsonText, in_case: bool) -> Vec<LocatedFinding> {
    let findings = match arguments.parse_object() {
        Ok(members) => violations(&schema.parse().unwrap_or_default(), &Value::Object(members), in_case),
        Err(error) => vec![error.in_field("arguments").into()],
    };
    text::locate(arguments, findings)
}

#[derive(Serialize, TS)]
pub struct ExampleArguments {
    pub arguments: JsonText,
    /// The schema accepts them.
    pub complete: bool,
}

pub fn example_arguments(schema: &JsonText) -> Result<ExampleArguments> {
    let example = schema::example(&parse_schema(schema)?);
    Ok(ExampleArguments { arguments: JsonText::pretty(&example.arguments), complete: example.complete })
}

#[derive(Serialize, TS)]
pub struct FixedSchema {
    pub schema: JsonText,
    pub diff: Vec<DiffLine>,
}

/// The difference is between the two as formatted, so that a schema written on one line has a readable one.
pub fn fix_schema(schema: &JsonText, fix: &SchemaFix) -> Result<FixedSchema> {
    let fixed = fix.apply(schema)?;
    let (old, new) = (JsonText::pretty(&schema.parse()?), JsonText::pretty(&fixed.parse()?));
    Ok(FixedSchema { diff: diff::lines(old.as_str(), new.as_str()), schema: fixed })
}

#[derive(Default, Serialize, TS)]
pub struct ModelView {
    pub loaded: Vec<ToolId>,
    pub left_out: Vec<LeftOutTool>,
}

#[derive(Serialize, TS)]
pub struct LeftOutTool {
    pub id: ToolId,
    pub name: String,
    pub reason: Message,
}

impl Desk {
    pub fn model_view(&self, toolset: ToolsetId, job: &Job) -> Result<ModelView> {
        let (vault, mut view) = (self.vault()?, ModelView::default());
        let settings = vault.toolset(toolset)?.toolset;
        for stored in vault.all_tools(toolset)? {
            job.check()?;
            match as_seen(&settings, &stored.entry.tool) {
                Ok(_) => view.loaded.push(stored.id),
                Err(reason) => view.left_out.push(LeftOutTool { id: stored.id, name: stored.entry.tool.name, reason }),
            }
        }
        Ok(view)
    }

    pub fn seen_tool(&self, toolset: ToolsetId, id: ToolId) -> Result<SeenTool> {
        let vault = self.vault()?;
        Ok(as_seen(&vault.toolset(toolset)?.toolset, &vault.tool(id)?.entry.tool)?)
    }
}
