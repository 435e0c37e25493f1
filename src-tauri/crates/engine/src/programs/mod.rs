//! Programs that Tooldesk starts: MCP servers on standard input and output. [`Program::start`] is the only way to one.

mod consent;
mod environment;
mod process;
mod shown;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::{
    io,
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
};

pub(crate) use consent::Consents;
pub use consent::ProgramStatus;
pub(crate) use process::{ProgramOutput, Started, is_exit};
pub use shown::{ShownProgram, ShownVariable};
use tooldesk_core::{
    Message, Problem, ProblemKind, Result, message,
    model::{FixedValue, Secret, ToolsetId},
    programs::{self, OutputLines},
    wire::Masker,
};

use crate::{Desk, Job, Source, calls::CallSecrets, source::SourceStore};

/// What would be started. Two are equal if they would start the same thing for the same toolset.
#[derive(Clone)]
pub(crate) struct Program(Arc<ProgramSettings>);

struct ProgramSettings {
    /// A file has none.
    toolset: Option<ToolsetId>,
    toolset_name: String,
    command: Vec<String>,
    /// Absolute.
    folder: PathBuf,
    variables: Vec<Variable>,
    masker: Masker,
}

struct Variable {
    name: String,
    value: Secret,
    is_protected: bool,
}

impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        self.0.toolset == other.0.toolset && self.identity().expose() == other.identity().expose()
    }
}

impl Program {
    /// `call_secrets` has the values of its protected variables.
    pub(crate) fn new(source: &Source, call_secrets: &CallSecrets) -> Result<Self> {
        let toolset = source.toolset();
        toolset.check_program()?;
        let variable = |fixed: FixedValue| {
            let stored = || call_secrets.secrets.get(&fixed.secret_kind()).cloned();
            let value = fixed.value.as_deref().map(Secret::from).or_else(stored);
            let value = value.ok_or_else(|| message!("protected-value-missing", key = fixed.name))?;
            Ok(Variable { is_protected: fixed.value.is_none(), name: fixed.name, value })
        };
        Ok(Self(Arc::new(ProgramSettings {
            toolset: source.id(),
            toolset_name: toolset.name.clone(),
            command: toolset.command.clone(),
            folder: folder_of(source)?,
            variables: toolset.fixed_values(None).into_iter().map(variable).collect::<Result<_>>()?,
            masker: call_secrets.masker.clone(),
        })))
    }

    /// Its command as one masked line.
    pub fn line(&self) -> String {
        programs::join(&self.masked_command())
    }

    fn masked_command(&self) -> Vec<String> {
        let masker = self.0.masker.for_definitions();
        self.0.command.iter().map(|word| masker.mask(word).into_owned()).collect()
    }

    /// All that decides what runs, as one text.
    fn identity(&self) -> Secret {
        let mut variables: Vec<_> = self.0.variables.iter().map(|it| (&it.name, it.value.expose())).collect();
        variables.sort();
        let folder = self.0.folder.as_os_str().as_encoded_bytes();
        serde_json::json!([self.0.command, hex::encode(folder), variables]).to_string().into()
    }

    /// Asks first, unless the user has agreed to just this program.
    pub async fn start(&self, desk: &Desk, job: &Job) -> Result<Started> {
        self.agree(desk, job).await?;
        let command = job.unless_cancelled(self.prepare()).await??;
        let child = system::spawn(command).map_err(|cause| self.not_started(&cause))?;
        let lines =
            OutputLines::new(&self.0.masker, self.0.variables.iter().filter(|it| it.is_protected).map(|it| &it.value));
        Ok(Started::watching(self.clone(), child, lines))
    }

    async fn prepare(&self) -> Result<Command> {
        let ProgramSettings { command, folder, variables, .. } = &*self.0;
        if !folder.is_dir() {
            let missing = message!("program-folder-missing", folder = self.shown_folder());
            return Err(missing.because(ProblemKind::Unreachable).in_field("folder"));
        }
        let own_path = variables.iter().find(|it| environment::is_path(&it.name)).map(|it| it.value.expose().into());
        let path = match own_path {
            Some(path) => path,
            None => environment::search_path().await,
        };
        let named = from_home(&command[0]);
        let file = which::which_in(&named, Some(&path), folder).map_err(|_| self.not_found(&named))?;
        let mut prepared = Command::new(file);
        let value_of = |name: &str| variables.iter().find(|it| it.name == name).map(|it| it.value.expose());
        let arguments = command[1..].iter().map(|argument| programs::with_variables(argument, value_of));
        prepared.args(arguments).current_dir(folder).env_clear().envs(environment::base()).env("PATH", path);
        prepared.envs(variables.iter().map(|it| (&it.name, it.value.expose())));
        Ok(prepared)
    }

    fn name(&self) -> String {
        programs::quote(&self.masked_command()[0]).into_owned()
    }

    fn shown_folder(&self) -> String {
        let folder = self.0.folder.to_string_lossy();
        programs::quote(&self.0.masker.for_definitions().mask(&folder)).into_owned()
    }

    fn not_found(&self, named: &Path) -> Problem {
        let program = self.name();
        about_command(match self.0.folder.join(named) {
            file if file.is_file() && named.components().count() == 1 => {
                message!("program-only-in-folder", program = program)
            }
            _ if named.components().count() == 1 => message!("program-not-found", program = program),
            file if file.exists() => message!("program-not-executable", program = program),
            _ => message!("program-file-missing", program = program, folder = self.shown_folder()),
        })
    }

    fn not_started(&self, cause: &io::Error) -> Problem {
        about_command(match cause.kind() {
            // The file itself has just been found.
            io::ErrorKind::NotFound => message!("program-no-interpreter", program = self.name()),
            io::ErrorKind::PermissionDenied => message!("program-not-executable", program = self.name()),
            _ => message!("program-not-started", program = self.name(), cause = cause),
        })
    }
}

fn about_command(problem: Message) -> Problem {
    problem.because(ProblemKind::Unreachable).in_field("command")
}

/// It never rests on the working directory, so a toolset starts the same program from wherever it is called.
fn folder_of(source: &Source) -> Result<PathBuf> {
    let base = match &source.store {
        SourceStore::Vault { .. } => std::env::home_dir(),
        SourceStore::File { folder, .. } => std::path::absolute(Path::new(".").join(folder)).ok(),
    };
    let folder = base.unwrap_or_default().join(from_home(source.toolset().folder.trim()));
    if folder.is_absolute() { Ok(folder.components().collect()) } else { Err(message!("program-no-home").into()) }
}

/// With a leading `~` as the home folder.
fn from_home(path: &str) -> PathBuf {
    match (Path::new(path).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}
