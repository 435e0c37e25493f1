//! The user's servers, on loopback: an API and an AgentBlit connector behind one origin.

use std::sync::{Arc, Mutex};

use axum::{Router, body::to_bytes, extract::Request};
use serde_json::{Value, json};

#[derive(Debug, PartialEq)]
pub struct Arrival {
    pub origin: String,
    /// The path, or for the connector the tool's name.
    pub called: String,
    pub key: String,
    /// The name and value of its protected header.
    pub protected: Option<(String, String)>,
}

#[derive(Default)]
pub struct Shared {
    pub arrivals: Vec<Arrival>,
    pub catalogue: Vec<String>,
}

pub async fn start(shared: Arc<Mutex<Shared>>) -> String {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    let own = origin.clone();
    let answer = async move |request: Request| {
        let (head, body) = request.into_parts();
        let body: Value = serde_json::from_slice(&to_bytes(body, 1 << 20).await.unwrap()).unwrap_or_default();
        let header = |name: &str| head.headers.get(name).map(|value| value.to_str().unwrap().to_owned());
        let mut shared = shared.lock().unwrap();
        if head.uri.path().ends_with("/list") {
            let entry = |name| json!({"type": "function", "function": {"name": name, "description": "Text", "parameters": {"type": "object"}}});
            return json!({"tools": Value::from_iter(shared.catalogue.iter().map(entry))}).to_string();
        }
        let protected = head.headers.keys().find(|name| name.as_str().starts_with("x-private"));
        shared.arrivals.push(Arrival {
            origin: own.clone(),
            called: body["tool_calls"][0]["function"]["name"].as_str().unwrap_or(head.uri.path()).to_owned(),
            key: header("authorization").or(header("x-api-key")).unwrap_or_default().replace("Bearer ", ""),
            protected: protected.map(|name| (name.to_string(), header(name.as_str()).unwrap())),
        });
        "{}".to_owned()
    };
    tokio::spawn(axum::serve(listener, Router::new().fallback(answer)).into_future());
    origin
}
