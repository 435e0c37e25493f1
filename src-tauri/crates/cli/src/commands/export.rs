use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tooldesk_core::{
    Finding, Result, Severity,
    export::{self, Export},
    formats::Format,
    message,
};
use tooldesk_engine::transfer;

use crate::{Exit, context::Context, output::Output, select::FileArg};

/// A large toolset has thousands of harmless rewrites, which would bury the warnings.
const NOTES_SHOWN: usize = 20;

pub fn formats_help() -> String {
    let names = Format::WRITABLE.map(Format::name).into_iter();
    let (sheets, files): (Vec<_>, Vec<_>) = names.partition(|name| name.ends_with("-console"));
    format!("{}; or a sheet to copy from: {}", files.join(", "), sheets.join(", "))
}

const EXAMPLES: &str = "\
An export holds no secret. What the format cannot carry, or had to rewrite, goes to standard error.
A toolset file at PATH keeps its comments. If it has changed since Tooldesk last read or wrote it, you are asked first.

Examples:
  tooldesk export shop -o shop.yaml
  tooldesk export shop --format openai-strict
  tooldesk export site --format drupal -o config/sync
  tooldesk export --file shop.json --format senler-console";

/// Write a toolset to a file, in any format
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    toolset: Option<String>,
    #[command(flatten)]
    file: FileArg,
    #[arg(long, value_name = "NAME", default_value = "tooldesk", help = formats_help())]
    format: String,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(clap::Args)]
pub struct OutputArgs {
    /// The file to replace, or for drupal the folder [default: standard output]
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Write tooldesk or openapi as YAML. A PATH that ends in .yaml or .yml says the same
    #[arg(long)]
    yaml: bool,
    /// Exit with 1 if the target would refuse a tool, or an entry was skipped
    #[arg(long)]
    strict: bool,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let format: Format = args.format.parse()?;
    let source = args.file.toolset(context, args.toolset.as_deref())?;
    let mut export = source.export(format, args.output.wants_yaml(format)?)?;
    let unsaved = source.tools_with_drafts()?.into_iter();
    export.findings.extend(unsaved.map(|tool| message!("formats-draft-left-out").warning().for_tool(tool)));
    let save = async |output, path: &Path| {
        context.desk.save_export(&context.job, Some(&source), format, output, path, context.out.words).await
    };
    args.output.deliver(context, export, save, false, json!({"format": format})).await
}

impl OutputArgs {
    pub fn wants_yaml(&self, format: Format) -> Result<bool> {
        if self.yaml && !format.offers_yaml() && format != Format::Drupal {
            return Err(message!("formats-cli-no-yaml", format = format.name()).into());
        }
        let extension = self.output.as_deref().and_then(Path::extension);
        Ok(self.yaml || extension.is_some_and(|end| end == "yaml" || end == "yml"))
    }

    /// Writes the export and reports on it. With `--json` the report is the result, and has the text unless it was saved.
    pub async fn deliver(
        &self,
        context: &Context,
        export: Export,
        save: impl AsyncFnOnce(export::ExportOutput, &Path) -> Result<()>,
        skipped_some: bool,
        mut result: Value,
    ) -> Result<Exit> {
        transfer::agree_to_keys_in_urls(&context.job, &export).await?;
        let out = context.out;
        let Export { output, tools, findings } = export;
        match self.output.as_deref().filter(|path| *path != Path::new("-")) {
            Some(path) => {
                save(output, path).await?;
                out.line(out.say(&message!("formats-cli-written", count = tools, path = path.display())));
                result["path"] = path.to_string_lossy().into();
            }
            None if out.json => result["text"] = transfer::as_text(output, out.words).into(),
            None => out.document(&transfer::as_text(output, out.words)),
        }
        let is_accepted = !skipped_some && !findings.iter().any(Finding::is_error);
        if out.json {
            (result["ok"], result["tools"], result["findings"]) = (is_accepted.into(), tools.into(), json!(findings));
            out.result(&result);
        } else {
            print_findings(out, findings);
        }
        Ok(if self.strict && !is_accepted { Exit::Failed } else { Exit::Success })
    }
}

fn print_findings(out: Output, mut findings: Vec<Finding>) {
    // The worst come last, next to the prompt.
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
    let notes = findings.iter().take_while(|finding| finding.severity == Severity::Note).count();
    out.findings(&findings[..notes.min(NOTES_SHOWN)]);
    if notes > NOTES_SHOWN {
        out.note(&message!("formats-cli-more-notes", count = notes - NOTES_SHOWN));
    }
    out.findings(&findings[notes..]);
}
