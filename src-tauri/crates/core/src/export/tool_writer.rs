//! One tool in each of the formats that are a list of tools and nothing more.

use serde_json::{Map, Value};

use super::{ExportedFile, Sheet};
use crate::{
    Finding, Result,
    formats::{
        Format, agentblit, drupal, function, gemini, mcp, senler, sheets,
        text::{YamlStyle, to_yaml},
    },
    lint::{self, Target},
    message,
    model::{Text, Tool, ToolEntry, Toolset},
    platforms::{Field, PlatformId},
    schema::{self, scalars},
};

pub(super) struct ToolWriter<'a> {
    pub toolset: &'a Toolset,
    pub format: Format,
    pub findings: Vec<Finding>,
}

impl ToolWriter<'_> {
    pub fn function(&mut self, target: Target, tool: &Tool) -> Result<Value> {
        let stored = input_schema(tool)?;
        let (adapted, findings) = lint::adapt(target, &stored);
        let (name, description) = (&tool.name, self.description(tool));
        if target == Target::Gemini && findings.iter().any(Finding::is_error) {
            let (adapted, findings) = lint::adapt(Target::Mcp, &stored);
            self.findings.push(message!("formats-gemini-json-schema").warning());
            self.findings.extend(findings.into_iter().map(|finding| Finding { target: None, ..finding }));
            return with_response(function::entry(name, description, "parametersJsonSchema", adapted), tool);
        }
        self.findings.extend(findings);
        match target {
            Target::Mcp => mcp::entry(self.toolset, tool, name, description, adapted),
            Target::Anthropic => Ok(function::entry(name, description, "input_schema", adapted).into()),
            Target::Gemini => {
                with_response(function::entry(name, description, "parameters", gemini::in_order(adapted)), tool)
            }
            Target::Openai | Target::OpenaiStrict => {
                Ok(self.openai(function::entry(name, description, "parameters", adapted)))
            }
        }
    }

    fn openai(&self, mut definition: Map<String, Value>) -> Value {
        // The Responses API is strict unless told otherwise, and Chat Completions is not.
        if self.format != Format::Openai {
            definition.insert("strict".to_owned(), (self.format == Format::OpenaiStrict).into());
        }
        if self.format != Format::OpenaiResponses {
            return function::wrapped(definition).into();
        }
        definition.shift_insert(0, "type".to_owned(), "function".into());
        definition.into()
    }

    pub fn agentblit(&mut self, tool: &Tool) -> Result<Value> {
        let schema = input_schema(tool)?;
        self.judge(PlatformId::Agentblit, tool);
        Ok(agentblit::write_tool(tool, self.description(tool), schema))
    }

    pub fn drupal(&mut self, tool: &Tool) -> Result<ExportedFile> {
        // A description that came from the site is not an override.
        let is_own = self.toolset.platform.profile().has(Field::DrupalPlugin);
        let config = drupal::write_tool(tool, if is_own { &tool.agent_description } else { self.description(tool) })?;
        if tool.drupal.tool_id.trim().is_empty() {
            self.findings.push(message!("formats-drupal-no-plugin").error().in_field("drupal.tool_id"));
        }
        Ok(ExportedFile { name: drupal::file_name(&tool.name), text: to_yaml(&config, YamlStyle::Symfony) })
    }

    pub fn senler(&mut self, entry: ToolEntry) -> Result<Value> {
        self.for_senler(entry).map(|(tool, parameters)| senler::write_tool(&tool, &parameters))
    }

    pub fn senler_sheet(&mut self, entry: ToolEntry) -> Result<Sheet> {
        self.for_senler(entry).map(|(tool, parameters)| sheets::senler(&tool, &parameters))
    }

    pub fn bridgemcp_sheet(&mut self, mut entry: ToolEntry) -> Sheet {
        entry.tool.url = self.toolset.own_url(&entry.tool);
        self.judge(PlatformId::Bridgemcp, &entry.tool);
        sheets::bridgemcp(&entry, self.description(&entry.tool))
    }

    /// The tool with a description in the language that the model reads, if it has one in any.
    pub fn described(&self, mut entry: ToolEntry) -> ToolEntry {
        let description = self.description(&entry.tool).to_owned();
        *entry.tool.description.get_mut(self.toolset.model_language()) = description;
        entry
    }

    fn for_senler(&mut self, ToolEntry { mut tool, .. }: ToolEntry) -> Result<(Tool, Vec<scalars::Parameter>)> {
        tool.url = self.toolset.own_url(&tool);
        let (parameters, findings) = scalars::from_schema(&input_schema(&tool)?);
        let toolset = Toolset { platform: PlatformId::Senler, ..Toolset::default() };
        self.findings.extend(toolset.rules().check_tool(&toolset, &tool).into_iter().filter(Finding::is_error));
        self.findings.extend(findings);
        Ok((tool, parameters))
    }

    /// What the model reads now, or failing that any description that the tool has.
    fn description<'t>(&self, tool: &'t Tool) -> &'t str {
        let read = self.toolset.model_description(tool);
        let texts = [read, tool.description.preferring(self.toolset.language), &tool.agent_description];
        texts.into_iter().find(|text| !text.trim().is_empty()).unwrap_or_default()
    }

    /// Reports what would stop the tool from working on `platform`.
    fn judge(&mut self, platform: PlatformId, tool: &Tool) {
        let toolset = Toolset { platform, reserved_names: self.toolset.reserved_names.clone(), ..Toolset::default() };
        let tool = Tool { description: Text::only(toolset.language, self.description(tool)), ..tool.clone() };
        self.findings.extend(lint::check_tool(&toolset, &tool).into_iter().filter(Finding::is_error));
    }
}

fn input_schema(tool: &Tool) -> Result<Value> {
    let keywords = tool.input_schema.parse_object().map_err(|error| error.in_field(schema::FIELD))?;
    Ok(function::object_schema(keywords.into()))
}

fn with_response(mut declaration: Map<String, Value>, tool: &Tool) -> Result<Value> {
    if let Some(output) = &tool.output_schema {
        declaration.insert("responseJsonSchema".to_owned(), output.parse()?);
    }
    Ok(declaration.into())
}
