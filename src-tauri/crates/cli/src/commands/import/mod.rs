mod servers;

use std::path::PathBuf;

use tooldesk_core::{
    Result,
    diff::DiffLine,
    formats::{Format, SkippedEntry},
    import::{self, ImportChange, ValueFate, Wanted},
    merge::{FieldChangeKind, MergeSide},
    message,
    model::{CredentialRuling, Language, Rulings, Secret},
    platforms::PlatformId,
};
use tooldesk_engine::{
    own_env,
    transfer::{DownloadFor, FoundCredential, ImportInput, ImportOptions, ImportPick, ImportReport, ImportRow, Loaded},
};

use crate::{Exit, context::Context, output::Output};

/// How many left-out tools a note names.
const NAMED: usize = 5;
const TOKEN_VARIABLE: &str = "TOOLDESK_SOURCE_TOKEN";

const EXAMPLES: &str = "\
Reads a toolset file; OpenAI, Anthropic, Gemini, MCP, AgentBlit and Senler tools; Drupal config;
OpenAPI; Bedrock; n8n; a Postman collection with its environments;
curl commands; HAR; a .http file; a raw HTTP request;
or an MCP client's configuration, as one toolset for each server.
The format is recognised from the content.

Examples:
  tooldesk import shop.json
  tooldesk import functions.json --into shop --platform senler --language ru
  tooldesk import openapi.yaml --into api --prune --dry-run
  tooldesk import https://api.example.com/openapi.json --tag orders --only 'GET /users/{id}'
  tooldesk import request.sh --not-secret sig --secret X-Tenant
  tooldesk import config/sync --into site
  tooldesk import ~/.cursor/mcp.json --only github
  pbpaste | tooldesk import - --into api";

/// Add tools from a file or a URL to the vault, or update them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The toolset to make or update [default: the one that the file names, or the file's name]
    #[arg(long, value_name = "TOOLSET")]
    into: Option<String>,
    /// Move the toolset's tools that the file does not have to Deleted. A toolset file is mirrored exactly
    #[arg(long)]
    prune: bool,
    /// Let the file win over your edits
    #[arg(long)]
    theirs: bool,
    /// Let the file's credentials replace the stored secrets, as when a token has run out
    #[arg(long)]
    new_secrets: bool,
    #[command(flatten)]
    wanted: WantedArgs,
    /// Show what would change, with the differences, and change nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(clap::Args)]
pub struct WantedArgs {
    /// Take only these tools: each a name, an operationId or "METHOD /path". The others stay out later too. Of a client's configuration, only these servers
    #[arg(long, value_name = "NAME,…", value_delimiter = ',')]
    only: Vec<String>,
    /// Take only the tools with these tags, or in these folders, beside any that --only names
    #[arg(long, value_name = "TAG,…", value_delimiter = ',')]
    tag: Vec<String>,
}

impl WantedArgs {
    pub fn wanted(&self) -> Wanted {
        Wanted { names: self.only.clone(), tags: self.tag.clone() }
    }
}

fn platforms_help() -> String {
    let names: Vec<_> = tooldesk_core::platforms::PlatformId::ALL.iter().map(|platform| platform.name()).collect();
    format!("The toolset's platform: {}", names.join(", "))
}

#[derive(clap::Args)]
pub struct InputArgs {
    /// Files, a folder, a URL, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,
    /// Ask for the token that the URL needs. A script sets TOOLDESK_SOURCE_TOKEN instead
    #[arg(long)]
    ask_token: bool,
    #[arg(long, value_name = "NAME", help = platforms_help())]
    platform: Option<String>,
    /// The language of the file's texts [default: ru if they are Cyrillic, else en]
    #[arg(long, value_parser = ["en", "ru"])]
    language: Option<String>,
    /// Keep these values as secrets: each a name, or a place and a name as in header:X-Tenant
    #[arg(long, value_name = "NAME,…", value_delimiter = ',')]
    secret: Vec<String>,
    /// These values only look like credentials, and stay in the definition
    #[arg(long, value_name = "NAME,…", value_delimiter = ',')]
    not_secret: Vec<String>,
}

impl InputArgs {
    fn rulings(&self) -> Rulings {
        let ruled = |names: &[String], ruling| Vec::from_iter(names.iter().map(|name| (name.clone(), ruling)));
        let mut rulings: Rulings = ruled(&self.not_secret, CredentialRuling::Ordinary).into_iter().collect();
        rulings.extend(ruled(&self.secret, CredentialRuling::Secret));
        // The later one wins, and a place with a name says more than a name alone.
        rulings.sort_by_key(|name, _| name.contains(':'));
        rulings
    }

    fn url(&self) -> Option<Secret> {
        self.paths.iter().filter_map(|path| path.to_str()).find(|path| import::is_url(path)).map(Secret::from)
    }

    async fn input(self, context: &Context, purpose: DownloadFor) -> Result<ImportInput> {
        let url = match self.url() {
            None if self.ask_token => return Err(message!("source-token-needs-url").into()),
            None => return Ok(ImportInput::Paths { paths: self.paths }),
            Some(_) if self.paths.len() > 1 => return Err(message!("source-url-alone").into()),
            Some(url) => url,
        };
        let token = match self.ask_token {
            true => Some(context.terminal.prompt_secret(&message!("source-token-prompt"))?),
            false => own_env::text(TOKEN_VARIABLE).map(Secret::from),
        };
        let downloaded = context.desk.download(&context.job, (&url, token), purpose).await?;
        Ok(ImportInput::Download { id: downloaded.id })
    }

    pub async fn load(self, context: &Context, purpose: DownloadFor) -> Result<(Loaded, Option<PlatformId>)> {
        let platform = self.platform.as_deref().map(str::parse).transpose()?;
        let language = Language::ALL.into_iter().find(|language| self.language.as_deref() == Some(language.code()));
        if let Some(name) = self.secret.iter().find(|name| self.not_secret.contains(name)) {
            return Err(message!("formats-ruled-both-ways", name = name).into());
        }
        let rulings = self.rulings();
        let loaded = context.desk.load(self.input(context, purpose).await?, language, &rulings)?;
        loaded.require_values(rulings.keys())?;
        if language.is_some() && !loaded.takes_language() {
            return Err(message!("formats-cli-language-stated").into());
        }
        Ok((loaded, platform))
    }
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let credentials = args.input.rulings();
    let desk = args.input.url().map(|_| context.unlocked()).transpose()?;
    let into = desk.zip(args.into.as_ref()).map(|(desk, name)| desk.find_toolset(name)).transpose()?.flatten();
    let (loaded, platform) = args.input.load(context, DownloadFor::Import { into }).await?;
    let options = ImportOptions {
        into: args.into,
        platform,
        prune: args.prune,
        theirs: args.theirs,
        new_secrets: args.new_secrets,
        refresh: false,
        credentials,
    };
    let exit = if loaded.require_a_tool().is_ok() { Exit::Success } else { Exit::BadInput };
    context.unlocked()?;
    let loaded = if options.into.is_some() { loaded.narrowed(&args.wanted.wanted()) } else { loaded };
    let loaded = context.desk.aim_servers(loaded, &options)?;
    let pick =
        ImportPick { keys: context.desk.keys_of(&loaded, &options, &args.wanted.wanted())?, ..ImportPick::default() };
    let dry_run = args.dry_run || exit != Exit::Success;
    let mut reports = if dry_run {
        context.desk.preview_import(loaded, &options, &pick)?
    } else {
        context.desk.import(&context.job, loaded, &options, pick, true).await?
    };
    reports.iter().for_each(|report| print(context.out, report, args.prune && exit == Exit::Success, dry_run));
    servers::print(context.out, &reports, args.prune, dry_run);
    let is_held_back = |report: &ImportReport| {
        report.format == Format::Tooldesk
            && report
                .tools
                .iter()
                .flat_map(|row| &row.fields)
                .any(|it| it.kind == FieldChangeKind::Loosens && it.side == MergeSide::Mine)
    };
    // The toolset was to become exactly the file, and has not.
    let exit = if args.prune && !dry_run && reports.iter().any(is_held_back) { Exit::BadInput } else { exit };
    let (ok, pruned, report) = (exit == Exit::Success, args.prune && !dry_run, reports.remove(0));
    context.out.result(&Outcome { ok, dry_run, pruned, report, more: reports });
    Ok(exit)
}

#[derive(serde::Serialize)]
struct Outcome {
    ok: bool,
    dry_run: bool,
    pruned: bool,
    #[serde(flatten)]
    report: ImportReport,
    /// Those of the other toolsets, where the files had several.
    more: Vec<ImportReport>,
}

pub fn print(out: Output, report: &ImportReport, prune: bool, dry_run: bool) {
    if out.json || report.server.is_some() {
        return;
    }
    let renamed = |from: &String| out.say(&message!("formats-cli-renamed-from", name = from));
    let removed = out.say(&message!("formats-cli-removed"));
    let has_tags = report.tools.iter().any(|row| !row.tags.is_empty());
    let is_waiting = |row: &ImportRow| report.is_refresh && row.is_waiting();
    let rows = report.tools.iter().filter_map(|row| {
        let change = out.say(&match row.change {
            ImportChange::New => message!("formats-cli-new"),
            ImportChange::Restored => message!("formats-cli-restored"),
            ImportChange::Changed => message!("formats-cli-changed"),
            ImportChange::LeftOut if is_waiting(row) => message!("source-cli-waiting"),
            _ if !dry_run || report.is_refresh => return None,
            ImportChange::Unchanged => message!("source-cli-unchanged"),
            ImportChange::LeftOut => message!("source-cli-left-out"),
        });
        let request = row.request.iter().filter(|_| dry_run || report.is_refresh);
        let mut cells = vec![change, row.name.clone()];
        cells.extend(request.flat_map(|(method, url)| [method.clone(), url.clone()]));
        cells.extend((has_tags && dry_run).then(|| row.tags.join(", ")));
        cells.extend(row.renamed_from.as_ref().map(renamed));
        Some(cells)
    });
    let gone = if prune { removed } else { out.say(&message!("source-cli-gone")) };
    let pruned =
        report.absent.iter().filter(|_| prune || report.is_refresh).map(|name| vec![gone.clone(), name.clone()]);
    out.table(&rows.chain(pruned).collect::<Vec<_>>());
    print_diff(out, &out.say(&message!("formats-cli-settings")), &report.settings_diff);
    report.tools.iter().filter(|_| dry_run).for_each(|row| print_diff(out, &row.name, &row.diff));

    print_credentials(out, &report.credentials);
    print_skipped(out, &report.skipped);
    // What was said of a tool when it came is not said again at each refresh.
    let is_told = |row: &&ImportRow| match row.change {
        ImportChange::LeftOut => false,
        ImportChange::Unchanged => !report.is_refresh || row.fields.iter().any(|it| it.is_pending()),
        _ => true,
    };
    report.tools.iter().filter(is_told).for_each(|row| out.findings(&row.findings));
    out.findings(&report.findings);
    out.line(out.say(&message!(
        "formats-cli-summary",
        toolset = report.toolset,
        platform = report.platform.name(),
        format = report.format.name(),
        new = report.count(ImportChange::New) + report.count(ImportChange::Restored),
        changed = report.count(ImportChange::Changed),
        unchanged = report.count(ImportChange::Unchanged),
        skipped = report.skipped.len(),
    )));
    if report.secrets > 0 {
        out.note(&message!("formats-secrets-found", count = report.secrets));
    }
    let left_out: Vec<_> =
        report.tools.iter().filter(|row| row.change == ImportChange::LeftOut).map(|row| &*row.name).collect();
    if !left_out.is_empty() && !report.is_refresh {
        let names =
            left_out[..left_out.len().min(NAMED)].join(", ") + if left_out.len() > NAMED { ", …" } else { "" };
        out.note(&message!("formats-cli-left-out", count = left_out.len(), names = names));
    }
    let edited = report
        .tools
        .iter()
        .filter(|row| row.fields.iter().any(|it| it.kind == FieldChangeKind::Kept && it.theirs.is_some()));
    if let count @ 1.. = edited.count() {
        out.note(&message!("formats-cli-edits-kept", count = count));
    }
    if prune && !dry_run && !report.absent.is_empty() {
        out.note(&message!("cli-in-deleted"));
    }
    report.doubt.iter().filter(|_| dry_run).for_each(|doubt| out.note(doubt));
    if !prune && !report.absent.is_empty() {
        let count = report.absent.len();
        out.note(&match report.is_refresh {
            true => message!("source-absent", count = count),
            false => message!("formats-cli-absent", count = count),
        });
    }
    if dry_run {
        out.note(&message!("formats-cli-nothing-written"));
    }
}

fn print_credentials(out: Output, credentials: &[FoundCredential]) {
    if credentials.is_empty() {
        return;
    }
    let row = |FoundCredential { value, tools }: &FoundCredential| {
        let tools = match &tools[..] {
            [] => String::new(),
            [only] => only.clone(),
            several => out.say(&message!("formats-value-tools", count = several.len())),
        };
        vec![out.say(&value.fate.message()), value.key.clone(), value.shown.clone(), out.say(&value.why()), tools]
    };
    out.line(format!("\n{}", out.say(&message!("formats-cli-credentials"))));
    out.table(&credentials.iter().map(row).collect::<Vec<_>>());
    out.line("");
    if credentials.iter().any(|found| found.value.fate != ValueFate::Ordinary) {
        out.note(&message!("formats-cli-overrule"));
    }
}

fn print_diff(out: Output, heading: &str, lines: &[DiffLine]) {
    if !lines.is_empty() {
        let body: String = lines.iter().map(|line| format!("{line}\n")).collect();
        out.line(format!("\n{heading}\n{body}"));
    }
}

pub fn print_skipped(out: Output, skipped: &[SkippedEntry]) {
    for SkippedEntry { name, reason } in skipped.iter().filter(|_| !out.json) {
        out.note(&message!("formats-cli-skipped", name = name, reason = out.say(reason)));
    }
}
