use serde_json::json;
use tooldesk_core::{
    ProblemKind,
    json::JsonText,
    model::{Destination, Execution, Mode, Permission, RetryWindow, RunState, Trigger},
};
use tooldesk_engine::{models::ModelForm, trying::AskedPrompt};

use crate::*;

const FIND: (&str, &str) = ("find", r#"{"id":"A-1"}"#);

#[tokio::test]
async fn a_press_sends_the_call_once_and_gives_the_model_what_it_may_read() {
    let bench = Bench::new().await;
    let tried = bench.chose(&[("find", r#"{"id":"{{tenant}}"}"#)]).await;
    assert!(bench.api.paths().is_empty() && bench.history().is_empty());

    // Whichever model is chosen now, the one that made the choice goes on.
    let other = bench.desk.save_model(&form("Other", &bench.api.origin, None)).unwrap();
    bench.desk.vault().unwrap().write(|tx| tx.choose_model(&other)).unwrap();
    bench.api.reply(200, json!({"status": format!("shipped {TOKEN} {KEY}"), "internal": "left out"}));
    bench.model.choose(&[FIND]);
    let (job, staging) = (job(true), Destination::Environment { id: "staging".into(), name: "staging".into() });
    let press = || bench.desk.send_choice(&job, tried.id, 0, staging.clone());
    let (first, second) = tokio::join!(press(), press());
    assert_eq!(code(second), "try-busy");
    let next = first.unwrap();
    // A late second click does not send the next choice either.
    assert_eq!(press().await.unwrap().steps.len(), 2);

    let [call] = &bench.api.arrivals()[..] else { panic!("{:?}", bench.api.paths()) };
    assert_eq!((&*call.path, &call.body), ("/staging/find", &json!({"id": "{{tenant}}"})));
    assert!(call.headers.contains("acme") && call.headers.contains(TOKEN) && !call.headers.contains(KEY));
    let read = r#"{"status":"shipped [secret hidden] [secret hidden]"}"#;
    assert_eq!((bench.model.results(), &*next.steps[0].sent[0].model_text), (vec![read.to_owned()], read));
    let run = &bench.history()[0].run;
    assert_eq!((run.id, run.trigger, run.state), (next.steps[0].sent[0].run, Trigger::Try, RunState::Succeeded));
    assert!(!serde_json::to_string(run).unwrap().contains(KEY));

    bench.model.say("It has shipped.");
    assert_eq!(bench.press(&next).await.unwrap().steps[2].choice.text, "It has shipped.");
    assert_eq!(bench.model.results().len(), 2);
}

#[tokio::test]
async fn neither_a_refused_approval_nor_a_failing_model_repeats_a_call() {
    let bench = Bench::new().await;
    let tried = bench.chose(&[FIND, ("refund", "{}")]).await;
    let refused = bench.desk.send_choice(&job(false), tried.id, 0, Destination::Own).await;
    assert_eq!(refused.unwrap_err().kind, ProblemKind::Cancelled);
    assert_eq!((bench.api.paths(), bench.model.paths().len()), (vec!["/find".to_owned()], 1));
    assert_eq!(bench.desk.tried(tried.id).unwrap().steps[0].sent.len(), 1);

    bench.api.reply(500, json!({"error": "no money"}));
    bench.model.reply(401, json!({"error": {"message": format!("Incorrect API key provided: {KEY}")}}));
    let failed = bench.press(&tried).await.unwrap();
    assert_eq!(failed.steps[0].failure.as_ref().unwrap().error.code(), "chat-key-wrong");
    assert!(!serde_json::to_string(&failed).unwrap().contains(KEY));

    bench.desk.set_model_key(&bench.model_id, &"sk-mended-0123456789".into()).unwrap();
    bench.model.say("The refund failed.");
    let answered = bench.press(&failed).await.unwrap();
    assert!(answered.steps[0].failure.is_none() && answered.steps[1].choice.text == "The refund failed.");
    assert!(bench.model.arrivals()[2].headers.contains("sk-mended") && bench.model.results()[1].contains("no money"));
    assert_eq!(bench.api.paths(), ["/find", "/refund"]);
    let states = Vec::from_iter(bench.history().iter().map(|stored| stored.run.state));
    assert_eq!(states, [RunState::Succeeded, RunState::Declined, RunState::Failed]);
}

#[tokio::test]
async fn a_call_that_got_no_token_can_be_sent_again_and_a_cancelled_one_cannot() {
    let bench =
        Bench::of(&SHOP.replace("{type: bearer}", "{type: oauth2, token_url: ORIGIN/token, client_id: shop}")).await;
    let owner = Some(SecretOwner::Toolset);
    let secret = SecretEdit { owner, kind: SecretKind::ClientSecret, value: Some(TOKEN.into()) };
    bench.desk.change_secrets(bench.toolset, vec![secret]).unwrap();
    let tried = bench.chose(&[FIND]).await;
    bench.api.reply(401, json!({"error": "invalid_client"}));
    bench.press(&tried).await.unwrap_err();
    assert_eq!((bench.desk.tried(tried.id).unwrap().steps[0].sent.len(), bench.model.paths().len()), (0, 1));

    bench.api.reply(200, json!({"access_token": "access-0123456789", "token_type": "Bearer"}));
    let job = job(true);
    let cancel = async {
        while !bench.api.paths().contains(&"/find".to_owned()) {
            tokio::task::yield_now().await;
        }
        job.cancel();
    };
    let ((), pressed) = tokio::join!(biased; cancel, bench.desk.send_choice(&job, tried.id, 0, Destination::Own));
    assert_eq!((pressed.unwrap_err().kind, bench.model.paths().len()), (ProblemKind::Cancelled, 1));
    bench.model.say("I do not know.");
    assert_eq!(bench.press(&tried).await.unwrap().steps.len(), 2);
    assert_eq!(bench.api.paths().iter().filter(|path| *path == "/find").count(), 1);
}

#[tokio::test]
async fn a_call_whose_program_was_not_allowed_is_still_to_be_sent() {
    let file = "tooldesk: 1\nname: shop\nplatform: mcp\ncommand: [cargo, --version]\ntools: [{name: find, description: Finds}]";
    let bench = Bench::of(file).await;
    let tried = bench.chose(&[("find", "{}")]).await;
    let refused = bench.desk.send_choice(&job(false), tried.id, 0, Destination::Own).await;
    assert_eq!(code(refused), "program-not-allowed");
    assert_eq!((bench.desk.tried(tried.id).unwrap().steps[0].sent.len(), bench.model.paths().len()), (0, 1));
}

#[tokio::test]
async fn a_bad_call_is_not_sent_and_the_model_is_told_why() {
    let bench = Bench::new().await;
    let undeclared = ("find", r#"{"id":"A-1","admin":true}"#);
    let tried = bench.chose(&[("find", r#"{"id":7}"#), ("find", "{oops"), undeclared, ("made_up", "{}")]).await;
    assert!(tried.steps[0].choice.calls.iter().all(|call| !call.problems.is_empty()));
    // The press is still only to tell the model.
    bench.edit("find", |tool| tool.input_schema = r#"{"type":"object"}"#.into()).unwrap();
    bench.model.say("Sorry.");
    let states = Vec::from_iter(bench.press(&tried).await.unwrap().steps[0].sent.iter().map(|sent| sent.state));
    assert_eq!(states, [RunState::Invalid, RunState::Invalid, RunState::Invalid, RunState::Refused]);
    assert!(bench.api.paths().is_empty());
    let told = bench.model.results();
    assert!(told[0].contains("/id") && told[2].contains("admin") && told[3].contains("made_up"), "{told:?}");
}

#[tokio::test]
async fn a_press_meets_the_tools_and_the_model_as_they_are_now() {
    let bench = Bench::new().await;
    let (both, one) = (bench.chose(&[FIND, ("refund", "{}")]).await, bench.chose(&[FIND]).await);
    bench.edit("refund", |tool| tool.permission = Permission::Blocked).unwrap();
    assert_eq!(code(bench.press(&both).await), "try-tool-withdrawn");
    bench.desk.delete_tools(&[bench.tool("refund").id]).unwrap();
    assert_eq!(code(bench.press(&both).await), "try-tool-deleted");

    let move_to = |url: &str| ModelForm { id: Some(bench.model_id.clone()), ..form("Renamed", url, None) };
    bench.desk.save_model(&move_to(&bench.api.origin)).unwrap();
    assert_eq!(code(bench.press(&one).await), "try-model-edited");
    assert!(bench.api.paths().is_empty());

    bench.desk.save_model(&move_to(&bench.model.origin)).unwrap();
    let renamed = bench.edit("find", |tool| {
        (tool.name, tool.url) = ("lookup".into(), "/lookup".into());
        tool.input_schema = JsonText(tool.input_schema.0.replace("\"id\"", "\"number\""));
    });
    renamed.unwrap();
    bench.model.say("Found.");
    bench.press(&one).await.unwrap();
    let call = &bench.api.arrivals()[0];
    assert_eq!((&*call.path, &call.body), ("/lookup", &json!({"number": "A-1"})));
}

#[tokio::test]
async fn a_stored_choice_is_sent_once_and_a_background_call_is_not_waited_for() {
    let file =
        "tooldesk: 1\nname: shop\nplatform: senler\ntools: [{name: notify, description: Notifies, url: ORIGIN/notify}]";
    let bench = Bench::of(file).await;
    let execution = Execution { mode: Mode::Background, timeout_s: 30, retry: RetryWindow::FiveMinutes };
    bench.edit("notify", |tool| tool.execution = execution).unwrap();
    let made = bench.chose(&[("notify", "{}")]).await;
    let stored = serde_json::to_string(&made.steps[0].choice).unwrap();

    let restarted = Desk::new(Some(bench.root.path().join("vault")), Some("a test passphrase".into()));
    let bench = Bench { desk: restarted, ..bench };
    assert_eq!(code(bench.press(&made).await), "try-gone");
    let prompt = ModelPrompt { text: made.prompt, system: made.system };
    let asking = AskedPrompt { toolset: bench.toolset, model: made.model, prompt, language: None };
    let open = || bench.desk.hold_choice(asking.clone(), serde_json::from_str(&stored).unwrap());
    bench.api.reply(503, json!({}));
    bench.model.say("On its way.");
    let sent = bench.press(&open()).await.unwrap().steps.remove(0).sent.remove(0);
    assert_eq!((sent.state, sent.ok, &*sent.model_text), (RunState::Queued, true, ""));
    assert_eq!(bench.press(&open()).await.unwrap().steps[1].choice.text, "On its way.");
    assert_eq!(bench.api.paths(), ["/notify"]);
}
