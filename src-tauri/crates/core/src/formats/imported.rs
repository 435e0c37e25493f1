//! What every reader returns.

use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;

use super::{ToolPart, mcp_config::ConfiguredServer};
use crate::{
    Finding, Message, Result,
    credentials::SeenValue,
    function,
    json::JsonText,
    message,
    model::{Secret, SecretKind, Tool, ToolEntry, Toolset, Trial},
    platforms::PlatformId,
};

#[derive(Clone, Debug, Default)]
pub struct Imported {
    /// The settings that the file states, with the platform that suits it. The name may be empty.
    pub toolset: Toolset,
    pub tools: Vec<ImportedTool>,
    pub trials: Vec<Trial>,
    /// Each is a toolset of its own.
    pub servers: Vec<ConfiguredServer>,
    pub skipped: Vec<SkippedEntry>,
    /// Credentials that the whole toolset shares.
    pub secrets: Vec<ImportedSecret>,
    /// Those of its environments, by their names.
    pub environment_secrets: Vec<(String, ImportedSecret)>,
    /// Texts that the file itself marks as secret, wherever they stand.
    pub marked: Vec<Secret>,
    /// The values in its settings, and what the import does with each.
    pub seen: Vec<SeenValue>,
    /// Some of the file could not be read, so a tool that seems to be gone may not be.
    pub partial: bool,
    /// About the file as a whole.
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug)]
pub struct ImportedTool {
    /// Its name is the file's own, in any script. The import makes it valid and distinct, and lists the rename.
    pub entry: ToolEntry,
    /// What a new tool is called instead, where its name in the file is generated. The best comes first.
    pub short_names: Vec<String>,
    /// What the file really said of this tool. Importing again leaves every other part alone.
    pub carries: Vec<ToolPart>,
    /// How the file groups it: OpenAPI's tags, or a collection's folders from the outermost.
    pub tags: Vec<String>,
    /// The OAuth scopes that it needs, where the file says that of each tool.
    pub scopes: Vec<String>,
    /// The file names its arguments for a model, and not as the request does.
    pub names_arguments: bool,
    /// It works only on a platform that has HTTP bindings, or only on one that has none.
    pub needs_binding: Option<bool>,
    /// Credentials of this tool only.
    pub secrets: Vec<ImportedSecret>,
    /// Its values, and what the import does with each.
    pub seen: Vec<SeenValue>,
    /// Its URL as an import that judged the path's segments otherwise would have stored it.
    pub other_urls: Vec<Secret>,
    pub unfilled: super::requests::Unfilled,
    pub findings: Vec<Finding>,
}

/// An entry that should have been a tool and is malformed.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SkippedEntry {
    /// Its name, or else where it is in the file.
    pub name: String,
    pub reason: Message,
}

/// A credential that stood in the file. The import binds it to the origins that the file's tools call.
#[derive(Clone, Debug)]
pub struct ImportedSecret {
    pub kind: SecretKind,
    pub value: Secret,
}

impl Imported {
    pub fn for_platform(platform: PlatformId) -> Self {
        Self { toolset: Toolset { platform, ..Toolset::default() }, ..Self::default() }
    }

    pub fn entry_count(&self) -> usize {
        self.tools.len() + self.skipped.len()
    }

    /// Keeps a tool, or the reason why the entry called `name` is not one.
    pub fn add(&mut self, name: impl Into<String>, tool: Result<ImportedTool>) {
        match tool {
            Ok(tool) => self.tools.push(tool),
            Err(error) => self.skipped.push(SkippedEntry { name: name.into(), reason: error.message }),
        }
    }
}

impl ImportedTool {
    pub fn new(entry: impl Into<ToolEntry>, carries: &[ToolPart]) -> Self {
        Self {
            entry: entry.into(),
            carries: carries.to_vec(),
            short_names: Vec::new(),
            tags: Vec::new(),
            scopes: Vec::new(),
            names_arguments: false,
            needs_binding: None,
            secrets: Vec::new(),
            seen: Vec::new(),
            other_urls: Vec::new(),
            unfilled: Default::default(),
            findings: Vec::new(),
        }
    }
}

/// A custom tool without a schema takes any text, which becomes its one parameter.
pub fn imported_function(entry: &Value, mut tool: Tool) -> ImportedTool {
    let mut findings = Vec::new();
    if entry["type"] == "custom" && !function::has_schema(entry) {
        let input = json!({"type": "object", "properties": {"input": {"type": "string"}}, "required": ["input"]});
        tool.input_schema = JsonText::pretty(&input);
        findings.push(message!("formats-free-form").warning());
    }
    ImportedTool { findings, ..ImportedTool::new(tool, function::PARTS) }
}
