//! From a toolset to a format, with a report of what had to change.

use serde_json::{Map, Value, json};

use super::{
    Export, ExportedFile, Format, Output, Part, agentblit, credentials, drupal, function, losses, mcp, names, openapi,
    senler, settings, sheets,
    text::{YamlStyle, to_yaml},
    toolset_file,
};
use crate::{
    Finding, Result,
    lint::{self, Target},
    message,
    model::{Bundle, Text, Tool, ToolEntry, Toolset},
    platforms::{Field, NameRule, PlatformId},
    schema::{self, scalars},
};

/// Takes a copy of the toolset, so what it rewrites is never stored. `yaml` applies where the format offers it.
pub fn export(mut bundle: Bundle, format: Format, yaml: bool) -> Result<Export> {
    let mut findings = strip_credentials(&mut bundle, format.parts().contains(&Part::Url));
    findings.extend(losses::leave_out_hidden(&mut bundle, format));
    findings.extend(losses::uncarried(&bundle, format));
    let spell = |document: &Value| {
        let as_yaml = yaml && format.offers_yaml();
        Output::Text(if as_yaml { to_yaml(document, YamlStyle::Plain) } else { format!("{document:#}\n") })
    };
    let (output, tools) = match format {
        Format::Tooldesk => (spell(&toolset_file::write(&bundle)), bundle.tools.len()),
        Format::Openapi => {
            let mut writer = Writer { toolset: &bundle.toolset, format, findings: &mut findings, written: 0 };
            bundle.tools = writer.each(bundle.tools, PlatformId::Mcp.rules().name_rule(), |_, entry| Ok(entry));
            let written = openapi::write(&bundle)?;
            findings.extend(written.findings);
            (spell(&written.document), bundle.tools.len())
        }
        _ => {
            let mut writer = Writer { toolset: &bundle.toolset, format, findings: &mut findings, written: 0 };
            (writer.output(bundle.tools, spell)?, writer.written)
        }
    };
    Ok(Export { output, tools, findings })
}

fn strip_credentials(bundle: &mut Bundle, has_urls: bool) -> Vec<Finding> {
    let stripped = || message!("formats-credential-stripped").warning();
    let mut findings = Vec::from_iter((!credentials::take_from_toolset(&mut bundle.toolset).is_empty()).then(stripped));
    for ToolEntry { tool, .. } in &mut bundle.tools {
        if !credentials::take_from_tool(&bundle.toolset, tool).is_empty() {
            findings.push(stripped().for_tool(&tool.name));
        }
        let keys = credentials::take_from_query(&mut tool.url.clone()).into_iter().filter(|_| has_urls);
        findings.extend(keys.map(|key| message!("formats-key-in-url", name = key.name).warning().for_tool(&tool.name)));
    }
    findings
}

/// Writes the formats that are a list of tools and nothing more.
struct Writer<'a> {
    toolset: &'a Toolset,
    format: Format,
    findings: &'a mut Vec<Finding>,
    written: usize,
}

impl Writer<'_> {
    fn output(&mut self, tools: Vec<ToolEntry>, spell: impl Fn(&Value) -> Output) -> Result<Output> {
        let in_object = |entries: Vec<Value>, key: &str| Value::from_iter([(key, entries)]);
        let senler = PlatformId::Senler.rules().name_rule();
        let vendor = |target: Target| (target.name_rule(), target);
        let (rule, target) = match self.format {
            Format::Openai | Format::OpenaiResponses => vendor(Target::Openai),
            Format::OpenaiStrict => vendor(Target::OpenaiStrict),
            Format::Anthropic => vendor(Target::Anthropic),
            Format::Gemini => vendor(Target::Gemini),
            Format::Mcp => vendor(Target::Mcp),
            Format::Agentblit => {
                let entries = self.each(tools, PlatformId::Agentblit.rules().name_rule(), Self::agentblit);
                return Ok(spell(&in_object(entries, "tools")));
            }
            Format::Senler => {
                let entries = self.each(tools, senler, |writer, entry| {
                    Ok(senler::write_tool(&entry.tool, &writer.senler_parameters(&entry.tool)?))
                });
                return Ok(spell(&in_object(entries, "tools")));
            }
            Format::SenlerConsole => {
                return Ok(Output::Sheets(self.each(tools, senler, |writer, entry| {
                    Ok(sheets::senler(&entry.tool, &writer.senler_parameters(&entry.tool)?))
                })));
            }
            Format::BridgemcpConsole => {
                return Ok(Output::Sheets(self.each(
                    tools,
                    PlatformId::Bridgemcp.rules().name_rule(),
                    |writer, entry| {
                        writer.judge(PlatformId::Bridgemcp, &entry.tool);
                        Ok(sheets::bridgemcp(&entry, writer.description(&entry.tool)))
                    },
                )));
            }
            Format::Drupal => {
                return Ok(Output::Files(self.each(tools, PlatformId::Drupal.rules().name_rule(), Self::drupal)));
            }
            other => {
                return Err(other.name().parse::<Format>().err().unwrap_or(message!("formats-unrecognised").into()));
            }
        };
        let entries = self.each(tools, rule, |writer, entry| writer.function(target, &entry.tool));
        Ok(spell(&match target {
            Target::Mcp => in_object(entries, "tools"),
            Target::Gemini => vec![in_object(entries, "functionDeclarations")].into(),
            _ => entries.into(),
        }))
    }

    /// Writes each tool under a name that `rule` takes. One that cannot be written at all is reported and left out.
    fn each<T>(
        &mut self,
        tools: Vec<ToolEntry>,
        rule: NameRule,
        write: impl Fn(&mut Self, ToolEntry) -> Result<T>,
    ) -> Vec<T> {
        let wanted: Vec<_> = tools.iter().map(|entry| self.well_started(&entry.tool.name)).collect();
        let names = names::valid_and_distinct(&wanted.iter().map(String::as_str).collect::<Vec<_>>(), rule);
        let mut written = Vec::with_capacity(tools.len());
        for (mut entry, name) in tools.into_iter().zip(names) {
            let (first, stored_name) = (self.findings.len(), std::mem::replace(&mut entry.tool.name, name));
            if stored_name != entry.tool.name {
                self.findings.push(message!("formats-renamed", name = entry.tool.name).warning());
            }
            // OpenAPI has servers of its own to be relative to.
            if self.format.parts().contains(&Part::Url) && self.format != Format::Openapi {
                entry.tool.url = settings::own_url(self.toolset, &entry.tool);
            }
            match write(self, entry) {
                Ok(one) => written.push(one),
                Err(error) => self.findings.extend([error.into(), message!("formats-left-out-broken").error()]),
            }
            self.findings[first..].iter_mut().for_each(|finding| finding.tool = Some(stored_name.clone()));
        }
        self.written = written.len();
        written
    }

    fn well_started(&self, name: &str) -> String {
        let first = name.get(..1).filter(|_| self.format == Format::Gemini);
        let is_refused = first.is_some_and(|first| Target::Gemini.name_problem(first).is_some());
        format!("{}{name}", if is_refused { "_" } else { "" })
    }

    /// What the model reads now, or failing that any description that the tool has.
    fn description<'t>(&self, tool: &'t Tool) -> &'t str {
        let read = self.toolset.model_description(tool);
        let texts = [read, tool.description.preferring(self.toolset.language), &tool.agent_description];
        texts.into_iter().find(|text| !text.trim().is_empty()).unwrap_or_default()
    }

    fn function(&mut self, target: Target, tool: &Tool) -> Result<Value> {
        let stored = input_schema(tool)?;
        let (adapted, mut findings) = lint::adapt(target, &stored);
        let (name, description) = (&tool.name, self.description(tool));
        let entry = match self.format {
            Format::Mcp => mcp::entry(self.toolset, tool, name, description, adapted)?,
            Format::Anthropic => function::entry(name, description, "input_schema", adapted).into(),
            Format::Gemini => {
                let mut entry = if findings.iter().any(Finding::is_error) {
                    findings = vec![message!("formats-gemini-json-schema").warning()];
                    function::entry(name, description, "parametersJsonSchema", stored)
                } else {
                    function::entry(name, description, "parameters", adapted)
                };
                if let Some(output) = &tool.output_schema {
                    entry.insert("responseJsonSchema".to_owned(), output.parse()?);
                }
                entry.into()
            }
            openai => openai_entry(openai, function::entry(name, description, "parameters", adapted)),
        };
        self.findings.extend(findings);
        Ok(entry)
    }

    fn agentblit(&mut self, entry: ToolEntry) -> Result<Value> {
        let tool = &entry.tool;
        let schema = input_schema(tool)?;
        self.judge(PlatformId::Agentblit, tool);
        Ok(agentblit::write_tool(tool, self.description(tool), schema))
    }

    fn drupal(&mut self, entry: ToolEntry) -> Result<ExportedFile> {
        let tool = &entry.tool;
        // A description that came from the site is not an override.
        let is_own = self.toolset.platform.profile().has(Field::DrupalPlugin);
        let config = drupal::write_tool(tool, if is_own { &tool.agent_description } else { self.description(tool) })?;
        if tool.drupal.tool_id.trim().is_empty() {
            self.findings.push(message!("formats-drupal-no-plugin").error().in_field("drupal.tool_id"));
        }
        Ok(ExportedFile { name: drupal::file_name(&tool.name), text: to_yaml(&config, YamlStyle::Symfony) })
    }

    fn senler_parameters(&mut self, tool: &Tool) -> Result<Vec<scalars::Parameter>> {
        let (parameters, findings) = scalars::from_schema(&input_schema(tool)?);
        let toolset = Toolset { platform: PlatformId::Senler, ..Toolset::default() };
        self.findings.extend(toolset.rules().check_tool(&toolset, tool).into_iter().filter(Finding::is_error));
        self.findings.extend(findings);
        Ok(parameters)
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

fn openai_entry(format: Format, mut definition: Map<String, Value>) -> Value {
    // The Responses API is strict unless told otherwise, and Chat Completions is not.
    if format != Format::Openai {
        definition.insert("strict".to_owned(), (format == Format::OpenaiStrict).into());
    }
    if format == Format::OpenaiResponses {
        definition.shift_insert(0, "type".to_owned(), json!("function"));
        definition.into()
    } else {
        function::wrapped(definition).into()
    }
}
