//! The user's models and Try, with a real vault, and a model and an API on loopback.

mod entry;
mod models;
mod press;

use std::{
    collections::VecDeque,
    fs,
    sync::{Arc, Mutex},
};

use axum::{Router, body::to_bytes, extract::Request, http::StatusCode};
use serde_json::{Value, json};
use tooldesk_core::{
    Result,
    chat::ModelPrompt,
    model::{Destination, ModelId, SecretKind, SecretOwner, Tool, ToolsetId},
    model_entry::ModelEntry,
};
use tooldesk_engine::{
    Answer, BoxFuture, Desk, Job, Notice, Question, User,
    editing::{SecretEdit, ToolSave},
    models::ModelForm,
    trying::{Tried, TryOutcome},
};
use tooldesk_vault::{HasVault, HistoryQuery, StoredRun, StoredTool};

const KEY: &str = "sk-Zq81LmPx0aT4vB7nYc2WdK9e";
const TOKEN: &str = "shop-7hG2kQ9xLm4Rt8Vb1Nc5";

const SHOP: &str = "\
tooldesk: 1
name: shop
platform: http
base_url: ORIGIN
auth: {type: bearer}
variables: {tenant: acme}
fixed: [{place: header, name: X-Tenant, value: '{{tenant}}'}]
environments:
  - {name: staging, base_url: 'ORIGIN/staging'}
tools:
  - name: find
    description: Finds an order
    url: /find
    input_schema: {type: object, properties: {id: {type: string}}, required: [id]}
    reply: {keep: [/status]}
  - {name: refund, description: Refunds an order, url: /refund, permission: needs_approval}
";

#[derive(Clone, Debug)]
struct Arrival {
    path: String,
    headers: String,
    body: Value,
}

/// Gives the replies that it is told to, in order.
#[derive(Clone, Default)]
struct Server {
    origin: String,
    arrivals: Arc<Mutex<Vec<Arrival>>>,
    replies: Arc<Mutex<VecDeque<(u16, Value)>>>,
}

impl Server {
    async fn start() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let server = Self { origin: format!("http://{}", listener.local_addr().unwrap()), ..Self::default() };
        let own = server.clone();
        let answer = async move |request: Request| {
            let (head, body) = request.into_parts();
            let body = serde_json::from_slice(&to_bytes(body, 1 << 20).await.unwrap()).unwrap_or_default();
            let arrival = Arrival { path: head.uri.to_string(), headers: format!("{:?}", head.headers), body };
            own.arrivals.lock().unwrap().push(arrival);
            let (status, body) = own.replies.lock().unwrap().pop_front().unwrap_or((200, json!({"status": "done"})));
            (StatusCode::from_u16(status).unwrap(), [("content-type", "application/json")], body.to_string())
        };
        tokio::spawn(axum::serve(listener, Router::new().fallback(answer)).into_future());
        server
    }

    fn reply(&self, status: u16, body: Value) {
        self.replies.lock().unwrap().push_back((status, body));
    }

    fn say(&self, text: &str) {
        self.reply(
            200,
            json!({"choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": text}}]}),
        );
    }

    fn choose(&self, calls: &[(&str, &str)]) {
        let call = |(index, (name, arguments))| json!({"id": format!("call_{index}"), "type": "function", "function": {"name": name, "arguments": arguments}});
        let message =
            json!({"role": "assistant", "tool_calls": Value::from_iter(calls.iter().copied().enumerate().map(call))});
        self.reply(200, json!({"choices": [{"finish_reason": "tool_calls", "message": message}]}));
    }

    fn arrivals(&self) -> Vec<Arrival> {
        self.arrivals.lock().unwrap().clone()
    }

    fn paths(&self) -> Vec<String> {
        self.arrivals().into_iter().map(|arrival| arrival.path).collect()
    }

    /// The tools' results in the last request.
    fn results(&self) -> Vec<String> {
        let last = self.arrivals().pop().unwrap();
        let results = last.body["messages"].as_array().unwrap().iter().filter(|message| message["role"] == "tool");
        results.map(|message| message["content"].as_str().unwrap().to_owned()).collect()
    }
}

/// Agrees to a secret's origin, and answers an approval as it is told to.
struct Person {
    approves: bool,
}

impl User for Person {
    fn ask(&self, question: Question) -> BoxFuture<'_, Answer> {
        let agrees = self.approves || !matches!(question, Question::Approve { .. });
        Box::pin(async move { if agrees { Answer::Accept { content: None } } else { Answer::Cancel } })
    }

    fn notify(&self, _notice: Notice) {}
}

fn job(approves: bool) -> Job {
    Job::new(Arc::new(Person { approves }))
}

fn form(label: &str, url: &str, key: Option<&str>) -> ModelForm {
    let (label, base_url, key) = (label.into(), url.into(), key.map(Into::into));
    let entry = ModelEntry { label, base_url, name: "small".into(), key, ..ModelEntry::default() };
    ModelForm { id: None, entry, remove_key: false }
}

fn code<T>(outcome: Result<T>) -> String {
    outcome.err().expect("it is an error").code().to_owned()
}

struct Bench {
    desk: Desk,
    toolset: ToolsetId,
    model_id: ModelId,
    model: Server,
    api: Server,
    root: tempfile::TempDir,
}

impl Bench {
    async fn new() -> Self {
        Self::of(SHOP).await
    }

    async fn of(file: &str) -> Self {
        let (model, api, root) = (Server::start().await, Server::start().await, tempfile::tempdir().unwrap());
        let desk = Desk::new(Some(root.path().join("vault")), Some("a test passphrase".into()));
        let path = root.path().join("shop.yaml");
        fs::write(&path, file.replace("ORIGIN", &api.origin)).unwrap();
        let toolset = desk.link(&job(true), &path, None).await.unwrap().toolset;
        let edit =
            SecretEdit { owner: Some(SecretOwner::Toolset), kind: SecretKind::Credential, value: Some(TOKEN.into()) };
        desk.change_secrets(toolset, vec![edit]).unwrap();
        let model_id = desk.save_model(&form("Local", &model.origin, Some(KEY))).unwrap();
        Self { desk, toolset, model_id, model, api, root }
    }

    async fn ask(&self) -> Result<TryOutcome> {
        let prompt = ModelPrompt { text: "Where is my order?".into(), system: String::new() };
        self.desk.try_prompt(&job(false), self.toolset, &self.model_id, prompt, None).await
    }

    async fn chose(&self, calls: &[(&str, &str)]) -> Tried {
        self.model.choose(calls);
        match self.ask().await.unwrap() {
            TryOutcome::Chose { tried } => *tried,
            TryOutcome::Failed { fault } => panic!("{}", fault.error),
        }
    }

    async fn press(&self, tried: &Tried) -> Result<Tried> {
        self.desk.send_choice(&job(true), tried.id, tried.steps.len() - 1, Destination::Own).await
    }

    fn tool(&self, name: &str) -> StoredTool {
        self.desk.vault().unwrap().find_tool(self.toolset, name).unwrap().unwrap()
    }

    fn edit(&self, name: &str, change: impl FnOnce(&mut Tool)) -> Result<()> {
        let StoredTool { id, mut entry, .. } = self.tool(name);
        change(&mut entry.tool);
        let save =
            ToolSave { toolset: self.toolset, id: Some(id), version: None, tool: entry.tool, secrets: Vec::new() };
        self.desk.save_tool(save).map(drop)
    }

    /// The oldest first.
    fn history(&self) -> Vec<StoredRun> {
        let vault = self.desk.vault().unwrap();
        vault.history(&HistoryQuery::default()).unwrap().iter().rev().map(|row| vault.run(row.id).unwrap()).collect()
    }
}
