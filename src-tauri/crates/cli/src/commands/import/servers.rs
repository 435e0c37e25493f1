//! What `tooldesk import` prints for the servers of a client's configuration.

use tooldesk_core::{
    Finding,
    import::{ImportChange, ValueFate},
    message,
    programs::quote,
};
use tooldesk_engine::transfer::{FoundCredential, ImportReport, ServerRow};

use super::{print_credentials, print_diff, print_skipped};
use crate::output::Output;

pub fn print(out: Output, reports: &[ImportReport], prune: bool, dry_run: bool) {
    let servers: Vec<_> = reports.iter().filter_map(|report| Some((report, report.server.as_ref()?))).collect();
    if out.json || servers.is_empty() {
        return;
    }
    let row = |(report, server): &(&ImportReport, &ServerRow)| {
        let change = match server.change {
            ImportChange::New | ImportChange::Restored => message!("formats-cli-new"),
            ImportChange::Changed => message!("formats-cli-changed"),
            ImportChange::Unchanged => message!("source-cli-unchanged"),
            ImportChange::LeftOut => message!("source-cli-left-out"),
        };
        vec![out.say(&change), report.toolset.clone(), server.address.clone()]
    };
    out.table(&servers.iter().map(row).collect::<Vec<_>>());
    let taken: Vec<_> = servers.iter().filter(|(_, server)| server.change != ImportChange::LeftOut).collect();
    taken.iter().for_each(|(report, _)| print_diff(out, &report.toolset, &report.settings_diff));
    let credentials = taken.iter().flat_map(|(report, _)| {
        report.credentials.iter().map(|it| FoundCredential { tools: vec![report.toolset.clone()], ..it.clone() })
    });
    let still_matters = |it: &FoundCredential| {
        it.value.fate != ValueFate::Unset
            || taken.iter().any(|(report, server)| report.toolset == it.tools[0] && !server.unset.is_empty())
    };
    print_credentials(out, &credentials.filter(still_matters).collect::<Vec<_>>());

    for (report, server) in &servers {
        print_skipped(out, &report.skipped);
        out.findings(&report.findings);
        if server.change == ImportChange::LeftOut {
            server.is_disabled.then(|| out.note(&message!("servers-cli-disabled", server = quote(&server.key))));
            continue;
        }
        let of_server = |finding: &Finding| finding.clone().for_tool(&report.toolset);
        out.findings(&server.findings.iter().map(of_server).collect::<Vec<_>>());
        report.doubt.iter().filter(|_| dry_run).for_each(|doubt| out.note(doubt));
    }
    let count = |change| servers.iter().filter(|(_, server)| server.change == change).count();
    out.line(out.say(&message!(
        "servers-cli-summary",
        new = count(ImportChange::New),
        changed = count(ImportChange::Changed),
        unchanged = count(ImportChange::Unchanged),
        skipped = servers.iter().map(|(report, _)| report.skipped.len()).sum::<usize>(),
    )));
    if prune {
        out.note(&message!("servers-cli-no-pruning"));
    }
    if dry_run {
        return out.note(&message!("formats-cli-nothing-written"));
    }
    let steps: Vec<_> = taken.iter().flat_map(|(report, server)| next_steps(&report.toolset, server)).collect();
    if !steps.is_empty() {
        out.line(format!("\n{}", out.say(&message!("servers-cli-next"))));
        steps.iter().for_each(|step| out.line(format!("  {step}")));
    }
}

fn next_steps(toolset: &str, server: &ServerRow) -> Vec<String> {
    let toolset = quote(toolset);
    let set = |name: &Option<String>| match name {
        Some(name) => format!("tooldesk secret set {toolset} --private {}", quote(name)),
        None => format!("tooldesk secret set {toolset}"),
    };
    let must_sync = server.needs_sync || server.change == ImportChange::Changed;
    server.unset.iter().map(set).chain(must_sync.then(|| format!("tooldesk sync {toolset}"))).collect()
}
