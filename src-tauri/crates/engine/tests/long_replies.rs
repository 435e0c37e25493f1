//! What crosses to the page for a reply, through the window's own commands, with a real vault and a real socket.

use std::sync::{Arc, Mutex};

use axum::{Router, http::StatusCode, routing::any};
use serde_json::{Value, json};
use tooldesk_core::model::{Tool, ToolsetId};
use tooldesk_engine::{Desk, Job, api};

/// Of one command's answer, whatever the size of the reply.
const MOST_BYTES: usize = 24_000;
/// Under what history keeps, and over it.
const SIZES: [usize; 2] = [100_000, 1_200_000];

struct Page {
    desk: Desk,
    origin: String,
    reply: Arc<Mutex<(&'static str, String)>>,
    home: tempfile::TempDir,
}

impl Page {
    async fn new() -> Self {
        let reply = Arc::new(Mutex::new(("", String::new())));
        let given = reply.clone();
        let answer = any(async move |request: String| {
            let request: Value = serde_json::from_str(&request).unwrap_or_default();
            let (mut kind, mut body) = given.lock().unwrap().clone();
            let mut status = StatusCode::OK;
            if let Some(method) = request["method"].as_str() {
                let said = match method {
                    "tools/call" => format!(r#""result":{body}"#),
                    "initialize" => format!(
                        r#""result":{}"#,
                        json!({"protocolVersion": "2025-06-18", "capabilities": {}, "serverInfo": {"name": "s", "version": "1"}})
                    ),
                    _ => r#""error":{"code":-32601,"message":"Method not found"}"#.to_owned(),
                };
                (kind, body) = ("application/json", format!(r#"{{"jsonrpc":"2.0","id":{},{said}}}"#, request["id"]));
                if request["id"].is_null() {
                    (status, body) = (StatusCode::ACCEPTED, String::new());
                }
            }
            (status, [("content-type", kind)], body)
        });
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, Router::new().fallback(answer)).into_future());
        let home = tempfile::tempdir().unwrap();
        Self { desk: Desk::new(Some(home.path().into()), Some("a test passphrase".into())), origin, reply, home }
    }

    async fn toolset(&self, platform: &str) -> ToolsetId {
        let path = self.home.path().join("shop.json");
        let file = json!({"tooldesk": 1, "name": "shop", "platform": platform, "base_url": self.origin, "tools": []});
        std::fs::write(&path, file.to_string()).unwrap();
        self.desk.link(&Job::unattended(), &path, None).await.unwrap().toolset
    }

    /// The command's answer, which must not be longer than `most`.
    async fn ask(&self, command: &str, arguments: Value, most: usize) -> Value {
        let answer = api::dispatch(&self.desk, &Job::unattended(), command, &arguments.to_string()).await.unwrap();
        assert!(answer.len() <= most, "{command} gave {} bytes", answer.len());
        serde_json::from_str(&answer).unwrap()
    }

    /// The run as Send gives it, and as History does.
    async fn send(&self, toolset: ToolsetId, kind: &'static str, body: String, most: usize) -> [Value; 2] {
        *self.reply.lock().unwrap() = (kind, body);
        let draft = Tool { name: "find".into(), url: "/find".into(), ..Tool::default() };
        let request = json!({
            "toolset": toolset, "calls": [{"tool": null, "draft": draft, "arguments": "{}"}],
            "destination": {"type": "own"}, "instance": null, "secrets": [], "validate": true, "dry_run": false,
        });
        let sent = self.ask("send", json!({"request": request}), most).await;
        assert_eq!(sent["state"], "succeeded", "{}", sent["findings"]);
        let stored = self.ask("run", json!({"id": sent["id"]}), most).await["run"].take();
        [sent, stored]
    }

    async fn whole(&self, held: &Value) -> String {
        let part = self.ask("text_part", json!({"id": held["id"], "indented": false, "characters": null}), usize::MAX);
        part.await["text"].as_str().unwrap().to_owned()
    }
}

fn filled(piece: &str, bytes: usize) -> String {
    piece.repeat(bytes / piece.len())
}

#[tokio::test]
async fn the_page_gets_as_little_of_a_long_reply_as_of_a_short_one_and_can_ask_for_all() {
    let page = Page::new().await;
    let toolset = page.toolset("http").await;
    for size in SIZES {
        for (kind, body) in [
            ("application/json", format!("[{}0]", filled(r#"{"id":1,"state":"ok"},"#, size))),
            ("application/json", format!(r#"{{"text":"{}"}}"#, filled("x", size))),
            ("text/plain", filled("A line of a log\n", size)),
            ("text/html", filled("<p class=\"row\">A row</p>\n", size)),
            ("text/plain", filled("x", size)),
        ] {
            let [sent, stored] = page.send(toolset, kind, body.clone(), MOST_BYTES).await;
            assert!(page.whole(&sent["held"]["result/0"]).await == body);
            assert!(page.whole(&stored["held"]["reply/0"]).await == body[..body.len().min(1 << 20)]);
            let folds = json!({"closed": false, "toggled": []});
            let first_rows = json!({"id": sent["held"]["result/0"]["id"], "folds": folds, "first": 0, "count": 120});
            let rows = page.ask("value_rows", first_rows, MOST_BYTES).await;
            assert_eq!(rows.is_object(), kind == "application/json");
        }
        let [sent, _] = page.send(toolset, "image/png", filled("x", size), MOST_BYTES).await;
        assert_eq!(page.whole(&sent["held"]["reply/0"]).await.len(), size.div_ceil(3) * 4);
    }
}

#[tokio::test]
async fn an_mcp_result_crosses_in_part_however_long_or_many_its_blocks_are() {
    let page = Page::new().await;
    let toolset = page.toolset("mcp").await;
    for size in SIZES {
        let long = filled("x", size);
        let block = |text: &str| json!({"type": "text", "text": text});
        let image = json!({"type": "image", "mimeType": "image/png", "data": long});
        for result in [
            json!({"content": [block(&long), image], "structuredContent": {"text": long}, "_meta": {"text": long}}),
            json!({"content": vec![block(&filled("y", 100)); size / 100]}),
        ] {
            let [sent, _] = page.send(toolset, "application/json", result.to_string(), 2 * MOST_BYTES).await;
            let shown = &sent["calls"][0]["result"];
            let count = |list: &Value| list.as_array().map_or(0, Vec::len);
            match sent["held"].get("result/0/rest") {
                Some(rest) => {
                    let rest = serde_json::from_str(&page.whole(rest).await).unwrap();
                    assert_eq!(count(&shown["blocks"]) + count(&rest), count(&result["content"]));
                }
                None => assert!(page.whole(&sent["held"]["result/0/1"]).await == long),
            }
        }
    }
}

#[tokio::test]
async fn a_stored_reply_keeps_its_id_when_it_is_read_again_and_outlasts_the_release_of_its_send() {
    let page = Page::new().await;
    let body = filled("x", SIZES[0]);
    let [sent, stored] = page.send(page.toolset("http").await, "text/plain", body.clone(), MOST_BYTES).await;
    page.ask("release_texts", json!({"ids": [sent["held"]["reply/0"]["id"]]}), MOST_BYTES).await;
    assert_eq!(page.ask("run", json!({"id": sent["id"]}), MOST_BYTES).await["run"]["held"], stored["held"]);
    assert!(page.whole(&stored["held"]["reply/0"]).await == body);
}
