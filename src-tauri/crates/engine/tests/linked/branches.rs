use axum::http::StatusCode;
use tooldesk_core::{
    json::JsonText,
    model::{
        Case, Destination, Permission, RunState, SecretKind, SecretOwner, SecretSlot, TokenFacts, Tokens, Trigger,
    },
};
use tooldesk_engine::{
    Job,
    calls::{CallTarget, Options, Retries},
};
use tooldesk_vault::{DRAFT_NOTE, HasVault, NoteScope};

use crate::{Bench, SHOP};

const YEAR_MS: i64 = 365 * 24 * 60 * 60 * 1000;

fn without_refund(text: &str) -> String {
    text[..text.find("  - name: refund").unwrap()].to_owned()
}

#[tokio::test]
async fn the_file_gives_the_order_and_the_names() {
    let bench = Bench::new(SHOP).await;
    let (find, refund) = (bench.tool("find").id, bench.tool("refund").id);
    let head = &SHOP[..SHOP.find("tools:\n").unwrap()].replace("name: shop", "name: store");
    let tools = "[{name: find, id: refund, permission: blocked}, {name: added}, {name: refund, id: find}]";
    bench.write(&format!("{head}tools: {tools}\n"));
    assert_eq!(bench.names(), ["find", "added", "refund"]);
    assert_eq!((bench.tool("find").id, bench.tool("refund").id, bench.settings().name), (refund, find, "store".into()));

    bench.write(SHOP);
    bench.file();
    bench.replace("name: find", "name: renamed_by_hand");
    assert_eq!(bench.tool("renamed_by_hand").id, find);
}

#[tokio::test]
async fn a_tool_comes_back_with_everything_after_a_year_on_another_branch() {
    let bench = Bench::new(SHOP).await;
    let vault = bench.desk.vault().unwrap();
    bench.save("refund", |tool| tool.description.en = "Pays back".into()).unwrap();
    let id = bench.tool("refund").id;
    bench.set_secret(SecretOwner::Tool { id }, SecretKind::Credential, "canary-of-the-tool");
    vault.set_note(NoteScope::Tool { id }, DRAFT_NOTE, Some("unsaved")).unwrap();
    bench.branch(|text| without_refund(&text).replace("api.example.com", "other.example.com"));

    bench.checkout("other");
    assert_eq!(bench.names(), ["find"]);
    vault.expire_deleted(bench.desk.now() + YEAR_MS).unwrap();
    assert_eq!(bench.checkout("main").waiting, []);
    assert_eq!((bench.tool("refund").id, vault.tool_versions(id).unwrap().len()), (id, 1));
    assert_eq!(bench.secret(SecretOwner::Tool { id }, SecretKind::Credential).unwrap(), "canary-of-the-tool");
    assert_eq!(vault.note(NoteScope::Tool { id }, DRAFT_NOTE).unwrap().unwrap(), "unsaved");
}

#[tokio::test]
async fn a_file_that_is_cut_anywhere_loses_nothing() {
    let bench = Bench::new(SHOP).await;
    let (id, staging) = (bench.tool("refund").id, SecretOwner::Environment { id: "staging".into() });
    bench.set_secret(staging.clone(), SecretKind::Credential, "canary-of-staging");
    bench.set_secret(SecretOwner::Tool { id }, SecretKind::Credential, "canary-of-the-tool");
    let whole = bench.desk.source(bench.id).unwrap().bundle().unwrap();
    for end in (0..SHOP.len()).step_by(7) {
        bench.write(&SHOP[..end]);
        bench.file();
        bench.write(SHOP);
        assert_eq!((bench.waiting(), bench.tool("refund").id), (vec![], id), "{}", &SHOP[..end]);
        assert_eq!(bench.desk.source(bench.id).unwrap().bundle().unwrap(), whole, "{}", &SHOP[..end]);
    }
    assert_eq!(bench.secret(staging, SecretKind::Credential).unwrap(), "canary-of-staging");
}

#[tokio::test]
async fn a_namesake_on_another_origin_is_another_tool() {
    let bench = Bench::new(SHOP).await;
    let id = bench.tool("refund").id;
    bench.set_secret(SecretOwner::Tool { id }, SecretKind::Credential, "canary-of-the-tool");
    bench.write(&without_refund(SHOP));
    bench.file();
    bench.write(&SHOP.replace("/refunds", "https://elsewhere.example.com/refunds"));
    assert_ne!(bench.tool("refund").id, id);
    bench.write(SHOP);
    assert_eq!((bench.tool("refund").id, bench.tool("refund").entry.tool.permission), (id, Permission::NeedsApproval));
}

#[tokio::test]
async fn renamed_values_find_their_secrets_on_both_branches() {
    let text = SHOP
        .replace("{method: GET}", "{method: GET, fixed: [{place: header, name: X-Own}]}")
        .replace("tools:\n", "fixed: [{place: header, name: X-Shared}]\ntools:\n")
        + "    instances: [{id: first, private_keys: [pin]}]\n";
    let bench = Bench::new(&text).await;
    let kinds = || {
        let [find, refund] = ["find", "refund"].map(|name| bench.tool(name).entry.tool);
        let settings = bench.settings();
        Vec::from_iter(find.protected().chain(refund.protected()).chain(settings.protected()).map(|value| value.kind))
    };
    let before = kinds();
    bench.save("find", |tool| tool.http.fixed[0].name = "X-Own-2".into()).unwrap();
    bench.save("refund", |tool| tool.instances[0].id = "second".into()).unwrap();
    bench.save_settings(|settings| settings.fixed[0].name = "X-Shared-2".into());
    let renamed = bench.text();
    for (text, expected) in [(&*text, &before[..]), (SHOP, &[]), (&renamed, &before), (SHOP, &[]), (&text, &before)] {
        bench.write(text);
        assert_eq!(kinds(), expected);
    }
    assert_eq!(before.len(), 3);
}

#[tokio::test]
async fn environments_and_tokens_outlast_other_settings() {
    let bench = Bench::new(SHOP).await;
    let (vault, of) = (bench.desk.vault().unwrap(), |id: &str| SecretOwner::Environment { id: id.into() });
    bench.set_secret(of("staging"), SecretKind::Credential, "canary-of-staging");
    let slot = SecretSlot { owner: SecretOwner::Toolset, kind: SecretKind::Tokens { audience: "all".into() } };
    let tokens = Tokens::read(r#"{"access": "canary-token", "secret_digest": ""}"#).unwrap();
    vault
        .keep_tokens(
            bench.id,
            &slot,
            &TokenFacts { environment: Some("staging".into()), ..TokenFacts::default() },
            &tokens,
        )
        .unwrap();

    bench.replace("name: staging", "name: qa");
    bench.file();
    assert_eq!(bench.secret(of("qa"), SecretKind::Credential).unwrap(), "canary-of-staging");
    bench.set_secret(of("qa"), SecretKind::Credential, "canary-of-qa");
    bench.write("tooldesk: 1\nname: shop\nplatform: senler\nenvironments: [{name: qa, id: far, origin: 'https://far.example.com'}]\n");
    assert_eq!(bench.waiting(), []);
    assert_eq!(bench.secret(of("far"), SecretKind::Credential), None);

    bench.write(SHOP);
    assert_eq!(bench.waiting(), []);
    assert_eq!(bench.secret(of("staging"), SecretKind::Credential).unwrap(), "canary-of-staging");
    assert_eq!(bench.secret(of("qa"), SecretKind::Credential).unwrap(), "canary-of-qa");
    assert!(vault.tokens(bench.id, &slot).unwrap().is_some());
}

#[tokio::test]
async fn what_was_made_or_removed_in_the_window_survives_a_switch() {
    let bench = Bench::new(SHOP).await;
    let (find, staging) = (bench.tool("find").id, SecretOwner::Environment { id: "staging".into() });
    bench.set_secret(staging.clone(), SecretKind::Credential, "canary-of-staging");
    let case = Case { uid: "made-here".into(), name: "first".into(), ..Case::default() };
    bench.desk.vault().unwrap().write(|tx| tx.set_cases(find, &[case])).unwrap();
    bench.save_settings(|settings| settings.environments.clear());
    let edited = bench.text();
    bench.write(SHOP);
    assert_eq!((bench.tool("find").entry.cases, bench.settings().environments.len()), (vec![], 1));
    assert_eq!(bench.secret(staging, SecretKind::Credential).unwrap(), "canary-of-staging");
    bench.write(&edited);
    assert_eq!(bench.tool("find").entry.cases[0].uid, "made-here");
}

#[tokio::test]
async fn a_queued_run_ends_only_if_its_tool_is_still_gone_when_it_is_due() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let head = "tooldesk: 1\nname: shop\nplatform: senler\ntools:\n";
    let url = format!("http://{}/", listener.local_addr().unwrap());
    let text = format!("{head}  - {{name: refund, url: '{url}', execution: {{mode: background, retry: 1d}}}}\n");
    tokio::spawn(
        axum::serve(listener, axum::Router::new().fallback(async || StatusCode::SERVICE_UNAVAILABLE)).into_future(),
    );
    let (bench, job) = (Bench::new(&text).await, Job::unattended());
    let source = bench.desk.source(bench.id).unwrap();
    let target = CallTarget::new(source.clone(), source.tool("refund").unwrap(), Destination::Own);
    let options = Options { retries: Retries::Queue, ..Options::new(Trigger::Terminal) };
    let run = bench.desk.call(&job, target, &[JsonText::default()], options).await.unwrap().id.unwrap();

    bench.write(head);
    assert!(bench.names().is_empty());
    bench.write(&text);
    assert_eq!(bench.desk.retry_now(&job, run).await.unwrap().state, RunState::Queued);
    bench.write(head);
    assert_eq!(bench.desk.retry_now(&job, run).await.unwrap().state, RunState::Cancelled);
}
