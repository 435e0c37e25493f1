//! The window's commands for trials, on a real vault and a model of the test's own.

use std::sync::{Arc, Mutex, OnceLock};

use axum::{Router, extract::State, http::StatusCode};
use serde_json::{Value, json};
use tooldesk_core::{
    Message, Result, limits,
    model::{Language, Tool, ToolsetId},
};
use tooldesk_engine::{
    Desk, Job, Words, api,
    editing::ToolSave,
    trials::{TrialsWanted, WhichTrials},
};
use tooldesk_vault::{Backup, HasVault, NameClash};

const KEY: &str = "sk-trials-0123456789abcdef";
const SHOP: &str = "\
tooldesk: 1
name: shop
platform: http
base_url: https://api.example.com
tools:
  - {name: get_order, url: /order, description: {en: Gets an order, ru: Даёт заказ}}
  - {name: get_shipment, url: /shipment, description: Gets a shipment}
trials:
  - {prompt: order, expect: {tool: get_order}}
  - {prompt: parcel, expect: {tool: get_shipment}}
";

/// It always picks the first tool, so the second trial is right only as often as `right` says.
#[derive(Default)]
struct Script {
    right: usize,
    refuses_key: bool,
    /// Cancelled in place of the answer that would follow so many.
    cancels: Option<(usize, Job)>,
    bodies: Vec<String>,
}

async fn answer(State(script): State<Arc<Mutex<Script>>>, body: String) -> (StatusCode, String) {
    let request: Value = serde_json::from_str(&body).unwrap();
    let reply = {
        let mut script = script.lock().unwrap();
        script.bodies.push(body);
        if script.refuses_key {
            return (StatusCode::UNAUTHORIZED, json!({"error": {"message": format!("Wrong key {KEY}")}}).to_string());
        }
        let is_right = request["messages"][0]["content"] == "parcel" && script.right > 0;
        script.right -= usize::from(is_right);
        let name = &request["tools"][usize::from(is_right)]["function"]["name"];
        let call = json!({"id": "1", "type": "function", "function": {"name": name, "arguments": "{}"}});
        let message = json!({"role": "assistant", "content": null, "tool_calls": [call]});
        let cancels = script.cancels.as_ref().filter(|(after, _)| script.bodies.len() > *after);
        cancels
            .map(|(_, job)| job.cancel())
            .is_none()
            .then(|| json!({"choices": [{"message": message, "finish_reason": "tool_calls"}]}))
    };
    match reply {
        Some(reply) => (StatusCode::OK, reply.to_string()),
        None => std::future::pending().await,
    }
}

struct Bench {
    desk: Desk,
    toolset: ToolsetId,
    model: OnceLock<Value>,
    url: String,
    script: Arc<Mutex<Script>>,
    root: tempfile::TempDir,
}

fn open(root: &tempfile::TempDir) -> Desk {
    Desk::new(Some(root.path().join("vault")), Some("a test passphrase".into()))
}

fn said(message: &Value) -> String {
    serde_json::from_value::<Message>(message.clone()).map(|it| Words::ENGLISH.say(&it)).unwrap_or_default()
}

fn outdated(results: &Value) -> usize {
    results["trials"].as_array().unwrap().iter().filter(|trial| !trial["outdated"].is_null()).count()
}

impl Bench {
    async fn new() -> Self {
        let (root, script) = (tempfile::tempdir().unwrap(), Arc::<Mutex<Script>>::default());
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, Router::new().fallback(answer).with_state(script.clone())).into_future());
        let (desk, path) = (open(&root), root.path().join("shop.yaml"));
        std::fs::write(&path, SHOP).unwrap();
        let toolset = desk.link(&Job::unattended(), &path, None).await.unwrap().toolset;
        desk.unlink(toolset).unwrap();
        let bench = Self { desk, toolset, model: OnceLock::new(), url, script, root };
        bench.model.set(bench.add_model("small").await).unwrap();
        bench
    }

    async fn add_model(&self, name: &str) -> Value {
        let entry = json!({"label": name, "api": "openai", "base_url": self.url, "name": name, "key": KEY});
        self.command("save_model", json!({"form": {"id": null, "entry": entry, "remove_key": false}})).await
    }

    async fn attempt(&self, job: &Job, command: &str, mut arguments: Value) -> Result<Value> {
        let usual = json!({"toolset": self.toolset, "model": self.model.get(), "languages": []});
        for (name, value) in usual.as_object().unwrap() {
            arguments.as_object_mut().unwrap().entry(name).or_insert(value.clone());
        }
        Ok(serde_json::from_str(&api::dispatch(&self.desk, job, command, &arguments.to_string()).await?).unwrap())
    }

    async fn command(&self, command: &str, arguments: Value) -> Value {
        self.attempt(&Job::unattended(), command, arguments).await.unwrap()
    }

    async fn results(&self) -> Value {
        self.command("trial_results", json!({})).await
    }

    /// Gives the total and its change.
    async fn run(&self, runs: usize, right: usize) -> [String; 2] {
        self.script.lock().unwrap().right = right;
        self.command("run_trials", json!({"runs": runs})).await;
        let results = self.results().await;
        [said(&results["headline"]), said(&results["change"])]
    }

    async fn is_kept(&self, model: &Value, trial: &Value, index: usize) -> bool {
        let arguments = json!({"model": model, "trial": trial, "index": index});
        let opened = self.attempt(&Job::unattended(), "trial_run", arguments).await;
        opened.inspect_err(|error| assert_eq!(error.code(), "trials-run-not-kept")).is_ok()
    }

    fn edit(&self, name: &str, change: impl FnOnce(&mut Tool)) {
        let vault = self.desk.vault().unwrap();
        let mut stored = vault.find_tool(self.toolset, name).unwrap().unwrap();
        change(&mut stored.entry.tool);
        let save = ToolSave {
            toolset: self.toolset,
            id: Some(stored.id),
            version: None,
            tool: stored.entry.tool,
            secrets: Vec::new(),
        };
        self.desk.save_tool(save).unwrap();
    }

    fn describe(&self, name: &str, text: &str) {
        self.edit(name, |tool| text.clone_into(tool.description.get_mut(Language::En)));
    }
}

#[tokio::test]
async fn the_change_is_since_the_last_finished_run_with_other_definitions() {
    let bench = Bench::new().await;
    assert_eq!(bench.run(5, 1).await, ["6 of 10 right", ""]);
    let confusion = &bench.results().await["trials"][1]["confusions"][0];
    assert_eq!(said(&confusion["message"]), "The model took get_order for get_shipment in 4 of 5 runs.");
    assert_eq!(confusion["chosen"]["other_description"], "Даёт заказ");

    bench.edit("get_order", |tool| tool.url = "/unseen".into());
    assert_eq!(outdated(&bench.results().await), 0);
    bench.describe("get_order", "Gets an order's lines");
    let results = bench.results().await;
    assert_eq!((outdated(&results), &results["headline"]), (2, &Value::Null));
    assert_eq!(said(&results["trials"][0]["outdated"]), "Out of date: you have edited get_order since.");

    assert_eq!(bench.run(5, 4).await, ["9 of 10 right", "was 6 before you edited get_order"]);
    assert_eq!(bench.results().await["trials"][1]["change"]["label"], "+3");
    assert_eq!(bench.run(5, 0).await, ["5 of 10 right", "was 6 before you edited get_order"]);
    assert_eq!(bench.run(2, 1).await, ["3 of 4 right", "75% now, 60% before you edited get_order"]);
    assert_eq!(bench.results().await["trials"][1]["change"]["label"], "+30%");

    // One run of the first trial ends, and the second is not reached.
    bench.describe("get_shipment", "Tracks a parcel");
    let job = Job::unattended();
    *bench.script.lock().unwrap() = Script { cancels: Some((1, job.clone())), ..Script::default() };
    bench.attempt(&job, "run_trials", json!({"runs": 9})).await.unwrap();
    let results = bench.results().await;
    assert_eq!((&results["trials"][0]["state"], &results["change"]), (&json!("unfinished"), &Value::Null));
    assert_eq!(results["trials"][1]["score"]["judged"], 2);
    bench.script.lock().unwrap().cancels = None;
    bench.describe("get_order", "Gets what was ordered");
    assert_eq!(bench.run(2, 2).await, ["4 of 4 right", "was 3 before you edited get_order, get_shipment"]);

    let old = bench.command("list_trials", json!({})).await[0]["trial"].take();
    let mut new = old.clone();
    new["prompt"] = "my order".into();
    bench.command("save_trial", json!({"replaces": old, "trial": new})).await;
    assert_eq!(outdated(&bench.results().await), 1);
    let [_, change] = bench.run(2, 2).await;
    assert_eq!(change, "the one trial that ran before you edited get_order, get_shipment went from 50% to 100%");

    let other = bench.command("trial_results", json!({"model": bench.add_model("large").await})).await;
    assert_eq!(other["trials"][0]["state"], "not_run");
    bench.command("run_trials", json!({"runs": 2, "languages": ["ru"]})).await;
    let compared = said(&bench.results().await["languages"]["message"]);
    assert_eq!(compared, "English descriptions: 4 of 4 right. Russian: 2 of 4.");

    // Eight more runs of the easy trial raise the Russian total to 10 of 12, and leave the comparison as it was.
    bench.command("run_trials", json!({"runs": 10, "languages": ["ru"], "only": [old["uid"]]})).await;
    let compared = bench.results().await["languages"]["message"].take();
    assert!(said(&compared).starts_with("On average"));
    assert_eq!(compared["args"], json!({"en": "100", "ru": "50"}));
}

#[tokio::test]
async fn results_that_were_read_go_out_of_date_when_the_tools_only_change_places() {
    let bench = Bench::new().await;
    bench.run(1, 1).await;
    let vault = bench.desk.vault().unwrap();
    let reversed = Vec::from_iter(vault.all_tools(bench.toolset).unwrap().iter().rev().map(|tool| tool.id));
    vault.write(|tx| tx.order_tools(&reversed)).unwrap();
    assert_eq!(outdated(&bench.results().await), 2);
}

#[tokio::test]
async fn results_outlast_a_wrong_key_a_rename_an_undo_a_restart_and_a_restore() {
    let mut bench = Bench::new().await;
    bench.run(2, 1).await;
    bench.script.lock().unwrap().refuses_key = true;
    let end = bench.command("run_trials", json!({"runs": 2})).await;
    assert!(end["stopped"]["is_lasting"] == true && !end.to_string().contains(KEY), "{end}");
    bench.script.lock().unwrap().refuses_key = false;
    bench.edit("get_order", |tool| tool.name = "find_order".into());
    let expected = ["2 of 4 right", "was 3 before you edited find_order"];
    assert_eq!(bench.run(2, 0).await, expected);

    let first = bench.results().await["trials"][0]["id"].take();
    bench.command("delete_trial", json!({"uid": first})).await;
    bench.run(2, 0).await;
    bench.command("restore_trial", json!({"uid": first})).await;
    let spare = bench.command("save_trial", json!({"trial": {"prompt": "spare"}})).await["uid"].take();
    bench.command("run_trials", json!({"runs": 1, "only": [spare]})).await;
    bench.command("delete_trial", json!({"uid": spare})).await;

    let (path, passphrase) = (bench.root.path().join("backup"), "a backup's passphrase".into());
    bench.desk = open(&bench.root);
    let vault = bench.desk.vault().unwrap();
    vault.back_up(&path, &passphrase, None, &|_| Ok(())).unwrap();
    let backup = Backup::open(&path, &passphrase, &|_| Ok(())).unwrap();
    bench.toolset = vault.restore(backup, NameClash::KeepBoth, &|_| Ok(())).unwrap()[0];
    let results = bench.results().await;
    assert_eq!([said(&results["headline"]), said(&results["change"])], expected);

    let restored = json!(vault.find_tool(bench.toolset, "find_order").unwrap().unwrap().id);
    assert_eq!(results["confusions"][0]["chosen"]["id"], restored);
    let run = bench.command("trial_run", json!({"trial": results["trials"][1]["id"], "index": 1})).await;
    assert_eq!(said(&run["reasons"][0]), "Expected get_shipment, but the model chose find_order.");
    let choice = &run["tried"]["steps"][0]["choice"];
    assert_eq!(choice["calls"][0]["tool"]["id"], restored);
    let bodies = std::mem::take(&mut bench.script.lock().unwrap().bodies);
    assert_eq!(
        choice["exchange"]["request"]["body"][0]["text"].as_str(),
        bodies.iter().rfind(|it| it.contains("parcel")).map(|it| &**it)
    );
    assert!(!run.to_string().contains(KEY));
}

#[tokio::test]
async fn a_large_run_needs_a_yes_and_a_second_one_is_refused() {
    let (bench, job) = (Bench::new().await, Job::unattended());
    assert_eq!(bench.attempt(&job, "run_trials", json!({"runs": 51})).await.unwrap_err().code(), "not-agreed");
    assert!(bench.script.lock().unwrap().bodies.is_empty());
    let (first, second, meanwhile) = tokio::join!(
        biased;
        bench.attempt(&job, "run_trials", json!({"runs": 1})),
        bench.attempt(&job, "run_trials", json!({"runs": 1})),
        bench.results(),
    );
    assert_eq!((first.is_ok(), second.unwrap_err().code()), (true, "trials-already-running"));
    assert_eq!(
        (&meanwhile["trials"][1]["state"], &meanwhile["trials"][1]["runs"]),
        (&json!("running"), &json!([null]))
    );
}

#[tokio::test]
async fn the_oldest_requests_and_results_are_dropped() {
    let bench = Bench::new().await;
    bench.run(1, 0).await;
    let trial = bench.results().await["trials"][0]["id"].take();
    let other = json!({"model": bench.add_model("large").await, "runs": 1, "only": [trial]});
    for version in 0..8 {
        bench.describe("get_order", &format!("Version {version}"));
        bench.command("run_trials", other.clone()).await;
    }
    // Only the latest of those is left, so the first model's request is still there.
    bench.command("trial_run", json!({"trial": trial, "index": 0})).await;
    for number in 0..7 {
        let model = bench.add_model(&format!("model {number}")).await;
        bench.command("run_trials", json!({"model": model, "runs": 1, "only": [trial]})).await;
    }
    let results = bench.results().await;
    assert_eq!([&results["trials"][0]["state"], &results["trials"][1]["state"]], ["not_run", "failed"]);
    assert!(!bench.is_kept(bench.model.get().unwrap(), &trial, 0).await);
}

#[tokio::test]
async fn the_runs_of_the_oldest_definitions_are_dropped_and_their_scores_stay() {
    let (bench, mut runs) = (Bench::new().await, Vec::new());
    let model = bench.model.get().unwrap();
    for version in 0..=limits::TRIAL_OFFERS_KEPT {
        bench.describe("get_order", &format!("Version {version}"));
        let trial = bench.command("save_trial", json!({"trial": {"prompt": version.to_string()}})).await["uid"].take();
        bench.command("run_trials", json!({"runs": 1, "only": [trial]})).await;
        runs.push(trial);
    }
    assert!(!bench.is_kept(model, &runs[0], 0).await && bench.is_kept(model, &runs[1], 0).await);
    let oldest = bench.results().await["trials"][2].take();
    assert_eq!(oldest["score"]["judged"], 1);
    assert_eq!(said(&oldest["outdated"]), "Out of date: you have edited get_order since.");
}

#[tokio::test]
async fn the_oldest_runs_are_dropped_when_they_take_too_much_room() {
    let bench = Bench::new().await;
    let (desk, model) = (&bench.desk, bench.model.get().unwrap());
    bench.run(1, 0).await;
    let small = bench.results().await["trials"][0]["id"].take();
    // A run keeps its prompt twice: in its request, and for the model's next turn.
    let (runs, prompt) = (17, "x".repeat(limits::TRIAL_RUNS_KEPT_BYTES / 32));
    let large = bench.command("save_trial", json!({"trial": {"prompt": prompt}})).await["uid"].take();
    let plan = desk.plan_trials(TrialsWanted {
        source: desk.source(bench.toolset).unwrap(),
        model: desk.open_model(&serde_json::from_value(model.clone()).unwrap()).unwrap(),
        which: WhichTrials::Only(vec![large.as_str().unwrap().to_owned()]),
        system: String::new(),
        languages: Vec::new(),
        runs,
        jobs: 1,
        timeout_s: limits::MODEL_TIMEOUT_S,
    });
    desk.run_trials(&Job::unattended(), &plan.unwrap(), |_| {}).await.unwrap();
    assert!(!bench.is_kept(model, &small, 0).await && !bench.is_kept(model, &large, 0).await);
    assert!(bench.is_kept(model, &large, runs - 1).await);
    assert_eq!(said(&bench.results().await["headline"]), "1 of 19 right");
}
