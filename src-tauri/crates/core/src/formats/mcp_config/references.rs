//! What clients fill in when they start a server. Each spelling becomes `${NAME}`, or the value that the file gives it.

use std::{collections::HashMap, path::Path, sync::LazyLock};

use regex::{Captures, Regex};
use serde_json::Value;

use super::ConfiguredServer;
use crate::model::Secret;

const PROJECT: [&str; 3] = ["workspaceFolder", "workspaceRoot", "CLAUDE_PROJECT_DIR"];
const HOME: [&str; 3] = ["userHome", "HOME", "USERPROFILE"];
/// A client's file in one of these belongs to the project around it.
const SETTINGS_FOLDERS: [&str; 7] = [".vscode", ".cursor", ".gemini", ".roo", ".zed", ".amazonq", ".devcontainer"];

static REFERENCE: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r"\$\{(?<name>[A-Za-z_/][A-Za-z0-9_.:/-]*?)(?::-(?<default>[^{}]*))?\}",
        r"\{env:(?<braced>[A-Za-z0-9_]+)\}",
        r"%(?<windows>[A-Z][A-Z_]{3,})%",
    ];
    Regex::new(&forms.join("|")).expect("the patterns are valid")
});

/// VS Code's questions to the user, by their ids.
pub(super) struct Inputs<'a>(HashMap<&'a str, &'a Value>);

impl<'a> Inputs<'a> {
    pub fn new(list: &'a Value) -> Self {
        Self(list.as_array().into_iter().flatten().filter_map(|input| Some((input["id"].as_str()?, input))).collect())
    }

    /// The default of a question for a password goes into `marked` too.
    pub fn fill(&self, text: &str, marked: &mut Vec<Secret>) -> String {
        let filled = REFERENCE.replace_all(text, |found: &Captures| {
            let name = ["name", "braced", "windows"].iter().find_map(|group| found.name(group));
            let name = name.map_or("", |name| name.as_str());
            let input = name.strip_prefix("input:").and_then(|id| self.0.get(id));
            if let Some((input, default)) = input.and_then(|input| Some((input, input["default"].as_str()?)))
                && !default.is_empty()
            {
                marked.extend((input["password"] == true).then(|| default.into()));
                return default.to_owned();
            }
            match (found.name("default"), name.split_once(':')) {
                (Some(default), _) => default.as_str().to_owned(),
                _ if matches!(name, "/" | "pathSeparator") => std::path::MAIN_SEPARATOR.to_string(),
                (_, Some(("workspaceFolder", _))) => "${workspaceFolder}".to_owned(),
                (_, Some((_, own))) => reference(own),
                (_, None) => reference(name),
            }
        });
        filled.into_owned()
    }
}

fn reference(name: &str) -> String {
    format!("${{{}}}", name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_"))
}

/// Of a path in any system's spelling.
pub(super) fn last_part(path: &str) -> &str {
    path.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or_default()
}

/// The folders that a configuration may speak of.
#[derive(Clone, Debug, Default)]
pub struct Folders {
    project: Option<String>,
    home: Option<String>,
}

impl Folders {
    /// For the file at `path`, which is empty for a paste.
    pub fn around(path: &Path, home: Option<&Path>) -> Self {
        let folder = path.parent();
        let is_in_settings = folder.is_some_and(|it| SETTINGS_FOLDERS.iter().any(|name| it.ends_with(name)));
        let project = match is_in_settings {
            true => folder.and_then(Path::parent),
            false => folder.filter(|_| path.ends_with(".mcp.json") || path.ends_with("opencode.json")),
        };
        // Windows' programs do not take the verbatim form of a path.
        let text = |path: &Path| path.display().to_string().trim_start_matches(r"\\?\").to_owned();
        let home = home.map(text);
        Self { project: project.map(text).filter(|it| !it.is_empty() && Some(it) != home.as_ref()), home }
    }
}

impl ConfiguredServer {
    /// Writes the folders into its command. A project's server starts in the project, as its client starts it.
    pub(crate) fn with_folders(mut self, folders: &Folders) -> Self {
        let (project, toolset) = (self.project.as_deref().or(folders.project.as_deref()), &mut self.toolset);
        if toolset.command.is_empty() {
            return self;
        }
        let mut known = Vec::from_iter(project.map(|folder| ("workspaceFolderBasename", last_part(folder))));
        known.extend(project.into_iter().flat_map(|folder| PROJECT.map(|name| (name, folder))));
        known.extend(folders.home.iter().flat_map(|folder| HOME.map(|name| (name, folder.as_str()))));
        let values = toolset.fixed.iter_mut().filter_map(|fixed| fixed.value.as_mut());
        for text in toolset.command.iter_mut().chain([&mut toolset.folder]).chain(values) {
            known.iter().for_each(|(name, folder)| *text = text.replace(&reference(name), folder));
        }
        let folder = &mut toolset.folder;
        match project {
            Some(project) if matches!(folder.as_str(), "" | "." | "./") => project.clone_into(folder),
            Some(project) if !folder.starts_with(['~', '$', '/']) && Path::new(folder).is_relative() => {
                *folder = Path::new(project).join(folder.trim_start_matches("./")).display().to_string();
            }
            _ => {}
        }
        self
    }
}
