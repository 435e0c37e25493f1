use serde::Serialize;
use serde_json::json;
use tooldesk_core::{
    Finding, Result, Severity,
    diff::unified,
    lint::{self, LintStanding, LintTarget, LintVerdict, Remark, SchemaFix, SchemaRewrite},
    message,
    model::{Tool, Toolset},
    parallel::{TOOLS_AT_ONCE, in_parallel},
    platforms::PlatformId,
};
use tooldesk_engine::schemas::fix_schema;

use crate::{Exit, context::Context, output::Output, select::FileArg};

/// With --json the findings are held in memory, so those past this many are only counted.
const MOST_FINDINGS: usize = 50_000;

/// Check tools against their platform and against model vendors' rules
///
/// Without --target, every verdict is given and only the toolset's own platform decides the exit code.
/// The exit code is 1 unless each deciding target accepts the tools as they are.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tooldesk lint shop\n  tooldesk lint shop/find_customer --target openai-strict\n  tooldesk lint --file shop.json --target anthropic,gemini --json"
)]
pub struct Args {
    #[arg(value_name = "TOOLSET[/TOOL]")]
    path: Option<String>,
    /// Judge by these only, and show their fixes: openai, openai-strict, anthropic, anthropic-strict, gemini, mcp, or a platform
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    target: Vec<String>,
    #[command(flatten)]
    file: FileArg,
}

enum Judge {
    Platform(Box<Toolset>),
    Vendor(LintTarget),
}

impl Judge {
    fn named(name: &str, toolset: &Toolset) -> Result<Self> {
        match (name.parse(), name.parse::<PlatformId>()) {
            (Ok(target), _) => Ok(Self::Vendor(target)),
            (_, Ok(platform)) => Ok(Self::Platform(Box::new(Toolset { platform, ..toolset.clone() }))),
            (Err(unknown), _) => Err(unknown),
        }
    }
}

#[derive(Serialize)]
struct Reported {
    #[serde(flatten)]
    finding: Finding,
    rewrite: Option<SchemaRewrite>,
}

#[derive(Default, Serialize)]
struct Summary {
    target: &'static str,
    /// Its errors make the exit code 1.
    decides: bool,
    /// Every tool is accepted as it is.
    ok: bool,
    /// The worst of the tools'.
    verdict: LintStanding,
    tools: ToolCounts,
    errors: usize,
    warnings: usize,
}

#[derive(Default, Serialize)]
struct ToolCounts {
    as_it_is: usize,
    on_export: usize,
    refused: usize,
}

#[derive(Default, Serialize)]
struct Report {
    ok: bool,
    findings: Vec<Reported>,
    findings_left_out: usize,
    verdicts: Vec<Summary>,
    /// Each tool's verdict from each target.
    tools: Vec<serde_json::Value>,
    fixes: Vec<serde_json::Value>,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let out = context.out;
    let (source, only) = args.file.toolset_or_tool(context, args.path.as_deref())?;
    let all = source.tools()?;
    let tools = only.as_ref().map_or(&all[..], std::slice::from_ref);
    let (scope, toolset) = (source.scope_anywhere(), &source.scope_anywhere().with_options_written());
    let of_tools = tools.iter().map(|it| (Some(&*it.tool().name), scope.notes_of(it.tool(), &it.entry.cases)));
    let notes = Vec::from_iter([(None, scope.all_settings().notes)].into_iter().chain(of_tools));
    let (all, only) = (Vec::from_iter(all.iter().map(|open| open.tool())), only.as_ref().map(|open| open.tool()));
    let of_trials = if only.is_none() { source.trial_findings()? } else { Vec::new() };
    let own =
        [source.case_findings(tools)?, source.undefined_names(&notes)?, of_trials, look_alikes(toolset, &all, only)]
            .concat();
    let tools: Vec<_> = tools.iter().map(|open| open.tool()).collect();
    let judges = match args.target.is_empty() {
        true => {
            [Judge::Platform(Box::new(toolset.clone()))].into_iter().chain(LintTarget::ALL.map(Judge::Vendor)).collect()
        }
        false => args.target.iter().map(|name| Judge::named(name, toolset)).collect::<Result<Vec<_>>>()?,
    };

    let mut report = Report::default();
    for (index, judge) in judges.iter().enumerate() {
        report.add(out, judge, (toolset, &own), &tools, index == 0 || !args.target.is_empty());
    }
    out.table(&report.verdicts.iter().map(|summary| summary.row(out, tools.len() > 1)).collect::<Vec<_>>());
    if !out.json && report.verdicts.iter().any(|summary| !summary.ok && !summary.decides) {
        out.note(&message!("lint-cli-only-own", platform = toolset.platform.name()));
    }
    report.ok = report.verdicts.iter().all(|summary| summary.ok || !summary.decides);
    out.result(&report);
    Ok(if report.ok { Exit::Success } else { Exit::Failed })
}

/// With `only`, those that name that tool.
fn look_alikes(toolset: &Toolset, all: &[&Tool], only: Option<&Tool>) -> Vec<Finding> {
    let is_wanted = |index: usize| only.is_none_or(|only| only.name == all[index].name);
    let pairs = lint::look_alikes(toolset, all).pairs.into_iter();
    pairs.filter(|pair| is_wanted(pair.tool) || is_wanted(pair.first)).map(|pair| pair.finding(toolset, all)).collect()
}

fn standing_text(out: Output, standing: LintStanding) -> String {
    out.say(&message!("lint-standing", standing = standing.name()))
}

impl Summary {
    fn count(&mut self, standing: LintStanding) {
        self.verdict = self.verdict.max(standing);
        *match standing {
            LintStanding::AsItIs => &mut self.tools.as_it_is,
            LintStanding::OnExport => &mut self.tools.on_export,
            LintStanding::Refused => &mut self.tools.refused,
        } += 1;
    }

    fn row(&self, out: Output, has_several_tools: bool) -> Vec<String> {
        let counts = out.say(&message!("lint-cli-counts", errors = self.errors, warnings = self.warnings));
        let ToolCounts { as_it_is, on_export, refused } = self.tools;
        let tools = message!("lint-cli-tools", as_it_is = as_it_is, on_export = on_export, refused = refused);
        let verdict = format!("{} {counts}", standing_text(out, self.verdict));
        [self.target.to_owned(), verdict].into_iter().chain(has_several_tools.then(|| out.say(&tools))).collect()
    }
}

impl Report {
    fn add(
        &mut self,
        out: Output,
        judge: &Judge,
        (toolset, of_toolset): (&Toolset, &[Finding]),
        tools: &[&Tool],
        decides: bool,
    ) {
        let (target, toolset, findings) = match judge {
            Judge::Vendor(target) => {
                (target.name(), toolset, Vec::from_iter(target.tool_count_finding(toolset, tools)))
            }
            Judge::Platform(own) => {
                // What another platform would not use is no news.
                let of_settings =
                    if own.platform == toolset.platform { own.setting_findings(tools) } else { Vec::new() };
                (own.platform.name(), &**own, [own.check_settings(), of_settings].concat())
            }
        };
        let mut summary = Summary { target, decides, ..Summary::default() };
        if findings.iter().any(Finding::is_error) {
            summary.verdict = LintStanding::Refused;
        }
        // They are errors of the toolset, but no reason for a platform to refuse its tools.
        let own = if matches!(judge, Judge::Platform(_)) { of_toolset } else { &[] };
        let findings = [&findings, own].concat();
        let mut has_remarks = !findings.is_empty();
        for finding in findings {
            self.remark(out, &mut summary, Finding { target: Some(target.to_owned()), ..finding }.into());
        }
        let verdict_of = |tool: &&Tool| match judge {
            Judge::Platform(toolset) => LintVerdict::of_platform(toolset, tool),
            Judge::Vendor(target) => LintVerdict::of_target(*target, &toolset.curated(tool)),
        };
        let verdicts = tools.chunks(TOOLS_AT_ONCE).flat_map(|some| in_parallel(some.iter().collect(), verdict_of));
        for (tool, verdict) in tools.iter().zip(verdicts) {
            summary.count(verdict.standing);
            self.tools
                .extend(out.json.then(|| json!({"tool": tool.name, "target": target, "verdict": verdict.standing})));
            has_remarks |= !verdict.remarks.is_empty();
            let has_fix = decides && verdict.remarks.iter().any(Remark::is_fixable);
            verdict.remarks.into_iter().for_each(|remark| self.remark(out, &mut summary, remark));
            if has_fix {
                self.fix(out, &SchemaFix { target: verdict.target, finding: None }, target, toolset, tool);
            }
        }
        self.verdicts.push(Summary { ok: summary.errors == 0, ..summary });
        if has_remarks {
            out.line("");
        }
    }

    fn fix(&mut self, out: Output, fix: &SchemaFix, target: &str, toolset: &Toolset, tool: &Tool) {
        let Ok(fixed) = fix_schema(&tool.input_schema, fix) else { return };
        let (diff, effects) = (unified(&fixed.diff), fix.effects(toolset, tool, &fixed.schema));
        if out.json {
            return self.fixes.push(json!({"tool": tool.name, "target": target, "diff": diff, "effects": effects}));
        }
        out.line(format!("{}\n{diff}", out.say(&message!("lint-cli-diff", tool = tool.name, target = target))));
        if effects.is_empty() {
            out.line(out.say(&message!("lint-cli-no-effect")));
        }
        for effect in effects {
            let [before, after] = [effect.before, effect.after].map(|standing| standing_text(out, standing));
            out.line(out.say(&message!("lint-cli-effect", target = effect.target, before = before, after = after)));
        }
    }

    fn remark(&mut self, out: Output, summary: &mut Summary, Remark { finding, rewrite }: Remark) {
        summary.errors += usize::from(finding.is_error());
        summary.warnings += usize::from(finding.severity == Severity::Warning);
        if !out.json {
            let basis = finding.basis.map(|basis| out.say(&message!("lint-basis", basis = basis.name())));
            out.line(out.finding_text(&finding) + &basis.map(|basis| format!(" [{basis}]")).unwrap_or_default());
            if let Some(rewrite) = &rewrite {
                let label = out.say(&message!("lint-cli-rewrite", safe = rewrite.safe));
                out.line(format!("  {label} {}", out.say(&rewrite.message)));
            }
        } else if self.findings.len() < MOST_FINDINGS {
            self.findings.push(Reported { finding, rewrite });
        } else {
            self.findings_left_out += 1;
        }
    }
}
