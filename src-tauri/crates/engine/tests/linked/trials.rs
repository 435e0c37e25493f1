//! Trials through everything that can happen to a toolset, linked or not.

use tooldesk_core::{
    formats::{Format, toolset_file},
    merge::FieldChangeKind,
    model::{ExpectedTool, Secret, Trial, TrialExpect},
};
use tooldesk_engine::{
    Source, Words,
    transfer::{ImportInput, ImportOptions, ImportPick, ImportReport, as_text},
};
use tooldesk_vault::{Backup, HasVault, NameClash};

use super::*;

const TRIALS: &str = "\
trials:
  # The usual question.
  - {prompt: 'Where is order 7?', expect: {tool: find, arguments: {id: 12345678901234567890.10}}}
  - prompt: I want my money back
    expect:
      tool: refund # Not find.
  - {prompt: Thanks}
";

fn shop() -> String {
    format!("{SHOP}{TRIALS}")
}

fn expecting(tool: &str, prompt: &str) -> Trial {
    let expect = TrialExpect { tool: Some(ExpectedTool { id: None, name: tool.into() }), arguments: None };
    Trial { prompt: prompt.into(), expect, ..Trial::default() }
}

/// Each trial's tool, or the code of its problem.
fn states(source: &Source) -> Vec<String> {
    let all = source.trials().unwrap().into_iter();
    all.map(|it| it.problem.map_or(it.trial.tool_name().unwrap_or("none").into(), |it| it.code.into())).collect()
}

impl Bench {
    async fn imported(text: &str) -> Self {
        let bench = Self::new(text).await;
        bench.desk.unlink(bench.id).unwrap();
        bench
    }

    async fn import(&self, options: ImportOptions, only: Option<&str>) -> ImportReport {
        let input = ImportInput::Paths { paths: vec![self.path.clone()] };
        let loaded = self.desk.load(input, None, &options.credentials).unwrap();
        let pick = ImportPick { keys: only.map(|key| vec![vec![key.to_owned()]]), ..ImportPick::default() };
        self.desk.import(&Job::unattended(), loaded, &options, pick, false).await.unwrap().remove(0)
    }

    fn source(&self) -> Source {
        self.desk.source(self.id).unwrap()
    }

    fn trials(&self) -> Vec<Trial> {
        self.source().trials().unwrap().into_iter().map(|open| open.trial).collect()
    }

    fn uids(&self) -> Vec<String> {
        self.trials().into_iter().map(|trial| trial.uid).collect()
    }

    fn change_trial(&self, index: usize, change: impl FnOnce(&mut Trial)) {
        let old = self.trials().remove(index);
        let mut new = old.clone();
        change(&mut new);
        self.desk.save_trial(self.id, Some(&old), new).unwrap();
    }
}

#[tokio::test]
async fn a_linked_file_changes_by_the_lines_of_one_trial() {
    let bench = Bench::new(&shop()).await;
    let uids = bench.uids();
    bench.change_trial(1, |trial| trial.share = 0.8);
    assert_eq!(bench.text(), shop().replace("# Not find.\n", "# Not find.\n    share: 0.8\n"));
    bench.change_trial(1, |trial| (trial.share, trial.prompt) = (1.0, "Refund me".into()));
    let reworded = shop().replace("I want my money back", "Refund me");
    assert_eq!(bench.text(), reworded);

    bench.desk.delete_trial(bench.id, &uids[2]).unwrap();
    assert_eq!(bench.text(), reworded.replace("  - {prompt: Thanks}\n", ""));
    bench.desk.restore_trial(bench.id, &uids[2]).unwrap();
    bench.write(&format!("{}# The end.\n", bench.text()));
    assert_eq!(bench.uids(), uids);

    let bare = Bench::new(SHOP).await;
    let added = bare.desk.save_trial(bare.id, None, expecting("find", "Find it")).unwrap();
    assert!(bare.text().strip_prefix(SHOP).unwrap().starts_with("trials:\n"), "{}", bare.text());
    assert_eq!(states(&Source::open_file(&bare.path).unwrap()), ["find"]);
    bare.desk.delete_trial(bare.id, &added.uid).unwrap();
    assert_eq!(bare.text(), SHOP);
}

#[tokio::test]
async fn a_trial_follows_its_tool_through_each_kind_of_rename() {
    let bench = Bench::new(&shop()).await;
    let (uids, id) = (bench.uids(), bench.tool("find").id);
    bench.save("find", |tool| tool.name = "lookup".into()).unwrap();
    assert!(bench.text().ends_with(&TRIALS.replace("tool: find", "tool: lookup")), "{}", bench.text());

    // By hand, with the trial left as it was. The file's next change must not lose it either.
    bench.replace("name: lookup", "name: locate");
    assert_eq!(states(&bench.source()), ["locate", "refund", "none"]);
    let is_stale = || bench.source().trial_findings().unwrap().iter().any(|it| it.message.code == "trial-tool-renamed");
    assert!(is_stale());
    bench.replace("Thanks", "Thank you");
    assert!(is_stale());
    assert_eq!((bench.trials()[0].tool_id(), bench.uids()), (Some(id), uids));

    bench.replace("tool: lookup", "tool: find");
    assert!(!is_stale());
    assert_eq!(states(&Source::open_file(&bench.path).unwrap()), ["locate", "refund", "none"]);
}

#[tokio::test]
async fn expected_arguments_keep_their_digits_and_follow_a_renamed_parameter() {
    let bench = Bench::new(&shop()).await;
    let schema = |name| format!(r#"{{"type": "object", "properties": {{"{name}": {{"type": "number"}}}}}}"#);
    bench.save("find", |tool| tool.input_schema = schema("id").as_str().into()).unwrap();
    bench.save("find", |tool| tool.input_schema = schema("number").as_str().into()).unwrap();
    assert_eq!(bench.trials()[0].expect.arguments, Some(r#"{"number":12345678901234567890.10}"#.into()));
    assert!(bench.text().contains("arguments: {number: 12345678901234567890.10}"), "{}", bench.text());
}

#[tokio::test]
async fn a_trial_whose_tool_is_out_of_reach_says_why() {
    let bench = Bench::imported(&shop()).await;
    let (first, id) = (|| states(&bench.source()).remove(0), bench.tool("find").id);
    bench.desk.set_enabled(&[id], false).unwrap();
    assert_eq!(first(), "trial-tool-unseen");
    bench.desk.set_enabled(&[id], true).unwrap();

    bench.desk.delete_tools(&[id]).unwrap();
    let namesake = ToolSave { toolset: bench.id, id: None, version: None, tool: Tool::named("find"), secrets: vec![] };
    bench.desk.save_tool(namesake).unwrap();
    assert_eq!(first(), "trial-tool-deleted");
    let export = bench.source().export(Format::Tooldesk, true).unwrap();
    assert!(export.findings.iter().any(|it| it.message.code == "trial-not-exported"));
    assert_eq!(toolset_file::read(&as_text(export.output, Words::ENGLISH)).unwrap().trials.len(), 2);
    bench.change_trial(0, |trial| trial.share = 0.5);

    assert_eq!(bench.desk.undelete_tools(&[id]).unwrap(), [first()]);
    assert_ne!(first(), "find");
    bench.desk.delete_tools(&[id]).unwrap();
    bench.desk.vault().unwrap().expire_deleted(i64::MAX).unwrap();
    assert_eq!(first(), "trial-tool-destroyed");
}

#[tokio::test]
async fn a_linked_file_keeps_the_trial_of_a_deleted_tool() {
    let bench = Bench::new(&shop()).await;
    let id = bench.tool("find").id;
    bench.desk.delete_tools(&[id]).unwrap();
    assert!(bench.text().ends_with(TRIALS));
    bench.replace("Thanks", "Thank you");
    assert_eq!(states(&bench.source())[0], "trial-tool-deleted");
    let findings = Source::open_file(&bench.path).unwrap().trial_findings().unwrap();
    assert!(findings[0].is_error() && findings[0].message.args["tool"] == "find", "{findings:?}");
    bench.desk.undelete_tools(&[id]).unwrap();
    assert_eq!(states(&bench.source())[0], "find");
}

#[tokio::test]
async fn a_trial_has_its_id_again_when_its_branch_comes_back() {
    let bench = Bench::new(&shop()).await;
    bench.change_trial(1, |trial| trial.prompt = "Refund me".into());
    let uids = bench.uids();
    bench.branch(|text| text[..text.find("trials:").unwrap()].to_owned());
    bench.checkout("other");
    assert_eq!(bench.trials(), []);
    bench.checkout("main");
    assert_eq!(bench.uids(), uids);
}

#[tokio::test]
async fn a_repeated_command_changes_nothing_and_a_stale_one_is_refused() {
    let bench = Bench::imported(&shop()).await;
    let (desk, id, opened) = (&bench.desk, bench.id, bench.desk.vault().unwrap().toolset(bench.id).unwrap());
    let [added, again] = [(); 2].map(|()| desk.save_trial(id, None, expecting("find", "Find it")).unwrap());
    assert_eq!((&added, bench.trials().len()), (&again, 4));

    let changed = Trial { share: 0.5, ..added.clone() };
    (0..2).for_each(|_| assert_eq!(desk.save_trial(id, Some(&added), changed.clone()).unwrap(), changed));
    let stale = desk.save_trial(id, Some(&added), Trial { share: 0.9, ..added.clone() });
    assert_eq!(stale.unwrap_err().code(), "trial-changed");

    let all = bench.trials();
    (0..2).for_each(|_| desk.delete_trial(id, &all[1].uid).unwrap());
    assert_eq!(bench.trials().len(), 3);
    (0..2).for_each(|_| desk.restore_trial(id, &all[1].uid).unwrap());

    let draft = Toolset { base_url: "https://api.example.com/v2".into(), ..opened.toolset };
    desk.save_toolset(id, Some(opened.version), draft, Vec::new()).unwrap();
    assert_eq!(bench.trials(), all);

    let unknown = desk.save_trial(id, None, expecting("fnid", "Find it")).unwrap_err();
    assert_eq!((unknown.code(), unknown.field.as_deref()), ("trial-tool-unknown", Some("expect.tool")));
    bench.set_key();
    let leak = desk.save_trial(id, None, expecting("find", "Use canary-of-the-toolset"));
    assert_eq!(leak.unwrap_err().code(), "trial-secret");
}

#[tokio::test]
async fn an_import_merges_trial_by_trial() {
    let bench = Bench::imported(&shop()).await;
    let uids = bench.uids();
    assert!(!bench.import(ImportOptions::default(), None).await.has_news());

    bench.save("find", |tool| tool.name = "lookup".into()).unwrap();
    bench.change_trial(0, |trial| trial.share = 0.6);
    bench.change_trial(1, |trial| trial.share = 0.7);
    bench.desk.delete_trial(bench.id, &uids[2]).unwrap();
    bench.desk.save_trial(bench.id, None, expecting("refund", "Mine")).unwrap();
    bench.replace("Where is order 7?", "Where is order 8?");
    bench.replace("# Not find.\n", "\n    share: 0.9\n  - {prompt: Theirs, expect: {tool: find}}\n");
    let shown = || Vec::from_iter(bench.trials().iter().map(|it| format!("{} {}", it.prompt, it.share)));

    let report = bench.import(ImportOptions::default(), None).await;
    let conflicts = Vec::from_iter(report.settings.iter().filter(|it| it.kind == FieldChangeKind::Conflict));
    assert_eq!(Vec::from_iter(conflicts.iter().map(|it| it.place())), ["trials.I want my money back.share"]);
    assert_eq!(shown(), ["Where is order 8? 0.6", "I want my money back 0.7", "Mine 1", "Theirs 1"]);
    assert_eq!(states(&bench.source()), ["lookup", "refund", "refund", "lookup"]);

    bench.import(ImportOptions { theirs: true, ..ImportOptions::default() }, None).await;
    let mut all = shown();
    all.sort();
    assert_eq!(all, ["I want my money back 0.9", "Mine 1", "Thanks 1", "Theirs 1", "Where is order 8? 1"]);

    bench.import(ImportOptions { prune: true, ..ImportOptions::default() }, None).await;
    assert_eq!(shown(), ["Where is order 8? 1", "I want my money back 0.9", "Theirs 1", "Thanks 1"]);
    assert_eq!([0, 1, 3].map(|index| bench.uids().remove(index))[..], uids);

    bench.replace("  - {prompt: Thanks}\n", "");
    bench.import(ImportOptions::default(), None).await;
    assert_eq!(bench.trials().len(), 3);
}

#[tokio::test]
async fn a_trial_is_imported_with_its_tool_or_reported() {
    let bench = Bench::imported(SHOP).await;
    bench.write(&format!("{}  - {{prompt: Slip, expect: {{tool: fnid}}}}\n", shop()));
    let into_copy = || ImportOptions { into: Some("copy".into()), ..ImportOptions::default() };
    let report = bench.import(into_copy(), Some("refund")).await;
    assert_eq!((&*report.skipped[0].name, &*report.skipped[0].reason.code), ("trials[3]", "trial-tool-unknown"));
    assert!(report.findings.iter().any(|it| it.message.code == "trials-left-out"));
    let copy = bench.desk.source_named("copy").unwrap();
    assert_eq!(states(&copy), ["refund", "none"]);

    bench.import(into_copy(), Some("find")).await;
    assert_eq!(states(&copy), ["find", "refund", "none"]);
    assert_eq!(copy.trials().unwrap()[0].trial.tool_id(), copy.tool("find").unwrap().id);
    let export = copy.export(Format::Openai, false).unwrap();
    assert!(export.findings.iter().any(|it| it.message.code == "trials-not-carried"));
}

#[tokio::test]
async fn a_restored_copy_has_the_trials_with_its_own_tools() {
    let bench = Bench::imported(&shop()).await;
    bench.desk.delete_tools(&[bench.tool("refund").id]).unwrap();
    let (vault, path, passphrase) =
        (bench.desk.vault().unwrap(), bench.root.path().join("backup"), Secret::from("a backup's passphrase"));
    vault.back_up(&path, &passphrase, None, &|_| Ok(())).unwrap();
    let backup = Backup::open(&path, &passphrase, &|_| Ok(())).unwrap();
    let copy = bench.desk.source(vault.restore(backup, NameClash::KeepBoth, &|_| Ok(())).unwrap()[0]).unwrap();

    bench.save("find", |tool| tool.name = "lookup".into()).unwrap();
    assert_eq!(states(&copy), ["find", "trial-tool-deleted", "none"]);
    assert_eq!(Vec::from_iter(copy.trials().unwrap().into_iter().map(|it| it.trial.uid)), bench.uids());
}

#[test]
fn a_bad_trial_is_refused_with_its_line() {
    let line = shop().lines().count() as u32 + 1;
    for (trial, code) in [
        ("{prompt: a, expect: {tol: find}}", "formats-unknown-key"),
        ("{prompt: a, tool: find}", "formats-unknown-key"),
        ("{expect: {tool: find}}", "formats-key-missing"),
        ("{prompt: ' '}", "trial-prompt-missing"),
        ("{prompt: a, share: 0}", "trial-share"),
        ("{prompt: a, share: 80}", "trial-share"),
        ("{prompt: a, share: 80%}", "trial-share"),
        ("{prompt: a, expect: {tool: ''}}", "trial-tool-blank"),
        ("{prompt: a, expect: {arguments: {id: 1}}}", "trial-arguments-without-tool"),
        ("{prompt: a, expect: {tool: find, arguments: [1]}}", "json-not-object"),
        ("Hello", "formats-wrong-type"),
    ] {
        let error = toolset_file::read(&format!("{}  - {trial}\n", shop())).unwrap_err();
        assert_eq!((error.code(), error.line()), (code, Some(line)), "{trial}");
    }
}

#[tokio::test]
async fn a_prompt_is_never_expanded() {
    let text = format!("{SHOP}variables: {{order: A-1}}\ntrials: [{{prompt: 'Find {{{{order}}}}'}}]\n");
    let bench = Bench::new(&text).await;
    assert_eq!(bench.trials()[0].prompt, "Find {{order}}");
    assert_eq!(bench.source().trial_findings().unwrap()[0].message.code, "trial-variable");
}

#[tokio::test]
async fn lint_names_the_expected_arguments_that_no_model_could_give() {
    let text = "\
tooldesk: 1
name: shop
platform: http
base_url: https://api.example.com
tools:
  - {name: any, url: /any}
  - name: find
    url: /find
    input_schema: {type: object, properties: {id: {type: string}, a/b: {enum: [1]}}, required: [id, a/b]}
trials:
  - {prompt: fits, expect: {tool: find, arguments: {id: '7'}}}
  - {prompt: free, expect: {tool: any, arguments: {id: 7}}}
  - {prompt: unfit, expect: {tool: find, arguments: {id: 7, idd: '7', a/b: 2}}}
";
    let findings = Bench::new(text).await.source().trial_findings().unwrap();
    let found = findings.iter().map(|it| format!("{} {}", it.message.code, it.message.args["name"]));
    let expected = ["trial-argument-refused id", "trial-argument-unknown idd", "trial-argument-refused a/b"];
    assert_eq!(Vec::from_iter(found), expected);
}

#[tokio::test]
async fn nothing_quotes_a_prompt_that_holds_a_secret() {
    let trial = "{prompt: 'canary-of-the-toolset {{order}}', expect: {tool: find}}";
    let bench = Bench::imported(&format!("{SHOP}variables: {{order: A-1}}\ntrials: [{trial}]\n")).await;
    bench.set_key();
    let findings = bench.source().trial_findings().unwrap();
    assert_eq!(Vec::from_iter(findings.iter().map(|it| &*it.message.code)), ["trial-secret"]);
    bench.desk.delete_tools(&[bench.tool("find").id]).unwrap();
    let findings = bench.source().export(Format::Tooldesk, true).unwrap().findings;
    assert!(!findings.is_empty() && !format!("{findings:?}").contains("canary"), "{findings:?}");
}

#[test]
fn a_share_is_met_exactly() {
    let passes = |share, right, judged| Trial { share, ..Trial::default() }.passes(right, judged);
    assert!((1..=100).all(|right| passes(format!("{right}e-2").parse().unwrap(), right, 100)));
    assert!(passes(0.8, 4, 5) && !passes(0.8, 3, 4) && !passes(1.0, 99, 100) && !passes(0.1, 0, 0));
}
