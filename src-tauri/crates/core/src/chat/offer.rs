//! The definitions that a model is given, and the way back from the names that it uses.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use super::{ChosenCall, protocol::Call};
use crate::{
    Finding, Problem, Result,
    export::{ExportOutput, export},
    json::{self, JsonText},
    lint::{self, LintTarget},
    message,
    model::{Bilingual, Bundle, Language, ModelApi, PlatformId, Tool, ToolEntry, ToolId, Toolset},
    names,
    parameters::ArgumentCheck,
    platforms::{ToolField, http::RequestLayout, model_view::as_seen_in},
    schema::FIELD,
    wire::Masker,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct OfferedTool {
    /// Absent in a file.
    pub id: Option<ToolId>,
    pub file_id: String,
    pub name: String,
}

/// What the model sees of a toolset, as one vendor's exporter writes it. It serves any number of requests.
pub struct Offer {
    api: ModelApi,
    toolset: Toolset,
    json: String,
    /// In the order of the request.
    pub(super) definitions: Vec<Definition>,
    by_written_name: HashMap<String, usize>,
    findings: Vec<Finding>,
}

pub(super) struct Definition {
    pub tool: OfferedTool,
    target: LintTarget,
    /// As What the model sees has it.
    schema: JsonText,
    /// Only a tool that the model chooses is read any further.
    entry: Arc<ToolEntry>,
    check: OnceLock<Result<ArgumentCheck>>,
    /// By the name that the exporter gave an argument: its own.
    own_names: OnceLock<HashMap<String, String>>,
}

impl Offer {
    /// `language` replaces the one that the model reads. `masker` knows the secrets that no definition may hold.
    pub fn new(
        api: ModelApi,
        toolset: &Toolset,
        tools: impl IntoIterator<Item = (Option<ToolId>, Arc<ToolEntry>)>,
        language: Option<Language>,
        masker: &Masker,
    ) -> Result<Self> {
        let (mut definitions, mut seen_tools, masker) = (Vec::new(), Vec::new(), masker.for_definitions());
        for (id, entry) in tools {
            let Some(seen) = seen_in(language, toolset, &entry.tool) else { continue };
            let fields = [("name", &*seen.name), ("description", &seen.description.en), (FIELD, &seen.input_schema.0)];
            if let Some((field, _)) = fields.into_iter().find(|(_, text)| masker.finds_secret(text)) {
                let tool = masker.mask(&entry.tool.name);
                return Err(Problem::from(message!("chat-secret-in-tool", tool = tool, field = field)).in_field(field));
            }
            definitions.push(Definition {
                tool: OfferedTool { id, file_id: entry.file_id().to_owned(), name: entry.tool.name.clone() },
                schema: seen.input_schema.clone(),
                entry,
                check: OnceLock::new(),
                own_names: OnceLock::new(),
                target: api.protocol().target(),
            });
            seen_tools.push(seen);
        }
        if definitions.is_empty() {
            return Err(message!("chat-no-tools").into());
        }
        // Named as the exporter would name them, they are distinct, so each of its findings leads back to one tool.
        let seen_names = Vec::from_iter(seen_tools.iter().map(|tool| &*tool.name));
        let written_names = names::valid_and_distinct(&seen_names, api.protocol().target().name_rule());
        let mut findings = Vec::new();
        for ((seen, name), Definition { tool, .. }) in seen_tools.iter_mut().zip(&written_names).zip(&definitions) {
            if seen.name != *name {
                findings.push(message!("formats-renamed", name = name).warning().in_field("name").for_tool(&tool.name));
                seen.name.clone_from(name);
            }
        }
        let by_written_name = written_names.into_iter().zip(0..).collect();
        Self { api, toolset: toolset.clone(), json: String::new(), definitions, by_written_name, findings }
            .written(seen_tools)
    }

    fn written(mut self, tools: Vec<Tool>) -> Result<Self> {
        let toolset = Toolset { platform: PlatformId::Mcp, language: Language::En, ..Toolset::default() };
        let blank = toolset.new_tool();
        let entry =
            |Tool { name, description, input_schema, .. }| Tool { name, description, input_schema, ..blank.clone() };
        let tools = tools.into_iter().map(entry).map(ToolEntry::from).collect();
        let exported = export(Bundle { toolset, tools, trials: Vec::new() }, self.api.protocol().format(), false)?;
        for mut finding in exported.findings {
            if let Some(index) = finding.tool.as_deref().and_then(|name| self.index_of(name)) {
                let (definition, said) = (&self.definitions[index], &finding.message);
                if said.code == "formats-left-out-broken" {
                    let (tool, api) = (&definition.tool.name, self.api.label());
                    return Err(message!("chat-tool-unwritable", tool = tool, api = api).into());
                }
                finding.tool = Some(definition.tool.name.clone());
            }
            self.findings.push(finding);
        }
        let ExportOutput::Text(text) = exported.output else { unreachable!("a vendor's export is one text") };
        self.json = json::compact_pieces(&text).collect();
        Ok(self)
    }

    pub fn api(&self) -> ModelApi {
        self.api
    }

    /// The `tools` of each request.
    pub fn json(&self) -> &str {
        &self.json
    }

    pub fn tools(&self) -> impl ExactSizeIterator<Item = &OfferedTool> {
        self.definitions.iter().map(|definition| &definition.tool)
    }

    /// What the exporter had to change, and what it expects the vendor to refuse.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    pub(super) fn index_of(&self, written_name: &str) -> Option<usize> {
        self.by_written_name.get(written_name).copied()
    }

    /// The text of each definition, as it is sent.
    pub(super) fn texts(&self) -> Vec<&str> {
        let ((list, inner), mut texts) = (self.api.protocol().definitions_at(), Vec::new());
        let list = json::text_at(&self.json, list).unwrap_or_default();
        json::each_inside(list, |_, entry| texts.extend(json::text_at(entry, inner)));
        texts
    }

    /// The call in the toolset's own terms, with all that is wrong with it.
    pub(super) fn check(&self, call: &Call) -> ChosenCall {
        let definition = self.index_of(&call.name).map(|index| &self.definitions[index]);
        let mut problems =
            Vec::from_iter(definition.is_none().then(|| message!("chat-no-such-tool", name = call.name).error()));
        let arguments = match (call.arguments.parse_object(), definition) {
            (Ok(members), Some(definition)) => {
                let arguments = definition.under_own_names(members);
                problems.extend(definition.violations(&self.toolset, &arguments));
                JsonText::compact(&arguments)
            }
            (Ok(_), None) => call.arguments.clone(),
            (Err(error), _) => {
                let named = message!("chat-arguments-not-json").error();
                problems.extend([named, error.into()].map(|problem| problem.in_field("arguments")));
                call.arguments.clone()
            }
        };
        let tool = definition.map(|definition| definition.tool.clone());
        ChosenCall { name: tool.as_ref().map_or(&call.name, |tool| &tool.name).clone(), tool, arguments, problems }
    }
}

impl Definition {
    pub fn own_name<'a>(&'a self, argument: &'a str) -> &'a str {
        let own_names = self.own_names.get_or_init(|| {
            let renames = lint::renamed_arguments(self.target, &self.schema.parse().unwrap_or_default());
            renames.into_iter().map(|(own, written)| (written, own)).collect()
        });
        own_names.get(argument).map_or(argument, String::as_str)
    }

    fn under_own_names(&self, arguments: Map<String, Value>) -> Value {
        arguments.into_iter().map(|(name, value)| (self.own_name(&name).to_owned(), value)).collect()
    }

    /// What would stop the call. A schema that does not compile accepts nothing.
    fn violations(&self, toolset: &Toolset, arguments: &Value) -> Vec<Finding> {
        let tool = &self.entry.tool;
        let compile = || ArgumentCheck::new(self.schema.parse()?, toolset.withheld_arguments(tool));
        let found = match self.check.get_or_init(compile) {
            Ok(check) => check.violations(arguments, true),
            Err(error) => vec![error.clone().into()],
        };
        match arguments.as_object() {
            Some(members) if found.is_empty() && toolset.platform.profile().has(ToolField::HttpBinding) => {
                let (binding, url) = (toolset.binding(tool), toolset.rules().endpoint(toolset, tool));
                Vec::from_iter(RequestLayout::new(&binding, &url).url_problem(members))
            }
            _ => found,
        }
    }
}

/// A tool with only what the model sees of this one. Its description is kept as the English one, whatever it is in.
fn seen_in(language: Option<Language>, toolset: &Toolset, tool: &Tool) -> Option<Tool> {
    let seen = as_seen_in(language, toolset, tool).ok()?;
    Some(Tool {
        description: Bilingual::only(Language::En, &*seen.description),
        input_schema: seen.schema,
        ..Tool::named(seen.name)
    })
}
