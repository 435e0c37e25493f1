//! The arguments that several commands share: which toolset, which tool, where to send and with what.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use tooldesk_core::{
    Result, json,
    json::JsonText,
    message,
    model::{Destination, ToolsetId},
    variables,
};
use tooldesk_engine::{OpenTool, Source, calls::CallTarget, read_user_file};

use crate::{commands::link, context::Context};

#[derive(clap::Args, Clone, Default)]
pub struct VariableArgs {
    /// Set a variable, over any other value of it. VALUE is JSON if it reads as JSON, unless the variable is text
    #[arg(long = "var", value_name = "NAME=VALUE")]
    variables: Vec<String>,
}

impl VariableArgs {
    /// The last of one name wins.
    pub fn options(&self) -> Result<IndexMap<String, String>> {
        let read = |text: &String| {
            let (name, value) = text.split_once('=').ok_or_else(|| message!("variable-option-form", text = text))?;
            variables::name_problem(name).map_or(Ok((name.to_owned(), value.to_owned())), |problem| Err(problem.into()))
        };
        self.variables.iter().map(read).collect()
    }

    fn apply(&self, context: &Context, source: Source) -> Result<Source> {
        if self.variables.is_empty() {
            return Ok(source);
        }
        let source = source.with_options(self.options()?);
        source.unused_options()?.iter().for_each(|finding| context.out.note(&finding.message));
        Ok(source)
    }
}

#[derive(clap::Args, Default)]
pub struct FileArg {
    /// Use this toolset file and no vault. Leave TOOLSET out; secrets come from TOOLDESK_SECRET
    #[arg(long, short, value_name = "PATH")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub variables: VariableArgs,
}

impl FileArg {
    /// The named toolset, the file, or else the vault's only toolset.
    pub fn toolset(&self, context: &Context, name: Option<&str>) -> Result<Source> {
        self.toolset_after(context, name, |id| link::settle(context, id))
    }

    /// `settle` deals with the changes of a linked file that wait for the user.
    pub fn toolset_after(
        &self,
        context: &Context,
        name: Option<&str>,
        settle: impl FnOnce(ToolsetId) -> Result<()>,
    ) -> Result<Source> {
        let id = match (&self.file, name) {
            (Some(_), Some(name)) => return Err(message!("cli-toolset-with-file", name = name).into()),
            (Some(path), None) => return self.variables.apply(context, Source::open_file(path)?),
            (None, Some(name)) => context.unlocked()?.toolset_named(name)?,
            (None, None) => match context.unlocked()?.toolsets()?.as_slice() {
                [only] => only.id,
                [] => return Err(message!("cli-no-toolsets").into()),
                all => {
                    let names: Vec<_> = all.iter().map(|row| row.name.as_str()).collect();
                    return Err(message!("cli-which-toolset", names = names.join(", ")).into());
                }
            },
        };
        settle(id)?;
        self.variables.apply(context, context.desk.source(id)?)
    }

    /// `TOOLSET/TOOL`, or with a file `TOOL`.
    pub fn tool(&self, context: &Context, path: &str) -> Result<(Source, OpenTool)> {
        let (toolset, tool) = match path.rsplit_once('/').filter(|_| self.file.is_none()) {
            Some((toolset, tool)) => (Some(toolset), tool),
            None => (None, path),
        };
        let source = self.toolset(context, toolset)?;
        source.tool(tool).map(|tool| (source, tool))
    }

    /// `TOOLSET[/TOOL]`, or with a file `[TOOL]`.
    pub fn toolset_or_tool(&self, context: &Context, path: Option<&str>) -> Result<(Source, Option<OpenTool>)> {
        let names_tool = |path: &&str| {
            // A toolset's own name may hold a slash.
            let is_toolset =
                || context.unlocked().and_then(|desk| desk.find_toolset(path)).is_ok_and(|id| id.is_some());
            self.file.is_some() || path.contains('/') && !is_toolset()
        };
        match path.filter(names_tool) {
            Some(path) => self.tool(context, path).map(|(source, tool)| (source, Some(tool))),
            None => Ok((self.toolset(context, path)?, None)),
        }
    }
}

#[derive(clap::Args)]
pub struct DestinationArgs {
    /// Send to this environment of the toolset
    #[arg(long, value_name = "NAME")]
    pub env: Option<String>,
    /// Send to this scheme, host and port instead of the URL's own
    #[arg(long, value_name = "URL", conflicts_with = "env")]
    pub origin: Option<String>,
}

impl DestinationArgs {
    pub fn destination(&self, source: &Source) -> Result<Destination> {
        Ok(match (&self.env, &self.origin) {
            (Some(name), _) => source.environment_named(name)?.into(),
            (_, Some(origin)) => Destination::Origin { origin: origin.clone() },
            _ => Destination::Own,
        })
    }

    /// `instance` is an instance's `id`.
    pub fn target(&self, source: Source, tool: OpenTool, instance: Option<&str>) -> Result<CallTarget> {
        let (destination, instance) =
            (self.destination(&source)?, instance.map(|id| tool.instance_named(id)).transpose()?);
        Ok(CallTarget { instance, ..CallTarget::new(source, tool, destination) })
    }
}

/// `JSON`, `@FILE`, or `@-` for standard input.
pub fn json_argument(text: &str) -> Result<JsonText> {
    Ok(match text.strip_prefix('@') {
        Some(path) => JsonText(json::decode(&read_user_file(Path::new(path))?).into_owned()),
        None => text.into(),
    })
}
