//! The order of cases, and what is suggested from a result.

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};
use tooldesk_core::{
    cases::{CasePlan, CaseReport, Dropped, PickedFor, Queue, Taken},
    diff,
    grade::Grade,
    json::JsonText,
    message,
    model::{
        Block, Call, CallResult, Case, Exchange, Expect, Outcome, Run, RunState, ShownReply, Tool, ToolEntry, Toolset,
    },
    variables::Scope,
    wire::{HIDDEN, Masker},
};

/// Case `n` captures `vn`, and uses the values of the cases that `needs[n]` lists.
fn plan(needs: &[Vec<usize>], is_chosen: impl Fn(usize) -> bool) -> CasePlan {
    let case = |(index, needs): (usize, &Vec<usize>)| Case {
        name: index.to_string(),
        arguments: JsonText::compact(&json!({"ids": Vec::from_iter(needs.iter().map(|it| format!("{{{{v{it}}}}}")))})),
        capture: [(format!("v{index}"), String::new())].into(),
        ..Case::default()
    };
    let entry = ToolEntry { cases: needs.iter().enumerate().map(case).collect(), ..Tool::named("t").into() };
    let toolset = Toolset::default();
    CasePlan::new(Scope::anywhere(&toolset), &[&entry], |_, case| is_chosen(case.name.parse().unwrap()))
}

fn run(model_text: &str, blocks: Vec<Block>, body: &str) -> Run {
    let reply = json!({"status": 200, "reason": "OK", "headers": [], "body": body, "size": body.len()});
    let exchange = Exchange {
        started_at: 0,
        request: serde_json::from_value(json!({"method": "GET", "url": [], "headers": [], "body": []})).unwrap(),
        signature: None,
        outcome: Outcome::Replied { reply: serde_json::from_value::<ShownReply>(reply).unwrap() },
        timings: Default::default(),
    };
    let result = Some(CallResult { blocks, ..CallResult::success(model_text) });
    let call = Call { id: String::new(), tool: "create_order".into(), arguments: JsonText::default(), result };
    Run { state: RunState::Succeeded, calls: vec![call], exchanges: vec![exchange], ..Run::default() }
}

fn plain(text: &str) -> Run {
    run(text, Vec::new(), text)
}

fn judged(expect: &Expect, run: &Run) -> CaseReport {
    let mut report = CaseReport::skipped("t", None, 0, &Case::default(), message!("proof-case-not-run"));
    report.judge(expect, &Taken::default(), run, &Masker::default());
    report
}

fn with_schema(schema: Value) -> Expect {
    Expect { schema: Some(JsonText::compact(&schema)), ..Expect::default() }
}

fn any_json() -> impl Strategy<Value = Value> {
    let leaves = ["null", "true", "1", "1.10", "9007199254740993", "\"\"", "\"{{v}}\"", "\"2026-01-01\""];
    let keys = ["id", "a/b", "~0", "$ref", "type", "properties", "17", "{{v}}", "", "имя"];
    let leaf = prop::sample::select(leaves.to_vec()).prop_map(|text| serde_json::from_str(text).unwrap());
    leaf.prop_recursive(6, 60, 5, move |inner| {
        let members = vec((prop::sample::select(keys.to_vec()), inner.clone()), 0..5);
        prop_oneof![vec(inner, 0..4).prop_map(Value::from), members.prop_map(Value::from_iter)]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(17), cases: 300, ..ProptestConfig::default() })]

    #[test]
    fn a_chosen_case_runs_after_all_that_it_needs_or_not_at_all(
        rows in vec((vec(0..12_usize, 0..3), any::<bool>(), prop::bool::weighted(0.2)), 12),
        rank in Just(Vec::from_iter(0..12)).prop_shuffle(),
    ) {
        let earlier = |at: usize| Vec::from_iter(rows[at].0.iter().copied().filter(|need| rank[*need] < rank[at]));
        let needs = Vec::from_iter((0..12).map(earlier));
        let plan = plan(&needs, |at| rows[at].1);
        prop_assert!(plan.problems.is_empty());
        let (mut queue, mut passed, mut ended) = (Queue::new(&plan.steps), Vec::new(), Vec::new());
        while let Some(step) = queue.start() {
            let case = plan.steps[step].case;
            prop_assert!(needs[case].iter().all(|need| passed.contains(need)));
            prop_assert!(rows[case].1 || plan.steps.iter().any(|it| needs[it.case].contains(&case) && !ended.contains(&it.case)));
            ended.push(case);
            if !rows[case].2 {
                passed.push(case);
                queue.pass(step);
                continue;
            }
            for dropped in queue.fail(step) {
                let (Dropped::Lacking { step, .. } | Dropped::Unwanted { step }) = dropped;
                ended.push(plan.steps[step].case);
            }
        }
        fn can_pass(at: usize, needs: &[Vec<usize>], fails: &dyn Fn(usize) -> bool) -> bool {
            !fails(at) && needs[at].iter().all(|need| can_pass(*need, needs, fails))
        }
        for chosen in (0..12).filter(|at| rows[*at].1) {
            prop_assert_eq!(passed.contains(&chosen), can_pass(chosen, &needs, &|at| rows[at].2));
        }
        ended.sort_unstable();
        prop_assert_eq!(ended, Vec::from_iter(plan.steps.iter().map(|step| step.case)));
    }

    #[test]
    fn a_result_passes_what_is_suggested_from_it(result in any_json()) {
        let run = plain(&result.to_string());
        let case = Case { expect: Expect::suggested(&run), ..Case::default() };
        prop_assert!(case.check().is_ok() && !case.has_braces());
        prop_assert_eq!(case.expect.schema.is_some(), result.is_object() || result.is_array());
        prop_assert_eq!(judged(&case.expect, &run).reasons, []);
    }
}

#[test]
fn a_long_chain_needs_no_deep_stack_and_a_cycle_names_only_its_own_cases() {
    let chain = Vec::from_iter((0..20_000).map(|at| Vec::from_iter((at < 19_999).then_some(at + 1))));
    let long = plan(&chain, |at| at == 0);
    let mut queue = Queue::new(&long.steps);
    assert_eq!((queue.start(), queue.fail(19_999).len()), (Some(19_999), 19_999));

    let needs = [vec![1], vec![2], vec![1], vec![], vec![4]];
    let problems = plan(&needs, |_| true).problems;
    assert_eq!(problems[0].message.args["cases"], "t: 1 → t: 2 → t: 1");
    assert_eq!((problems.len(), problems[1].code()), (2, "proof-capture-own"));
    assert!(plan(&needs, |at| at == 3).problems.is_empty());
}

#[test]
fn a_suggested_schema_holds_for_the_next_reply_and_not_for_a_broken_one() {
    let first = json!({"id": 7, "note": null, "tags": [], "pin": HIDDEN, "by_day": {"2026-01-01": 1}, "rows": [{"a": 1, "b": 2}, {"a": 2}]});
    let expect = Expect::suggested(&plain(&first.to_string()));
    let next = json!({"id": 7.5, "note": "x", "tags": [1], "pin": 1234, "by_day": {}, "rows": [{"a": 3}], "new": true});
    assert_eq!((expect.status, judged(&expect, &plain(&next.to_string())).result), (Some(200), Grade::Pass));
    let broken = json!({"id": "7", "tags": [], "pin": 1, "by_day": {}, "rows": [{"b": 1}]});
    let reasons = judged(&expect, &plain(&broken.to_string())).reasons;
    let mut places = Vec::from_iter(reasons.iter().map(|reason| reason.args["pointer"].as_str()));
    places.sort_unstable();
    assert_eq!(places, ["/id", "/rows/0/a"]);
}

#[test]
fn a_schema_gets_the_structure_of_a_result_and_plain_text_only_if_it_asks() {
    let required = with_schema(json!({"required": ["id"]}));
    let structured = run("Order 7", vec![Block::Structured { json: r#"{"id":7}"#.into() }], "data: {}");
    assert_eq!(judged(&required, &structured).result, Grade::Pass);
    assert_eq!(judged(&required, &plain("<html>")).reasons[0].code, "proof-unmet-not-json");
    assert_eq!(judged(&required, &run("oops", Vec::new(), r#"{"content":"oops"}"#)).result, Grade::Fail);
    let digits = with_schema(json!({"type": "string", "pattern": "^[0-9]+$"}));
    assert_eq!([plain("123"), plain("12a")].map(|run| judged(&digits, &run).result), [Grade::Pass, Grade::Fail]);

    let referring = with_schema(json!({"properties": {"a/b": {"$ref": "#/$defs/n"}}, "$defs": {"n": {"maximum": 3}}}));
    let report = judged(&referring, &plain(r#"{"a/b":4}"#));
    assert_eq!(diff::unified(&report.diff), "- /a~1b: {\"maximum\":3}\n+ /a~1b: 4");
}

#[test]
fn a_diff_shows_only_what_differs() {
    let json = [("/order".to_owned(), r#"{"total":1.1,"state":"paid","id":1}"#.into())].into();
    let report =
        judged(&Expect { json, ..Expect::default() }, &plain(r#"{"order":{"id":1,"state":"new","total":1.10}}"#));
    let shown = diff::unified(&report.diff);
    let changed = Vec::from_iter(shown.lines().filter(|line| !line.starts_with(' ')));
    assert_eq!(changed, [r#"-   "state": "paid","#, r#"+   "state": "new","#]);
}

#[test]
fn a_picked_value_that_was_sent_for_a_name_is_expected_by_that_name() {
    let result = r#"{"id":7,"greeting":"Hello {{order}}"}"#;
    let (mut run, mut case) = (plain(result), Case { arguments: r#"{"id":"{{order}}"}"#.into(), ..Case::default() });
    run.calls[0].arguments = r#"{"id":7}"#.into();
    let mut pick = |pointer| case.add_picked(PickedFor::Expectation, (&run, result, pointer), |name| name == "order");
    assert_eq!(pick("/greeting").unwrap_err().code(), "proof-pick-named");
    pick("/id").unwrap();
    assert_eq!(case.expect.json["/id"].as_str(), r#""{{order}}""#);
}

#[test]
fn a_picked_value_is_one_that_the_case_will_see() {
    let result = format!(r#"{{"id":9007199254740993,"status":"new","a/b":{{"~":1.10}},"key":"{HIDDEN}"}}"#);
    let body = format!(r#"{{"status":"ok","trace":5,"output":{result}}}"#);
    let (run, mut case) = (run(&result, Vec::new(), &body), Case::default());
    let mut pick = |picked, text: &str, pointer| {
        case.add_picked(picked, (&run, text, pointer), |name| name == "key").map_err(|error| error.code().to_owned())
    };
    for (text, pointer) in [(&result, "/id"), (&result, "/a~1b/~0"), (&body, "/trace"), (&body, "/output/status")] {
        pick(PickedFor::Expectation, text, pointer).unwrap();
    }
    assert_eq!(pick(PickedFor::Expectation, &body, "/status").unwrap_err(), "proof-pick-shadowed");
    assert_eq!(pick(PickedFor::Expectation, &result, "/key").unwrap_err(), "proof-pick-secret");
    assert_eq!(pick(PickedFor::Capture, r#"{"meta":1}"#, "/meta").unwrap_err(), "proof-pick-unseen");
    ["/id", "/key", "/id"].into_iter().for_each(|pointer| pick(PickedFor::Capture, &result, pointer).unwrap());
    assert_eq!(Vec::from_iter(case.capture.keys()), ["order_id", "key_2"]);
    assert_eq!(
        Vec::from_iter(case.expect.json.values().map(JsonText::as_str)),
        ["9007199254740993", "1.10", "5", "\"new\""]
    );
    assert_eq!(judged(&case.expect, &run).result, Grade::Pass);
}
