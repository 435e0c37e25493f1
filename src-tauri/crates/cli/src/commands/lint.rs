use serde::Serialize;
use serde_json::json;
use tooldesk_core::{
    Finding, Result, Severity,
    diff::{DiffKind, DiffLine},
    lint::{Fix, Remark, Rewrite, Target, Verdict},
    message,
    model::{Tool, Toolset},
    platforms::PlatformId,
};
use tooldesk_engine::schemas::fix_schema;

use crate::{Exit, context::Context, output::Output, select::FileArg};

/// Check tools against their platform and against model vendors' rules
///
/// Without --target, every verdict is given and only the toolset's own platform decides the exit code.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tooldesk lint shop\n  tooldesk lint shop/find_customer --target openai-strict\n  tooldesk lint --file shop.json --target anthropic,gemini --json"
)]
pub struct Args {
    #[arg(value_name = "TOOLSET[/TOOL]")]
    path: Option<String>,
    /// Judge by these only, and show their fixes: openai, openai-strict, anthropic, gemini, mcp, or a platform
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    target: Vec<String>,
    #[command(flatten)]
    file: FileArg,
}

enum Judge {
    Platform(Box<Toolset>),
    Vendor(Target),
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
    rewrite: Option<Rewrite>,
}

#[derive(Serialize)]
struct Summary {
    target: &'static str,
    /// Its errors make the exit code 1.
    decides: bool,
    ok: bool,
    errors: usize,
    warnings: usize,
}

#[derive(Default, Serialize)]
struct Report {
    findings: Vec<Reported>,
    verdicts: Vec<Summary>,
    fixes: Vec<serde_json::Value>,
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let out = context.out;
    let (source, only) = args.file.toolset_or_tool(context, args.path.as_deref())?;
    let (toolset, tools) = (source.toolset(), only.map_or_else(|| source.tools(), |tool| Ok(vec![tool]))?);
    let tools: Vec<_> = tools.iter().map(|open| open.tool()).collect();
    let judges = match args.target.is_empty() {
        true => {
            [Judge::Platform(Box::new(toolset.clone()))].into_iter().chain(Target::ALL.map(Judge::Vendor)).collect()
        }
        false => args.target.iter().map(|name| Judge::named(name, toolset)).collect::<Result<Vec<_>>>()?,
    };

    let mut report = Report::default();
    for (index, judge) in judges.iter().enumerate() {
        report.add(out, judge, &tools, index == 0 || !args.target.is_empty());
    }
    let row = |summary: &Summary| {
        let verdict =
            message!("lint-cli-verdict", ok = summary.ok, errors = summary.errors, warnings = summary.warnings);
        vec![summary.target.to_owned(), out.say(&verdict)]
    };
    out.table(&report.verdicts.iter().map(row).collect::<Vec<_>>());
    if !out.json && report.verdicts.iter().any(|summary| !summary.ok && !summary.decides) {
        out.note(&message!("lint-cli-only-own", platform = toolset.platform.name()));
    }
    let ok = report.verdicts.iter().all(|summary| summary.ok || !summary.decides);
    out.result(&json!({"ok": ok, "findings": report.findings, "verdicts": report.verdicts, "fixes": report.fixes}));
    Ok(if ok { Exit::Success } else { Exit::Failed })
}

impl Report {
    fn add(&mut self, out: Output, judge: &Judge, tools: &[&Tool], decides: bool) {
        let first = self.findings.len();
        let target = match judge {
            Judge::Vendor(target) => target.name(),
            Judge::Platform(toolset) => {
                let named = |finding| Finding { target: Some(toolset.platform.name().to_owned()), ..finding };
                toolset.rules().check_toolset(toolset).into_iter().for_each(|it| self.remark(out, named(it).into()));
                toolset.platform.name()
            }
        };
        for tool in tools {
            let verdict = match judge {
                Judge::Platform(toolset) => Verdict::of_platform(toolset, tool),
                Judge::Vendor(target) => Verdict::of_target(*target, tool),
            };
            let fix = (decides && verdict.remarks.iter().any(Remark::is_fixable))
                .then_some(Fix { target: verdict.target, finding: None });
            verdict.remarks.into_iter().for_each(|remark| self.remark(out, remark));
            if let Some(fixed) = fix.and_then(|fix| fix_schema(&tool.input_schema, &fix).ok()) {
                let diff = unified(&fixed.diff);
                out.line(format!("{}\n{diff}", out.say(&message!("lint-cli-diff", tool = tool.name, target = target))));
                self.fixes.push(json!({"tool": tool.name, "target": target, "diff": diff}));
            }
        }
        let added = &self.findings[first..];
        let count = |severity| added.iter().filter(|reported| reported.finding.severity == severity).count();
        let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
        self.verdicts.push(Summary { target, decides, ok: errors == 0, errors, warnings });
        if !added.is_empty() {
            out.line("");
        }
    }

    fn remark(&mut self, out: Output, Remark { finding, rewrite }: Remark) {
        if !out.json {
            out.line(out.finding_text(&finding));
            if let Some(rewrite) = &rewrite {
                let label = out.say(&message!("lint-cli-rewrite", safe = rewrite.safe));
                out.line(format!("  {label} {}", out.say(&rewrite.message)));
            }
        }
        self.findings.push(Reported { finding, rewrite });
    }
}

fn unified(lines: &[DiffLine]) -> String {
    let line = |line: &DiffLine| match line.kind {
        DiffKind::Same => format!("  {}", line.text),
        DiffKind::Added => format!("+ {}", line.text),
        DiffKind::Removed => format!("- {}", line.text),
    };
    lines.iter().map(line).collect::<Vec<_>>().join("\n")
}
