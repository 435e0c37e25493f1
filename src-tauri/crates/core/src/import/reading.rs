//! From files or a paste to tools, with the format recognised from the content.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{SeenValue, Served, credentials, environments, settings, sweep::sweep_import, variables};
use crate::{
    Result,
    formats::{
        self, Format, Identity, Imported, ImportedTool, Languages, SkippedEntry, ToolPart, drupal,
        mcp_config::{ConfiguredServer, Folders},
        postman, text,
    },
    limits, message,
    model::{Bundle, Language, Rulings, ToolEntry},
};

/// A file, or with an empty name a paste.
#[derive(Clone, Copy, Debug)]
pub struct InputFile<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

#[derive(Clone, Debug)]
pub struct ImportReading {
    /// Its input's name, if it has only one.
    pub file_name: Option<String>,
    pub format: Format,
    /// The language that the texts were taken to be in, unless the format says.
    pub language: Option<Language>,
    /// A whole file could not be read, so a tool that seems to be gone may not be.
    pub partial: bool,
    pub imported: Imported,
    /// What the user has ruled for this import.
    pub(super) asked: Rulings,
    /// Its server as the file has it, if the file is a client's configuration.
    pub(super) server: Option<Arc<ConfiguredServer>>,
    /// What it was read from, since a toolset's earlier rulings are known only once the toolset is.
    texts: Vec<Arc<str>>,
    served: Option<Served>,
    environments: Arc<[postman::PostmanEnvironment]>,
    unreadable: Vec<SkippedEntry>,
}

/// Reads one input, or several of which some may fail. Without a `language`, Cyrillic texts count as Russian.
///
/// There is one reading, unless toolset files name several toolsets. Then each has its own, and the other files one more.
/// Each server of a client's configuration has its own too.
pub fn read(inputs: &[InputFile], language: Option<Language>) -> Result<Vec<ImportReading>> {
    read_overruled(inputs, language, &Rulings::new())
}

/// The same, with the user's say on which values are credentials.
pub fn read_overruled(inputs: &[InputFile], language: Option<Language>, asked: &Rulings) -> Result<Vec<ImportReading>> {
    read_served(inputs, language, asked, None)
}

/// The same, of what may have come from a URL.
pub fn read_served(
    inputs: &[InputFile],
    language: Option<Language>,
    asked: &Rulings,
    served: Option<&Served>,
) -> Result<Vec<ImportReading>> {
    text::check_size(inputs.iter().map(|input| input.text.len()).sum())?;
    let (mut groups, mut unreadable, mut first_error) = (IndexMap::<_, Vec<_>>::new(), Vec::new(), None);
    let (mut entries, mut servers) = (0, Vec::new());
    let (inputs, environments) = environments::set_apart(inputs)?;
    for input in inputs {
        match read_one((input.text.into(), served, &environments), language, &Rulings::new(), asked) {
            Ok(reading) if !reading.imported.servers.is_empty() => {
                servers.extend(ImportReading { file_name: Some(input.name.to_owned()), ..reading }.into_servers());
                limits::check_server_count(servers.len())?;
            }
            Ok(reading) => {
                entries += reading.imported.entry_count();
                limits::check_tool_count(entries)?;
                // Its file alone would not give the same again.
                let is_alone = !environments::are_for(reading.format, &environments);
                let reading = ImportReading { file_name: is_alone.then(|| input.name.to_owned()), ..reading };
                let name = reading.is_toolset_file().then(|| reading.imported.toolset.name.clone());
                groups.entry(name).or_default().push(reading);
            }
            Err(error) => {
                unreadable.push(SkippedEntry { name: input.name.to_owned(), reason: error.message.clone() });
                first_error.get_or_insert(error);
            }
        }
    }
    groups.sort_by_key(|name, _| name.is_none());
    let is_one_toolset = groups.keys().flatten().count() <= 1;
    let mut readings = groups.into_values().map(ImportReading::join).collect::<Result<Vec<_>>>()?;
    if is_one_toolset && !readings.is_empty() {
        readings = vec![ImportReading::join(readings)?];
    }
    readings.extend(servers);
    if readings.is_empty() {
        return Err(first_error.unwrap_or_else(|| message!("formats-empty").into()));
    }
    readings.iter_mut().for_each(|reading| reading.partial |= !unreadable.is_empty());
    readings[0].imported.skipped.extend(unreadable.clone());
    readings[0].unreadable = unreadable;
    Ok(readings)
}

/// Which of a folder's files to read. A Drupal config folder has hundreds that are not tools.
pub fn worth_reading(mut names: Vec<String>) -> Vec<String> {
    const ENDINGS: [&str; 7] = [".json", ".jsonc", ".yaml", ".yml", ".har", ".http", ".rest"];
    names.retain(|name| ENDINGS.iter().any(|end| name.to_lowercase().ends_with(end)));
    names.retain(|name| !name.starts_with('.'));
    if names.iter().any(|name| name.starts_with(drupal::FILE_PREFIX)) {
        names.retain(|name| name.starts_with(drupal::FILE_PREFIX));
    }
    names.sort();
    names
}

impl ImportReading {
    /// It is taken as it is written, credentials and all, since the vault must say what the file says.
    pub(crate) fn of_linked_file(Bundle { toolset, tools, trials }: Bundle) -> Self {
        let ids = formats::toolset_file::distinct_ids(&tools);
        let tool = |(entry, file_id)| ImportedTool::new(ToolEntry { file_id, ..entry }, ToolPart::ALL);
        Self {
            file_name: None,
            format: Format::Tooldesk,
            language: None,
            partial: false,
            imported: Imported {
                toolset,
                trials,
                tools: tools.into_iter().zip(ids).map(tool).collect(),
                ..Imported::default()
            },
            asked: Rulings::new(),
            server: None,
            texts: Vec::new(),
            served: None,
            environments: Arc::new([]),
            unreadable: Vec::new(),
        }
    }

    pub fn is_toolset_file(&self) -> bool {
        self.format.rules().identity() == Identity::Id
    }

    /// Its server's name in the file, if that is a client's configuration.
    pub fn server_name(&self) -> Option<&str> {
        Some(&self.server.as_ref()?.toolset.name)
    }

    /// What is said of the whole file goes with the first.
    fn into_servers(mut self) -> Vec<Self> {
        let Imported { servers, mut skipped, mut findings, .. } = std::mem::take(&mut self.imported);
        let reading = |server| {
            let (skipped, findings) = (std::mem::take(&mut skipped), std::mem::take(&mut findings));
            let imported = Imported { skipped, findings, ..Imported::default() };
            Self { imported, ..self.clone() }.with_server(Arc::new(server), &Rulings::new())
        };
        servers.into_iter().map(reading).collect()
    }

    /// For a server whose command speaks of the user's or the project's folder.
    pub fn with_folders(self, folders: &Folders) -> Self {
        let Some(server) = self.server.as_deref() else { return self };
        let server = Arc::new(server.clone().with_folders(folders));
        self.with_server(server, &Rulings::new())
    }

    pub(super) fn with_server(self, server: Arc<ConfiguredServer>, earlier: &Rulings) -> Self {
        let ConfiguredServer { toolset, secrets, marked, .. } = ConfiguredServer::clone(&server);
        let Imported { skipped, findings, .. } = self.imported;
        let mut imported = Imported { toolset, secrets, marked, skipped, findings, ..Imported::default() };
        sweep_import(&mut imported, self.format.rules().identity(), &in_force([earlier, &self.asked]));
        Self { imported, server: Some(server), ..self }
    }

    /// Every value that was judged.
    pub fn seen(&self) -> impl Iterator<Item = &SeenValue> {
        self.imported.seen.iter().chain(self.imported.tools.iter().flat_map(|tool| &tool.seen))
    }

    /// As it reads in a toolset that has these rulings.
    pub(super) fn after(self, earlier: &Rulings) -> Result<Self> {
        if earlier.is_empty() {
            return Ok(self);
        }
        if let Some(server) = self.server.clone() {
            return Ok(self.with_server(server, earlier));
        }
        let Self { file_name, language, partial, asked, texts, served, environments, unreadable, .. } = self;
        let again =
            texts.into_iter().map(|text| read_one((text, served.as_ref(), &environments), language, earlier, &asked));
        let mut again = Self::join(again.collect::<Result<_>>()?)?;
        again.imported.skipped.extend(unreadable.clone());
        Ok(Self { file_name, partial, unreadable, ..again })
    }

    /// All as one toolset, with the first one's settings. There must be a first. A server joins nothing.
    pub fn join(readings: Vec<Self>) -> Result<Self> {
        let (mut servers, mut readings): (Vec<_>, Vec<_>) = readings.into_iter().partition(|it| it.server.is_some());
        let names: Vec<_> = servers.iter().filter_map(Self::server_name).map(str::to_owned).collect();
        let mut first = match (readings.is_empty(), names.len()) {
            (false, _) => readings.remove(0),
            (true, 1) => return Ok(servers.remove(0)),
            (true, _) => return Err(message!("servers-one-each", names = names.join(", ")).into()),
        };
        for skipped in names.into_iter().map(|name| SkippedEntry { name, reason: message!("servers-not-joined") }) {
            first.imported.skipped.push(skipped.clone());
            first.unreadable.push(skipped);
        }
        readings.into_iter().try_fold(first, Self::append)
    }

    fn append(mut self, mut other: Self) -> Result<Self> {
        let [one, another] = [&self, &other].map(|reading| reading.imported.toolset.platform);
        if one != another && other.is_toolset_file() {
            let [one, another] = [one, another].map(|platform| platform.profile().label);
            return Err(message!("formats-two-platforms", one = one, other = another).into());
        }
        self.imported.toolset = settings::hosting(&self.imported.toolset, None, &mut other.imported)?.toolset;
        other.imported.findings.extend(settings::lost_envelope(&other.imported.toolset, &self.imported.toolset));
        settings::move_to_tools(&mut other.imported, &self.imported.toolset, &self.imported.toolset);
        for imported in [&mut self.imported, &mut other.imported].into_iter().filter(|it| !it.secrets.is_empty()) {
            credentials::share_out(imported, |_, _, _| true);
            imported.secrets.clear();
        }
        environments::join_secrets(&mut self.imported, &mut other.imported);
        self.file_name = None;
        self.language = self.language.or(other.language);
        self.partial |= other.partial;
        self.texts.extend(other.texts);
        self.unreadable.extend(other.unreadable);
        self.imported.seen.extend(other.imported.seen);
        self.imported.tools.extend(other.imported.tools);
        self.imported.trials.extend(other.imported.trials);
        self.imported.skipped.extend(other.imported.skipped);
        self.imported.findings.extend(other.imported.findings);
        Ok(self)
    }
}

fn read_one(
    (text, served, environments): (Arc<str>, Option<&Served>, &Arc<[postman::PostmanEnvironment]>),
    language: Option<Language>,
    earlier: &Rulings,
    asked: &Rulings,
) -> Result<ImportReading> {
    let (format, mut imported) = formats::read(&text)?;
    served.inspect(|served| served.complete(&mut imported, format.rules().identity()));
    let rulings = in_force([earlier, &imported.toolset.credentials, asked]);
    let sweep = |imported: &mut Imported| sweep_import(imported, format.rules().identity(), &rulings);
    if environments::are_for(format, environments) {
        imported = environments::read((&text, format), environments, sweep)?;
    } else {
        sweep(&mut imported);
        if environments::has_variables(format) {
            variables::keep_names(&mut imported, &[]);
        }
    }
    let asks = format.rules().languages() == Languages::One;
    let language = asks.then(|| language.unwrap_or_else(|| likely_language(&imported)));
    if language == Some(Language::Ru) {
        imported.toolset.language = Language::Ru;
        for tool in imported.tools.iter_mut().map(|imported| &mut imported.entry.tool) {
            for text in [&mut tool.title, &mut tool.description, &mut tool.response_description] {
                std::mem::swap(&mut text.en, &mut text.ru);
            }
        }
    }
    let (asked, texts, served) = (asked.clone(), vec![text], served.cloned());
    Ok(ImportReading {
        file_name: None,
        format,
        language,
        partial: imported.partial,
        imported,
        asked,
        server: None,
        texts,
        served,
        environments: environments.clone(),
        unreadable: Vec::new(),
    })
}

/// The later wins.
fn in_force<'a>(all: impl IntoIterator<Item = &'a Rulings>) -> Rulings {
    let mut rulings = Rulings::new();
    for (ruled, ruling) in all.into_iter().flatten() {
        rulings.shift_remove(ruled);
        rulings.insert(ruled.clone(), *ruling);
    }
    rulings
}

fn likely_language(imported: &Imported) -> Language {
    let is_cyrillic = |text: &str| text.contains(|letter| matches!(letter, 'А'..='я'));
    let texts = (imported.tools.iter())
        .map(|imported| [&imported.entry.tool.title.en, &imported.entry.tool.description.en])
        .filter(|texts| texts.iter().any(|text| !text.is_empty()));
    let votes: isize = texts.map(|texts| if texts.iter().any(|text| is_cyrillic(text)) { 1 } else { -1 }).sum();
    if votes > 0 { Language::Ru } else { Language::En }
}
